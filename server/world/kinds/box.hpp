#pragma once

#include "core/exact_math.hpp"
#include "world/kinds/shape.hpp"

namespace weft::world {

struct Box {
  static constexpr std::uint8_t kTag = 5;
  static constexpr KindInfo kInfo{.name = "box", .summary = "A rectangle that nothing pushes."};

  Vec2 at;
  Vec2 size{1, 1};
  double angle = 0;
  double friction = 0.5;
  std::optional<double> static_friction;
  physics::Layers layers = 1;
  Vec2 velocity;
  double angular_velocity = 0;

  static void fields(auto list) {
    list(position_field(1, "at", &Box::at, "Its centre.").moves(),
         size_field(2, &Box::size, "Its size.").required().live(),
         angle_field(3, &Box::angle, "Its turn, counter-clockwise.").moves(),
         friction_field(4, &Box::friction), static_friction_field(5, &Box::static_friction),
         layers_field(6, &Box::layers), shape_velocity_field(7, &Box::velocity),
         shape_spin_field(8, &Box::angular_velocity));
  }

  void complete(const physics::Engine& /*engine*/) const { check_speed(velocity); }

  static Cost cost() { return {.bytes = physics::footprint::kShape}; }

  physics::ShapeDef build() const {
    return with_shape_fields({at, size / 2, exact::direction(exact::radians(angle)), 0, friction}, *this);
  }

  void describe(Packer& out, const Appearance& /*appearance*/) const {
    out.vec2(at);
    out.vec2(size);
    out.f64(angle);
  }

  friend bool operator==(const Box&, const Box&) = default;
};

}  // namespace weft::world
