#pragma once

#include <chrono>
#include <cstddef>

namespace weft::limits {

// Of one lesson: a few classes, or a lecture hall. Anyone with the link can make them, so there is a limit.
inline constexpr std::size_t kCopies = 200;
// The random end of a copy's name, in hexadecimal digits. The name is all that shared copies ask for.
inline constexpr std::size_t kCopySuffixLength = 10;

// What a copy keeps of its plots: nearly five minutes of six curves at every tick, in about 1 MB.
inline constexpr std::size_t kLoggedSamples = 100'000;
inline constexpr std::size_t kLoggedRuns = 30;
// Runs that are shorter go first: each rewind and step to look at a collision makes one.
inline constexpr std::size_t kBriefRunTicks = 30;
// In one run: eight plots of six curves.
inline constexpr std::size_t kLoggedSeries = 48;
// They are stored whole, which is too much to do often while the world runs.
inline constexpr std::chrono::seconds kRunningPlotStoreTime{30};
inline constexpr std::chrono::seconds kPausedPlotStoreTime{2};

}  // namespace weft::limits
