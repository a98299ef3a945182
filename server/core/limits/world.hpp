#pragma once

#include <cstddef>
#include <cstdint>

#include "core/range.hpp"

namespace weft::limits {

// How large one world may grow. Each is a server flag.
struct WorldLimits {
  std::size_t objects = 20'000;
  std::size_t points = 300'000;
  // Points and links, times substeps, times iterations: a point limit alone does not bound a tick's cost.
  std::uint64_t work = 60'000'000;
  // The most that all emitters and volcanoes together can have alive.
  std::size_t particles = 200'000;
  // The particles of all waters together.
  std::size_t water = 200'000;
};

// The largest integer that JavaScript holds exactly.
inline constexpr std::uint64_t kMaxObjectId = (1ULL << 53U) - 1;
// Lower, so that automatic ids never run out after a chosen one.
inline constexpr std::uint64_t kMaxChosenId = 9'000'000'000'000'000;
inline constexpr std::size_t kMaxColorBytes = 64;
// In characters.
inline constexpr std::size_t kObjectNameLength = 100;
// The most that a saved world may unpack to.
inline constexpr std::size_t kMaxSavedWorldBytes = 256U << 20U;

// Ranges that several kinds share. One that is a kind's own stands in that kind's file.

// At a kilometre from the origin a float still tells a tenth of a millimetre.
inline constexpr Range kCoordinate{-1000, 1000};
// A pointer may stray far outside the world.
inline constexpr Range kPointer{-100'000, 100'000};
// Room for the default ball.
inline constexpr double kLeastBoundsSide = 0.5;
inline constexpr Range kRadius{0.005, 500};
// Up to a floor that reaches past the widest bounds at any angle.
inline constexpr Range kSize{0.001, 4000};
// At 10 a thing holds on a slope of 84 degrees.
inline constexpr Range kFriction{0, 10};
inline constexpr Range kShare{0, 1};

}  // namespace weft::limits
