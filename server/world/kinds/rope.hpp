#pragma once

#include "world/kinds/points.hpp"

namespace weft::world {

enum class RopePins : std::uint8_t { start, both, none };

struct Rope {
  static constexpr std::uint8_t kTag = 0;
  static constexpr KindInfo kInfo{
      .name = "rope", .summary = "A chain of points, indexed from its start.", .flammable = true};

  static constexpr Range kPoints{2, 10'000};
  static constexpr Range kLength{0, 3000};
  static constexpr Range kRate{0.01, 1e9};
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
  std::optional<double> length;
  std::optional<std::vector<Vec2>> path;
  std::optional<double> k;

  static void fields(auto list) {
    list(position_field(1, "from", &Rope::from, "Its start. Required without `path`.").unless("path"),
         position_field(2, "to", &Rope::to, "Its end. Required without `path`.").unless("path"),
         field(9, "path", &Rope::path,
               accepts::Points{limits::kCoordinate, static_cast<std::size_t>(kPoints.max)},
               "Two or more places that it is laid along, in place of `from` and `to`.")
             .unit("m")
             .was(std::nullopt),
         field(10, "length", &Rope::length, accepts::Number{kLength},
               "Its rest length. Longer than `from` to `to`, it starts hanging slack; shorter, it needs `k` "
               "and starts stretched.")
             .unit("m")
             .was(std::nullopt),
         field(11, "k", &Rope::k, accepts::Number{kRate},
               "The spring rate of the whole rope. It does not stretch if left out or null.")
             .unit("N/m")
             .nullable()
             .live()
             .was(std::nullopt),
         field(3, "points", &Rope::points, accepts::Integer{kPoints},
               "How many points. Follows from its length if left out."),
         field(4, "pin", &Rope::pin, accepts::one_of("start", "both", "none"), "Which ends start pinned."),
         mass_field(5, &Rope::mass), friction_field(6, &Rope::friction),
         static_friction_field(7, &Rope::static_friction), layers_field(8, &Rope::layers));
  }

  using State = PointsState;

  void follow(const Rope& before, const GivenFields& given);
  void complete(const physics::Engine& engine);
  void check_placement(const Rect& bounds) const;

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
            .layers = layers,
            .newtons_per_metre = k};
  }

  physics::BodyDef build() const;

  friend bool operator==(const Rope&, const Rope&) = default;
};

}  // namespace weft::world
