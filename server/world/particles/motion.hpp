#pragma once

#include <cstddef>
#include <functional>

#include "world/particles/definitions.hpp"
#include "world/settings.hpp"

namespace weft::world {

// Where a formula particle is, and how it moves.
struct Motion {
  Vec3 position{};
  Vec3 velocity{};

  WEFT_FIELDS(position, velocity)
};

// The index of the height in a Vec3.
inline std::size_t up_index(const Settings& settings) { return settings.particle_up == UpAxis::z ? 2 : 1; }

inline bool touches_ground(const Motion& motion, const Settings& settings) {
  return settings.particle_ground && motion.position[up_index(settings)] <= 0;
}

// All of a particle's acceleration at a time, but for the ground's part.
using AccelerationAt = std::function<Vec3(double time, const Motion& motion)>;

// One step of `particle_dt` by the world's integrator, with the ground's support and friction.
Motion integrate(const Motion& start, double time, const AccelerationAt& acceleration,
                 const Settings& settings);
// One step at constant velocity. The ground ends a descent, and does not rub.
Motion coast(const Motion& start, const Settings& settings);

}  // namespace weft::world
