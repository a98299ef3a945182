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

}  // namespace weft::world
