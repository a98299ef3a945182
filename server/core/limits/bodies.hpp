#pragma once

#include <cstddef>

#include "core/range.hpp"

namespace weft::limits {

// In metres a second: across the default world in four ticks.
inline constexpr double kMaxSpeed = 250;
// In radians a second: 6,000 turns a minute.
inline constexpr double kMaxSpin = 628.3185307179587;
// Ten fingers each for a hundred people.
inline constexpr std::size_t kMaxGrabs = 1024;

inline constexpr Range kMass{1e-4, 1e6};

}  // namespace weft::limits
