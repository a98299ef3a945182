#pragma once

#include <compare>
#include <cstdint>

#include "core/fields.hpp"

namespace weft {

// Wide enough for the millisecond timestamps that PData uses as ids.
using ObjectId = std::uint64_t;
using GrabId = std::uint32_t;
using Tick = std::uint32_t;

inline constexpr int kTicksPerSecond = 60;
inline constexpr double kTickSeconds = 1.0 / kTicksPerSecond;

// A point of a rope, cloth, soft body or ball, by its public index.
struct PointRef {
  ObjectId id = 0;
  std::uint32_t index = 0;

  WEFT_FIELDS(id, index)
  friend auto operator<=>(const PointRef&, const PointRef&) = default;
};

// One of a body's own links, by its place in the body's list. Tearing does not renumber that list.
struct LinkRef {
  ObjectId id = 0;
  std::uint32_t index = 0;

  WEFT_FIELDS(id, index)
  friend auto operator<=>(const LinkRef&, const LinkRef&) = default;
};

}  // namespace weft
