#pragma once

#include <cstddef>

#include "core/range.hpp"

namespace weft::limits {

// In newtons, newton metres or newton seconds: a hundred times the weight of the heaviest body.
inline constexpr Range kForce{-1e9, 1e9};
// An hour. What lasts longer is a `force` object, which can be removed.
inline constexpr Range kPushTicks{1, 216'000};
// Each is evaluated in every tick, and is outside the world's count of work.
inline constexpr std::size_t kMaxPushes = 1024;

// More than fingers, and than a keyboard reports.
inline constexpr std::size_t kMaxKeysOfPerson = 16;
// More than all keyboards have between them.
inline constexpr std::size_t kMaxHeldKeys = 256;

}  // namespace weft::limits
