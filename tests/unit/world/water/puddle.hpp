#pragma once

#include <vector>

#include "physics/water.hpp"
#include "world/bodies/lab.hpp"

namespace weft::world {

// 200 particles in the corner of the default bounds.
inline Water puddle() { return {.from = {-8, 0}, .to = {-6, 1}, .spacing = 0.1}; }

inline std::vector<physics::WaterParticle> particles_in(const World& world, ObjectId id) {
  const auto particles = physics::particles_of(world.engine(), id);
  return {particles.begin(), particles.end()};
}

inline std::size_t all_water(const World& world) { return physics::water_particles(world.engine()); }

}  // namespace weft::world
