#pragma once

#include <numbers>

#include "world/kinds/points.hpp"

namespace weft::world {

struct Ball {
  static constexpr std::uint8_t kTag = 3;
  static constexpr KindInfo kInfo{.name = "ball", .summary = "One point with a radius."};

  // The default ball weighs a kilogram.
  static constexpr double kKilogramsPerSquareMetre = 8;

  Vec2 at;
  double radius = 0.2;
  Vec2 velocity;
  std::optional<double> mass;
  double restitution = 0.4;
  double friction = 0.5;
  bool pinned = false;
  std::optional<double> static_friction;
  physics::Layers layers = 1;
  bool rolls = false;
  double angular_velocity = 0;

  static void fields(auto list) {
    list(position_field(1, "at", &Ball::at, "Its centre at the start, or when it was last set.").moves(),
         radius_field(2, &Ball::radius, "Its radius.").live(), velocity_field(3, &Ball::velocity),
         mass_field(4, &Ball::mass), restitution_field(5, &Ball::restitution),
         friction_field(6, &Ball::friction),
         field(7, "pinned", &Ball::pinned, accepts::Flag{}, "Whether it is fixed in place.").moves(),
         static_friction_field(8, &Ball::static_friction), layers_field(9, &Ball::layers),
         field(10, "rolls", &Ball::rolls, accepts::Flag{},
               "Whether it turns, like a solid disc. If not, it slides.")
             .moves()
             .was(false),
         angular_velocity_field(11, &Ball::angular_velocity));
  }

  static constexpr bool Ball::*kPinField = &Ball::pinned;
  using State = PointsState;

  void complete(const physics::Engine& /*engine*/) {
    check_speed(velocity);
    complete_mass(mass, std::numbers::pi * radius * radius * kKilogramsPerSquareMetre);
  }

  std::optional<IdleField> idle_field(const GivenFields& given) const {
    if (angular_velocity != 0 && !given("rolls")) return IdleField{"angular_velocity", R"("rolls": true)"};
    return std::nullopt;
  }

  void check_placement(const Rect& bounds) const {
    check_inside("at", at, bounds);
    check_fits("radius", {2 * radius, 2 * radius}, bounds);
  }

  // A ball that grows where it lies is not held to a place that it has left.
  void check_change(const Ball& before, const Rect& bounds) const {
    if (at != before.at) return check_placement(bounds);
    if (radius != before.radius) check_fits("radius", {2 * radius, 2 * radius}, bounds);
  }

  static Cost cost() { return {.points = 1, .bytes = physics::footprint::ball()}; }
  physics::Material material() const {
    return {.mass = mass.value(),
            .radius = radius,
            .friction = friction,
            .restitution = restitution,
            .static_friction = static_friction,
            .layers = layers,
            .inertia = rolls ? physics::disc_inertia(mass.value(), radius) : 0};
  }
  double spin() const { return rolls ? exact::radians(angular_velocity) : 0; }

  physics::BodyDef build() const {
    physics::BodyDef body{{physics::BallDef{}, {at}}, material(), {}, velocity, 0, spin()};
    if (pinned) body.pins.push_back(0);
    return body;
  }

  void change(const Ball& before, physics::Engine& engine, ObjectId id) const {
    if (pinned != before.pinned) engine.set_pinned({id}, pinned);
    repeat(engine, id,
           {.at = at != before.at,
            .velocity = velocity != before.velocity,
            .angular_velocity = spin() != before.spin()});
  }

  void repeat(physics::Engine& engine, ObjectId id, const Repeated& which) const {
    if (which.at) engine.place({id}, at);
    if (which.velocity) engine.set_velocity(id, velocity);
    if (which.angular_velocity) engine.set_spin(id, spin());
  }

  friend bool operator==(const Ball&, const Ball&) = default;
};

}  // namespace weft::world
