#pragma once

#include "world/kinds/shape.hpp"

namespace weft::world {

struct Circle {
  static constexpr std::uint8_t kTag = 4;
  static constexpr KindInfo kInfo{.name = "circle", .summary = "A disc that nothing pushes."};

  Vec2 at;
  double radius = 1;
  double friction = 0.5;
  std::optional<double> static_friction;
  physics::Layers layers = 1;
  Vec2 velocity;
  double angular_velocity = 0;

  static void fields(auto list) {
    list(position_field(1, "at", &Circle::at, "Its centre.").moves(),
         radius_field(2, &Circle::radius, "Its radius.").required().live(),
         friction_field(3, &Circle::friction), static_friction_field(4, &Circle::static_friction),
         layers_field(5, &Circle::layers), shape_velocity_field(6, &Circle::velocity),
         shape_spin_field(7, &Circle::angular_velocity));
  }

  void complete(const physics::Engine& /*engine*/) const { check_speed(velocity); }

  static Cost cost() { return {.bytes = physics::footprint::kShape}; }

  physics::ShapeDef build() const {
    return with_shape_fields({.centre = at, .radius = radius, .friction = friction}, *this);
  }

  void describe(Packer& out, const Appearance& /*appearance*/) const {
    out.vec2(at);
    out.f64(radius);
  }

  friend bool operator==(const Circle&, const Circle&) = default;
};

}  // namespace weft::world
