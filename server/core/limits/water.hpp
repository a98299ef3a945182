#pragma once

#include <cstddef>
#include <cstdint>

#include "core/range.hpp"

namespace weft::limits {

// In metres. Finer water would need more steps than a tick has to keep its volume.
inline constexpr Range kWaterSpacing{0.01, 1};
// In kg/m².
inline constexpr Range kWaterDensity{0.1, 1000};
// Between any two waters of a world. A coarse particle among fine ones has neighbours as the square of the
// first, and a heavy liquid is softer than a light one by the second.
inline constexpr double kMostSpacingRatio = 4;
inline constexpr double kMostDensityRatio = 20;
// In metres a second: a fall of 500 m.
inline constexpr double kMaxWaterSpeed = 100;
// Of what a tap pours.
inline constexpr double kMaxTapSpeed = 30;
// In m²/s. The most fills the default bounds in half a minute.
inline constexpr Range kTapRate{0, 5};

// Of one particle in one tick, in the units of WorldLimits::work.
inline constexpr std::uint64_t kWaterParticleWork = 250;
// What is near water that is awake takes at least these.
inline constexpr int kLeastSubstepsInWater = 8;
inline constexpr std::size_t kSavedWaterParticleBytes = 28;

// What each particle adds to the bounds of core/limits/tick.hpp: work for each of its steps, and bytes.
inline constexpr std::uint64_t kTickWorkPerWaterParticle = 300;
inline constexpr std::size_t kTickBytesPerWaterParticle = 1024;

}  // namespace weft::limits
