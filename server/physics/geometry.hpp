#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "core/vec2.hpp"

namespace weft::physics {

inline constexpr Rect kNowhere{{1e30, 1e30}, {-1e30, -1e30}};

inline Vec2 wide(Vec2f v) { return static_cast<Vec2>(v); }
inline Vec2f narrow(Vec2 v) { return static_cast<Vec2f>(v); }

// For the loops over contacts, where a branch could not be foreseen. Of `std::min` and `std::max`, and above
// all against a constant, GCC often makes one.
inline float lesser(float a, float b) { return a < b ? a : b; }
inline float greater(float a, float b) { return a > b ? a : b; }
inline float positive_part(float value) { return (value + std::abs(value)) / 2; }

inline Rect grown(const Rect& box, double margin) {
  return {box.min - Vec2{margin, margin}, box.max + Vec2{margin, margin}};
}
inline Rect around(Vec2 centre, double radius) { return grown({centre, centre}, radius); }
inline Rect joined(const Rect& a, const Rect& b) {
  return {{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y)},
          {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y)}};
}
inline Rect spanning(Vec2 a, Vec2 b) { return joined({a, a}, {b, b}); }
inline bool overlap(const Rect& a, const Rect& b) {
  return std::max(std::max(a.min.x - b.max.x, b.min.x - a.max.x),
                  std::max(a.min.y - b.max.y, b.min.y - a.max.y)) <= 0;
}

template <class T>
Vector2<T> capped(Vector2<T> v, T most) {
  const T squared = length_squared(v);
  return squared > most * most ? v * (most / std::sqrt(squared)) : v;
}

template <class T>
Vector2<T> unit_or(Vector2<T> v, Vector2<T> fallback) {
  const T size = length(v);
  return size > T(1e-12) ? v / size : fallback;
}

// Where `offset` falls along `edge`: 0 at its start and 1 at its end.
template <class T>
T along(Vector2<T> offset, Vector2<T> edge) {
  return dot(offset, edge) / std::max(length_squared(edge), T(1e-20));
}

inline double distance_to_segment(Vec2 p, Vec2 a, Vec2 b) {
  return distance(p, a + (b - a) * std::clamp(along(p - a, b - a), 0.0, 1.0));
}

// A point on the line from `c` to `d` counts as lying on one side of it, so a cut through a point of a
// rope crosses exactly one of that point's links.
inline bool crosses(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  if ((cross(d - c, a - c) > 0) == (cross(d - c, b - c) > 0)) return false;
  return cross(b - a, c - a) * cross(b - a, d - a) <= 0;
}

inline bool encloses(std::span<const Vec2> ring, Vec2 p) {
  bool inside = false;
  Vec2 a = ring.back();
  for (const Vec2 b : ring) {
    if ((a.y > p.y) != (b.y > p.y) && (cross(b - a, p - a) > 0) == (b.y > a.y)) inside = !inside;
    a = b;
  }
  return inside;
}

// How far a point is from a surface, and the way out. The gap is negative inside.
template <class T>
struct Separation {
  Vector2<T> normal;
  T gap{};
};

// Only a grazing point needs many looks. It is stopped by the last plane, which is always safe.
inline constexpr int kMostLooks = 6;
inline constexpr float kArrivedMetres = 1e-5F;

// The plane that stops a point which is about to move by `step`, with its gap from where the point starts.
// `probe(offset)` gives the separation from a convex surface at that offset from the start.
//
// The tangent plane at the start would do to prevent tunnelling, but it also stops a point that would
// pass a corner, such as one sliding over the seam of two boxes. So this walks along the step as far as
// the plane allows and looks again, until the point has arrived or is seen to miss: conservative advancement
// (Mirtich 1996).
template <class T, class Probe>
Separation<T> first_touch(Separation<T> plane, Vector2<T> step, const Probe& probe) {
  T share = 0;
  T gap_there = plane.gap;
  for (int look = 0; look < kMostLooks; ++look) {
    const T approach = -dot(plane.normal, step);
    if (gap_there <= kArrivedMetres || approach <= plane.gap) break;
    share += gap_there / approach;
    const Separation<T> there = probe(step * share);
    gap_there = there.gap;
    plane = {there.normal, there.gap - dot(there.normal, step) * share};
  }
  return plane;
}

}  // namespace weft::physics
