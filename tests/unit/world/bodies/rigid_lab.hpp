#pragma once

#include <cmath>
#include <numbers>

#include "world/bodies/lab.hpp"

// Short ways to make rigid bodies and joints, and to measure them.
namespace weft::world {

inline constexpr double kGravity = 9.81;

inline Vec2 direction_of(double degrees) {
  return {std::cos(degrees * std::numbers::pi / 180), std::sin(degrees * std::numbers::pi / 180)};
}

inline RigidBody block(Vec2 at, Vec2 size, double angle = 0, std::optional<double> mass = {}) {
  return {.at = at, .angle = angle, .size = size, .mass = mass};
}

inline RigidBody wheel(Vec2 at, double radius) {
  return {.at = at, .shape = BodyShape::disc, .radius = radius};
}

// Without `b`, to the world.
inline Joint joint_at(JointType type, Vec2 at, ObjectId a, std::optional<ObjectId> b = {}) {
  Joint joint{.type = type, .a = {{a}}, .at = at};
  if (b) joint.b = ObjectOrPoint{{*b}};
  return joint;
}

inline double angle_of(const Lab& lab, ObjectId id) { return lab.engine().centre(id).angle; }
inline double spin_of(const Lab& lab, ObjectId id) { return lab.engine().centre(id).angular_velocity; }

template <class Kind, class Change>
void edit_object(Lab& lab, ObjectId id, const Change& change) {
  Object object = lab.object(id);
  change(std::get<Kind>(object.definition));
  lab.change(id, object);
}

// How far any of these bodies has got from where it was at the start of so many ticks.
inline double wandering(Lab& lab, const std::vector<ObjectId>& ids, int ticks) {
  std::vector<Vec2> start(ids.size());
  std::ranges::transform(ids, start.begin(), [&](ObjectId id) { return lab.at(id); });
  lab.run(ticks);
  double most = 0;
  for (std::size_t i = 0; i < ids.size(); ++i) most = std::max(most, distance(lab.at(ids[i]), start[i]));
  return most;
}

}  // namespace weft::world
