#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "physics/definitions.hpp"
#include "physics/geometry.hpp"
#include "physics/state/lanes.hpp"
#include "physics/state/points.hpp"

// Where two convex shapes touch, or are about to.
namespace weft::physics {

// A convex polygon grown by `radius`, about an origin of its own and in the world's axes. `normals[i]` is of
// the edge that starts at `corners[i]`.
struct Convex {
  const Vec2f* corners = nullptr;
  const Vec2f* normals = nullptr;
  std::uint32_t count = 0;
  float radius = 0;
};

// A Convex with its own arrays.
struct Polygon {
  std::array<Vec2f, ConvexPart::kMostCorners> corners;
  std::array<Vec2f, ConvexPart::kMostCorners> normals;
  std::uint32_t count = 1;
  float radius = 0;

  Convex view() const { return {corners.data(), normals.data(), count, radius}; }
};

// One or two points of contact between `a` and `b`, which share a normal. Kernels take it as three quads.
struct alignas(Quad) Manifold {
  // Towards `a`.
  Vec2f normal;
  // From the origin of each to the first point, on its own surface.
  Vec2f arm_a;
  Vec2f arm_b;
  // The second point lies this far along `perpendicular(normal)`. There is none if it is 0.
  float width = 0;
  // Where `b` is an edge between two slots, how far along it the point is.
  float fraction = 0;
  // Negative for an overlap.
  std::array<float, 2> gaps{};
  // No way is shorter than this. It can be more than the gaps, which are along the normal.
  float distance = 0;

  float depth() const { return positive_part(-lesser(gaps[0], gaps[1])); }
};

namespace kernels {

// `offset` leads from the origin of `b` to that of `a`, which is about to move by `travel` against `b`. An
// overlap that is slight beside `size` does not stop one shape from sliding past a corner of the other.
Manifold collide(const Convex& a, const Convex& b, Vec2f offset, Vec2f travel, float size);

}  // namespace kernels

// Points that coincide part along the way of `a` less half that of `b`, so that a crowd of them fans out.
inline Vec2f parting_way(Slot slot) {
  constexpr std::array<Vec2f, 5> kWays{
      {{1, 0}, {0.28F, 0.96F}, {-0.8F, 0.6F}, {-0.6F, -0.8F}, {0.6F, -0.8F}}};
  return kWays[slot % kWays.size()];
}

// The part of a shape within `reach` of `origin`, about that origin. The whole may be too large for floats.
Polygon polygon_near(const ShapeDef& shape, Vec2 origin, double reach);

// The one point of a disc at `plane.gap` from a surface. `plane_ahead` is from `first_touch`, and `arm_b` is
// left for the caller.
inline Manifold disc_manifold(Separation<float> plane, Separation<float> plane_ahead, Vec2f centre,
                              float radius) {
  const float gap = plane.gap > 0 ? std::max(plane_ahead.gap, 0.0F) : plane.gap;
  return {.normal = plane_ahead.normal,
          .arm_a = centre - plane_ahead.normal * radius,
          .gaps = {gap, gap},
          .distance = plane.gap};
}

inline Separation<float> from_point(Vec2f offset, float distance, Vec2f fallback = {0, 1}) {
  const float size = length(offset);
  return {size > 1e-9F ? offset * (1 / size) : fallback, size - distance};
}

}  // namespace weft::physics
