#pragma once

// What `circle`, `box` and `ramp` have in common.

#include "world/kinds/points.hpp"

namespace weft::world {

template <class Kind>
auto shape_velocity_field(std::uint8_t tag, Vec2 Kind::*member) {
  return field(tag, "velocity", member, accepts::Vector{{-limits::kMaxSpeed, limits::kMaxSpeed}},
               "It moves steadily, and nothing stops it.")
      .unit("m/s")
      .moves()
      .was({});
}

template <class Kind>
auto shape_spin_field(std::uint8_t tag, double Kind::*member) {
  return angular_velocity_field(tag, member, "It turns steadily about its centre.");
}

// Adds the fields that every shape has to its geometry.
physics::ShapeDef with_shape_fields(physics::ShapeDef shape, const auto& kind) {
  shape.static_friction = kind.static_friction;
  shape.layers = kind.layers;
  shape.velocity = kind.velocity;
  shape.spin = exact::radians(kind.angular_velocity);
  return shape;
}

std::optional<physics::Centre> moving_centre_of(const auto& kind, physics::Centre now) {
  if (kind.velocity == Vec2{} && kind.angular_velocity == 0 && now.angle == 0 &&
      now.at == kind.build().centre)
    return std::nullopt;
  if constexpr (requires { kind.angle; }) now.angle += kind.angle;
  return now;
}

// The engine moves a shape only where its definition changes, so it is first defined to be where it has got
// to.
void put_shape_back(const auto& kind, physics::Engine& engine, ObjectId id, const Repeated& which) {
  // A ramp's ends give both its place and its angle.
  const bool turns_back = which.angle || (which.at && requires { kind.from; });
  const physics::ShapeDef defined = kind.build();
  physics::ShapeDef now = defined;
  if (which.at) now.centre = engine.pose(id).origin;
  if (turns_back) now.axis = engine.pose(id).axis;
  if (now.centre == defined.centre && now.axis == defined.axis) return;
  engine.set_shape(id, now);
  engine.set_shape(id, defined);
}

}  // namespace weft::world
