#pragma once

#include "world/kinds/shape.hpp"

namespace weft::world {

struct Ramp {
  static constexpr std::uint8_t kTag = 6;
  static constexpr KindInfo kInfo{.name = "ramp", .summary = "A thick segment that nothing pushes."};

  Vec2 from;
  Vec2 to;
  double thickness = 0.1;
  double friction = 0.5;
  std::optional<double> static_friction;
  physics::Layers layers = 1;
  Vec2 velocity;
  double angular_velocity = 0;

  static void fields(auto list) {
    list(position_field(1, "from", &Ramp::from, "One end.").moves(),
         position_field(2, "to", &Ramp::to, "The other end.").moves(),
         field(3, "thickness", &Ramp::thickness, accepts::Number{limits::kSize}, "Its thickness.")
             .unit("m")
             .live(),
         friction_field(4, &Ramp::friction), static_friction_field(5, &Ramp::static_friction),
         layers_field(6, &Ramp::layers), shape_velocity_field(7, &Ramp::velocity),
         shape_spin_field(8, &Ramp::angular_velocity));
  }

  void complete(const physics::Engine& /*engine*/) const { check_speed(velocity); }

  static Cost cost() { return {.bytes = physics::footprint::kShape}; }

  physics::ShapeDef build() const {
    return with_shape_fields(physics::ShapeDef::segment(from, to, thickness / 2, friction), *this);
  }

  void describe(Packer& out, const Appearance& /*appearance*/) const {
    out.vec2(from);
    out.vec2(to);
    out.f64(thickness);
  }

  friend bool operator==(const Ramp&, const Ramp&) = default;
};

}  // namespace weft::world
