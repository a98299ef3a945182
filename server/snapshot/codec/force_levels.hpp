#pragma once

#include <algorithm>
#include <cmath>

// Forces are sent for their colours alone, as levels on a logarithmic scale that turns linear near zero.
namespace weft::snapshot {

// A level is 9% above the one before, which is about one shade.
inline constexpr double kForceLevelsPerDoubling = 8;
// The weight of a gram. Below it, the solver's noise would span many levels.
inline constexpr double kLinearNewtons = 0.01;

// Not yet rounded. It has the force's sign.
inline double force_level(double newtons) {
  constexpr double kMostShownNewtons = 1e18;
  if (std::isnan(newtons)) return 0;
  const double size = std::min(std::abs(newtons), kMostShownNewtons);
  return std::copysign(kForceLevelsPerDoubling * std::log2(1 + size / kLinearNewtons), newtons);
}

}  // namespace weft::snapshot
