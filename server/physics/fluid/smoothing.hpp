#pragma once

#include <algorithm>

// How much of a particle's surroundings other particles and walls fill. Lengths are in spacings.
namespace weft::physics::smoothing {

// The kernel is a Gaussian, as (1 - r² / kWidthSquared)¹⁶, less its tangent at kReach. Its Fourier transform
// is under 0.0001 at the wavelengths of any lattice, so no arrangement of particles is favoured. With
// Wendland's it is 0.003: under pressure they lock into a crystal, which holds a light ball at the bottom of
// a pool.
inline constexpr float kWidthSquared = 15.0F;
inline constexpr float kReach = 2.5F;
inline constexpr float kLeastBase = 1 - kReach * kReach / kWidthSquared;

// The kernels' vectors multiply in the same order.
constexpr float fifteenth_power(float base) {
  const float square = base * base;
  const float fourth = square * square;
  return (fourth * fourth) * (fourth * (square * base));
}
inline constexpr float kLeastPower = fifteenth_power(kLeastBase);

// Each takes a distance squared.
constexpr float base_at(float squared) { return std::max(1 - squared / kWidthSquared, kLeastBase); }
constexpr float bare_slope(float squared) { return fifteenth_power(base_at(squared)) - kLeastPower; }
constexpr float bare_weight(float squared) {
  return base_at(squared) * bare_slope(squared) - 15 * kLeastPower * (base_at(squared) - kLeastBase);
}

// Over the square lattice that water is spawned on.
inline constexpr float kLatticeSum = [] {
  float sum = 0;
  for (int x = -2; x <= 2; ++x) {
    for (int y = -2; y <= 2; ++y) sum += bare_weight(static_cast<float>(x * x + y * y));
  }
  return sum;
}();
inline constexpr float kSlopeScale = 32 / (kWidthSquared * kLatticeSum);

// The slope is the kernel's fall with the distance, over the distance.
constexpr float weight(float squared) { return bare_weight(squared) / kLatticeSum; }
constexpr float slope(float squared) { return bare_slope(squared) * kSlopeScale; }

// A wall fills as much as the mirror image of a row of that lattice would. So water at rest lies half a
// spacing from it under its true pressure, and a body displaces its own area.
inline constexpr float kMirrorReach = 0.99F;
inline constexpr float kMirrorShare = 0.643F;
// A particle that is further from a wall has no neighbour behind it, and is in no gap that could jam.
inline constexpr float kWallReach = 2.4F;

constexpr float wall_weight(float gap) {
  const float rest = std::clamp(1 - gap / kMirrorReach, 0.0F, 1.0F);
  return kMirrorShare * rest * rest * rest * (4 - 3 * rest);
}
constexpr float wall_slope(float gap) {
  const float rest = std::clamp(1 - gap / kMirrorReach, 0.0F, 1.0F);
  return 12 * kMirrorShare / kMirrorReach * rest * rest * (1 - rest);
}
// Pressure holds water further off a wall than this, so only drops and impacts come so near.
inline constexpr float kSkin = 0.2F;

// Goes from 0 to 1 as its argument does, and has no kink.
constexpr float fade(float share) {
  const float within = std::clamp(share, 0.0F, 1.0F);
  return within * within * (3 - 2 * within);
}
constexpr float fade_slope(float share) { return std::max(6 * share * (1 - share), 0.0F); }

// A disc of this radius fills as much as a wall that is this much further off.
constexpr float bulge(float radius) { return 0.1F / (radius + 0.5F); }

}  // namespace weft::physics::smoothing
