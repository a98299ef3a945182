#pragma once

#include "physics/water_definitions.hpp"
#include "world/kinds/kind.hpp"

namespace weft::world {

struct Drain {
  static constexpr std::uint8_t kTag = 18;
  static constexpr KindInfo kInfo{
      .name = "drain", .summary = "Takes away the water that reaches it. Nothing else touches it."};

  // Each is tested against every particle.
  static constexpr CountLimit kMostInWorld{64, "drains"};

  Vec2 at;
  double radius = 0.3;

  static void fields(auto list) {
    list(position_field(1, "at", &Drain::at, "Its centre.").live(),
         radius_field(2, &Drain::radius, "It takes each particle that comes this near.").live());
  }

  physics::DrainDef build() const { return {at, radius}; }

  bool overlaps(const LiveObject& /*live*/, const Rect& area) const {
    return distance(area.clamp(at), at) <= std::max(radius, kHairlineMetres);
  }

  void describe(Packer& out, const Appearance& /*appearance*/) const {
    out.vec2(at);
    out.f64(radius);
  }

  friend bool operator==(const Drain&, const Drain&) = default;
};

}  // namespace weft::world
