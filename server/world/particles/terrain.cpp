#include "world/particles/terrain.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

namespace weft::world::terrain {
namespace {

// The rim and the crater's middle each fall on a sample.
constexpr double kSpacing = 0.02;
constexpr std::size_t kSamples = 311;
constexpr double kRockFriction = 0.8;

constexpr double profile(double distance) {
  if (distance >= kCraterHalfWidth)
    return kHeight * (kHalfWidth - distance) / (kHalfWidth - kCraterHalfWidth);
  const double share = distance / kCraterHalfWidth;
  return kHeight - kCraterDepth * (1 - share * share);
}

constexpr std::array<float, kSamples> kHeights = [] {
  std::array<float, kSamples> heights{};
  constexpr std::size_t kMiddle = kSamples / 2;
  for (std::size_t step = 0; step < kMiddle; ++step) {
    heights[kMiddle - step] = heights[kMiddle + step] =
        static_cast<float>(profile(static_cast<double>(step) * kSpacing));
  }
  return heights;
}();

}  // namespace

Surface surface(double offset) {
  const double place = std::max(0.0, (offset + kHalfWidth) / kSpacing);
  const std::size_t left = std::min(static_cast<std::size_t>(place), kSamples - 2);
  const double rise = kHeights[left + 1] - kHeights[left];
  return {static_cast<float>(kHeights[left] + rise * (place - static_cast<double>(left))),
          static_cast<float>(rise / kSpacing)};
}

physics::HeightMap height_map(Vec2 at) {
  return {.left = at.x - kHalfWidth,
          .right = at.x + kHalfWidth,
          .base = at.y,
          .heights = {kHeights.begin(), kHeights.end()},
          .friction = kRockFriction};
}

}  // namespace weft::world::terrain
