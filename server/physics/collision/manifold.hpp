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

  float depth() const { return std::max(-std::min(gaps[0], gaps[1]), 0.0F); }
};

// A convex part with up to four corners, as it is at a search. One with fewer repeats them.
struct SmallPart {
  static constexpr std::uint32_t kCorners = 4;

  // About its slot.
  Lanes<float, kCorners> corners_x;
  Lanes<float, kCorners> corners_y;
  Lanes<float, kCorners> normals_x;
  Lanes<float, kCorners> normals_y;
  Vec2f middle;
  // From the middle to its farthest place, and as in Convex.
  float outer_radius;
  float radius;
  // As in Points.
  Vec2f base;
  Vec2f moved;
  Vec2f step;
  float spin;
  // As in Contact, but negative if contacts do not turn it.
  float size;
};

// Pairs of small parts and their manifolds, each by its index in quads. A lane that is left over repeats
// another.
struct PairBatch {
  Lanes<std::uint32_t, kBlock> a;
  Lanes<std::uint32_t, kBlock> b;
  Lanes<std::uint32_t, kBlock> manifold;
};

// How many corners of each side a kernel looks at: 1 and 1, 1 and 4, 2 and 2, or 4 and 4.
enum class PairForm : std::uint8_t { discs, disc_polygon, capsules, polygons };

// A body that has sunk this far into what bears it still slides over a seam: a share of its size, up to 2 mm.
inline constexpr float kSeamShare = 0.05F;
inline constexpr float kSeamMetres = 0.002F;

namespace kernels {

// `offset` leads from the origin of `b` to that of `a`, which is about to move by `travel` against `b`. An
// overlap of less than `tolerance` does not stop one shape from sliding past a corner of the other.
Manifold collide(const Convex& a, const Convex& b, Vec2f offset, Vec2f travel, float tolerance);

// The same of many pairs at once, for the motion of so many substeps.
void collide(std::span<const PairBatch> batches, PairForm form, const SmallPart* parts, float substeps,
             Manifold* manifolds);

}  // namespace kernels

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
