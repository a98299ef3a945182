#pragma once

#include <optional>
#include <string>

#include "formula/formula.hpp"
#include "physics/geometry.hpp"
#include "world/kinds/kind.hpp"

namespace weft::world {

class ForceFieldSystem;

struct ForceField {
  static constexpr std::uint8_t kTag = 11;
  static constexpr KindInfo kInfo{
      .name = "field",
      .summary =
          "Two formulas that accelerate the ropes, cloth, soft bodies, balls, bodies and water in an area."};

  using System = ForceFieldSystem;
  // Each is tested against every point that is awake.
  static constexpr CountLimit kMostInWorld{64, "fields"};

  std::string ax;
  std::string ay;
  std::optional<Rect> bounds;

  static void fields(auto list) {
    list(field(1, "ax", &ForceField::ax, accepts::Formula{}, "A formula for the acceleration along x.")
             .unit("m/s²")
             .live(),
         field(2, "ay", &ForceField::ay, accepts::Formula{}, "A formula for the acceleration along y.")
             .unit("m/s²")
             .live(),
         field(3, "bounds", &ForceField::bounds, accepts::Area{limits::kCoordinate},
               "Its area; everywhere if there is none.")
             .unit("m")
             .nullable()
             .live());
  }

  void complete(const physics::Engine& /*engine*/) const {
    if (!bounds || (bounds->min.x < bounds->max.x && bounds->min.y < bounds->max.y)) return;
    refuse(ErrorCode::invalid_params, "bounds is [{}, {}, {}, {}]; each minimum must be below its maximum",
           bounds->min.x, bounds->min.y, bounds->max.x, bounds->max.y);
  }

  Cost cost() const {
    constexpr std::uint64_t kPointWork = 10;
    return {
        .work_per_point = kPointWork + formula::Formula(ax, "ax").cost() + formula::Formula(ay, "ay").cost(),
        .bytes = formula::Formula::most_bytes(ax) + formula::Formula::most_bytes(ay),
        .formula_characters = ax.size() + ay.size()};
  }

  bool overlaps(const LiveObject& /*live*/, const Rect& area) const {
    return bounds && physics::overlap(*bounds, area);
  }

  void describe(Packer& out, const Appearance& /*appearance*/) const {
    out.flag(bounds.has_value());
    if (bounds) out.rect(*bounds);
  }

  friend bool operator==(const ForceField&, const ForceField&) = default;
};

}  // namespace weft::world
