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
};

// The largest integer that JavaScript holds exactly.
inline constexpr std::uint64_t kMaxObjectId = (1ULL << 53U) - 1;
// Lower, so that automatic ids never run out after a chosen one.
inline constexpr std::uint64_t kMaxChosenId = 9'000'000'000'000'000;
inline constexpr std::size_t kMaxColorBytes = 64;
// In characters, of which UTF-8 takes up to four bytes each.
inline constexpr std::size_t kObjectNameLength = 100;
inline constexpr std::size_t kMaxObjectNameBytes = 4 * kObjectNameLength;
// The most that a saved world may unpack to.
inline constexpr std::size_t kMaxSavedWorldBytes = 256U << 20U;

inline constexpr Range kCoordinate{-1000, 1000};
// A pointer may stray far outside the world.
inline constexpr Range kPointer{-100'000, 100'000};
inline constexpr Range kBoundsSide{0.5, 2000};
inline constexpr Range kGravity{-100, 100};
inline constexpr Range kWind{-100, 100};
inline constexpr Range kDamping{0, 1};
inline constexpr Range kSubsteps{1, 64};
inline constexpr Range kIterations{1, 15};
inline constexpr Range kStiffness{0.1, 1};
// 0 turns tearing off.
inline constexpr Range kTearRatio{1.01, 100};
inline constexpr Range kFriction{0, 10};
inline constexpr Range kSeed{0, static_cast<double>(kMaxObjectId)};
inline constexpr Range kParticleDt{1e-5, 1};

}  // namespace weft::limits
