#pragma once

#include "physics/state/solver_data.hpp"

// What the solvers of links share. They work in doubles: a float's rounding of a span would be a large force
// in a stiff truss.
namespace weft::physics {

// As Anchor.
struct LinkEnd {
  Slot slot = 0;
  Vec2 local_arm;

  static LinkEnd of(const SolverData& data, const PointRef& point) {
    return {data.slot(point), data.bodies[data.owner_of(point.id)].body->local_arm(point.offset)};
  }

  bool has_arm() const { return local_arm != Vec2{}; }
  // In the world's axes, at the start of the substep.
  Vec2 arm(const Points& points) const {
    if (!has_arm()) return {};
    const Vec2 axis = wide(points.axis[slot]);
    return rotated(local_arm, axis * ((3 - length_squared(axis)) / 2));
  }
  // Without what gravity, wind and fields have just added.
  Vec2 last_step(const Points& points) const {
    return wide(points.step[slot] - points.external[slot]) +
           perpendicular(arm(points)) * double{points.spin[slot]};
  }
  // In the direction in which it gives most.
  double inverse_mass(const Points& points) const {
    return points.inverse_mass[slot] + length_squared(local_arm) * points.inverse_inertia[slot];
  }
};

// A link's rest length when this share of the tick has passed. A driven one follows a parabola.
inline double length_in_tick(const Joint& joint, double share) {
  const double start = joint.length();
  if (!joint.lengths_ahead) return start;
  const auto [middle, end] = *joint.lengths_ahead;
  return std::max(0.0, start + share * (end - start + 2 * (share - 1) * (start - 2 * middle + end)));
}

}  // namespace weft::physics
