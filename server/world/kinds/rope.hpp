#pragma once

#include "world/kinds/points.hpp"

namespace weft::world {

enum class RopePins : std::uint8_t { start, both, none };

struct Rope {
  static constexpr std::uint8_t kTag = 0;
  static constexpr KindInfo kInfo{
      .name = "rope", .summary = "A chain of points, indexed from its start.", .flammable = true};

  static constexpr Range kPoints{2, 10'000};
  // What 60 m get. A longer rope has its points farther apart, unless it asks for more.
  static constexpr double kMostPointsUnasked = 400;
  static constexpr double kKilogramsPerMetre = 0.5;
  static constexpr double kRadius = 0.02;
  // So high that no load shows as stretch.
  static constexpr double kRigidity = 4e6 * kOwnWeight;

  Vec2 from;
  Vec2 to;
  std::optional<int> points;
  RopePins pin = RopePins::start;
  std::optional<double> mass;
  double friction = 0.5;
  std::optional<double> static_friction;
  physics::Layers layers = 1;

  static void fields(auto list) {
    list(position_field(1, "from", &Rope::from, "Its start."), position_field(2, "to", &Rope::to, "Its end."),
         field(3, "points", &Rope::points, accepts::Integer{kPoints},
               "How many points. Follows from its length if left out."),
         field(4, "pin", &Rope::pin, accepts::one_of("start", "both", "none"), "Which ends start pinned."),
         mass_field(5, &Rope::mass), friction_field(6, &Rope::friction),
         static_friction_field(7, &Rope::static_friction), layers_field(8, &Rope::layers));
  }

  using State = PointsState;

  void complete(const physics::Engine& /*engine*/) {
    complete_count(points, distance(from, to), kMostPointsUnasked);
    complete_mass(mass, distance(from, to) * kKilogramsPerMetre);
  }

  void check_placement(const Rect& bounds) const {
    check_inside("from", from, bounds);
    check_inside("to", to, bounds);
  }

  std::uint32_t link_count() const { return static_cast<std::uint32_t>(points.value()) - 1; }
  Cost cost() const {
    return {.points = link_count() + 1,
            .links = link_count(),
            .bytes = physics::footprint::rope(link_count() + 1)};
  }
  physics::Material material() const {
    return {.mass = mass.value(),
            .radius = kRadius,
            .friction = friction,
            .static_friction = static_friction,
            .layers = layers};
  }

  physics::BodyDef build() const {
    physics::BodyDef body{{physics::RopeDef{kRigidity}}, material()};
    const std::uint32_t last = link_count();
    for (std::uint32_t i = 0; i <= last; ++i) body.form.points.push_back(interpolate(from, to, i, last));
    for (std::uint32_t i = 0; i < last; ++i) add_link(body.form, i, i + 1);
    if (pin != RopePins::none) body.pins.push_back(0);
    if (pin == RopePins::both) body.pins.push_back(last);
    return body;
  }

  friend bool operator==(const Rope&, const Rope&) = default;
};

}  // namespace weft::world
