#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <tuple>

#include "core/fields.hpp"
#include "core/vec2.hpp"

namespace weft {

// Wide enough for the millisecond timestamps that PData uses as ids.
using ObjectId = std::uint64_t;
using GrabId = std::uint32_t;
using Tick = std::uint32_t;

inline constexpr int kTicksPerSecond = 60;
inline constexpr double kTickSeconds = 1.0 / kTicksPerSecond;

// A point of a rope, cloth, soft body or ball, by its public index; or a place on a rigid body or a ball.
struct PointRef {
  ObjectId id = 0;
  std::uint32_t index = 0;
  // In the body's own frame. Without it, the centre of mass.
  std::optional<Vec2> offset;

  WEFT_FIELDS(id, index, offset)
  friend bool operator==(const PointRef&, const PointRef&) = default;
  friend std::partial_ordering operator<=>(const PointRef& a, const PointRef& b) {
    const auto key = [](const PointRef& point) {
      const Vec2 at = point.offset.value_or(Vec2{});
      return std::tuple(point.id, point.index, point.offset.has_value(), at.x, at.y);
    };
    return key(a) <=> key(b);
  }
};

// One of a body's own links, by its place in the body's list. Tearing does not renumber that list.
struct LinkRef {
  ObjectId id = 0;
  std::uint32_t index = 0;

  WEFT_FIELDS(id, index)
  friend auto operator<=>(const LinkRef&, const LinkRef&) = default;
};

}  // namespace weft
