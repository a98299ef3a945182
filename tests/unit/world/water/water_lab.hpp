#pragma once

#include <numeric>

#include "core/rotation.hpp"
#include "physics/water.hpp"
#include "world/bodies/rigid_lab.hpp"

namespace weft::world {

// A world whose bounds are a tank, with ways to measure its water.
class Tank : public Lab {
 public:
  explicit Tank(double width, double height = 5, double damping = Settings{}.damping)
      : Lab(Settings{.damping = damping, .bounds = {{0, 0}, {width, height}}}) {}

  // From wall to wall.
  ObjectId fill_to(double depth) { return add(Water{{0, 0}, {settings().bounds.max.x, depth}}); }

  std::span<const physics::WaterParticle> particles(ObjectId id) const {
    return physics::particles_of(engine(), id);
  }
  template <class Test>
  std::size_t count_where(ObjectId id, const Test& test) const {
    return static_cast<std::size_t>(
        std::ranges::count_if(particles(id), test, &physics::WaterParticle::position));
  }

  double volume(ObjectId id) const {
    return static_cast<double>(particles(id).size()) * std::pow(physics::water_of(engine(), id).spacing, 2);
  }
  // Of open water between two verticals: the top of the highest particles, two to each spacing of width, less
  // the half row by which their mean is lower.
  double level(ObjectId id, double left, double right) const {
    const double spacing = physics::water_of(engine(), id).spacing;
    std::vector<double> heights;
    for (const physics::WaterParticle& particle : particles(id)) {
      if (particle.position.x >= left && particle.position.x < right) heights.push_back(particle.position.y);
    }
    const auto top =
        std::min(heights.size(), static_cast<std::size_t>(std::round(2 * (right - left) / spacing)));
    std::ranges::sort(heights, std::greater());
    return std::accumulate(heights.begin(), heights.begin() + top, 0.0) / static_cast<double>(top) + spacing;
  }
  Vec2 centre_of(ObjectId id) const { return World::centre(id)->at; }
  double fastest(ObjectId id) const {
    double most = 0;
    for (const physics::WaterParticle& particle : particles(id))
      most = std::max<double>(most, length(particle.velocity));
    return most;
  }

  bool water_falls_asleep(double seconds) {
    for (const double end = time() + seconds; !physics::water_asleep(engine()); step()) {
      if (time() >= end) return false;
    }
    return true;
  }
};

// Open at the top, with its frame at the middle of its floor's underside.
inline RigidBody cup(Vec2 at, Vec2 size, double wall) {
  const double outer = size.x / 2;
  const double inner = outer - wall;
  return {.at = at,
          .shape = BodyShape::polygon,
          .points = {{-outer, 0},
                     {outer, 0},
                     {outer, size.y},
                     {inner, size.y},
                     {inner, wall},
                     {-inner, wall},
                     {-inner, size.y},
                     {-outer, size.y}}};
}

}  // namespace weft::world
