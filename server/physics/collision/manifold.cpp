#include "physics/collision/manifold.hpp"

#include <limits>

#include "core/rotation.hpp"

namespace weft::physics {
namespace {

constexpr float kFar = std::numeric_limits<float>::max();
// Two points nearer than this, in metres, are one.
constexpr float kLeastWidth = 1e-5F;

std::uint32_t next_corner(const Convex& shape, std::uint32_t corner) {
  return corner + 1 == shape.count ? 0 : corner + 1;
}

Manifold flipped(Manifold manifold) {
  manifold.normal = -manifold.normal;
  manifold.width = -manifold.width;
  std::swap(manifold.arm_a, manifold.arm_b);
  return manifold;
}

// Of a disc from a convex shape.
Separation<float> separation_from(const Convex& shape, Vec2f centre, float radius) {
  const float radii = shape.radius + radius;
  if (shape.count == 1) return from_point(centre - shape.corners[0], radii);
  std::uint32_t face = 0;
  float most = -kFar;
  for (std::uint32_t i = 0; i < shape.count; ++i) {
    const float out = dot(shape.normals[i], centre - shape.corners[i]);
    face = out > most ? i : face;
    most = std::max(most, out);
  }
  if (most >= 0) {
    const Vec2f from = shape.corners[face];
    const Vec2f to = shape.corners[next_corner(shape, face)];
    if (dot(centre - from, to - from) < 0) return from_point(centre - from, radii, shape.normals[face]);
    if (dot(centre - to, to - from) > 0) return from_point(centre - to, radii, shape.normals[face]);
  }
  return {shape.normals[face], most - radii};
}

Manifold collide_disc(const Convex& disc, const Convex& other, Vec2f offset, Vec2f travel) {
  const Vec2f centre = disc.corners[0] + offset;
  const auto probe = [&](Vec2f ahead) { return separation_from(other, centre + ahead, disc.radius); };
  const Separation<float> plane = probe({});
  Manifold manifold = disc_manifold(plane, first_touch(plane, travel, probe), disc.corners[0], disc.radius);
  manifold.arm_b = manifold.arm_a + offset - manifold.normal * manifold.gaps[0];
  return manifold;
}

// The separating axis test. Any axis along which two shapes are apart keeps them apart, so of those it takes
// the one that is least in the way of their motion. The axis of the widest gap would make a box that slides
// over tiles, or falls past a ledge, hit a corner that it is going to miss.
class AxisChoice {
 public:
  explicit AxisChoice(float tolerance) : tolerance_(tolerance) {}

  // `handicap` settles near ties, always the same way.
  void offer(std::uint32_t axis, float gap, float opening, float handicap) {
    const bool apart = gap >= -tolerance_;
    const float score = gap - handicap + (apart ? opening : 0);
    const bool better = apart == apart_ ? score > score_ : apart;
    axis_ = better ? axis : axis_;
    score_ = better ? score : score_;
    apart_ |= apart;
    widest_ = std::max(widest_, gap);
  }

  // Offers the faces of `shape` against `other`, as axes from `first_axis` on.
  void offer_faces(const Convex& shape, const Convex& other, Vec2f offset, Vec2f travel,
                   std::uint32_t first_axis, float handicap) {
    for (std::uint32_t i = 0; i < shape.count; ++i) {
      const Vec2f normal = shape.normals[i];
      const float gap = least_along(other, normal) + dot(normal, offset - shape.corners[i]);
      offer(first_axis + i, gap - shape.radius - other.radius, dot(normal, travel), handicap);
    }
  }

  static float least_along(const Convex& shape, Vec2f direction) {
    float least = dot(direction, shape.corners[0]);
    for (std::uint32_t i = 1; i < shape.count; ++i) least = std::min(least, dot(direction, shape.corners[i]));
    return least;
  }

  std::uint32_t axis() const { return axis_; }
  float widest_gap() const { return widest_; }

 private:
  float tolerance_;
  std::uint32_t axis_ = 0;
  float score_ = -kFar;
  float widest_ = -kFar;
  bool apart_ = false;
};

// Clips the edge of `a` that faces a face of `b` to the length of that face.
Manifold clip(const Convex& a, const Convex& b, Vec2f offset, std::uint32_t face) {
  const Vec2f normal = b.normals[face];
  const Vec2f tangent = perpendicular(normal);
  std::uint32_t edge = 0;
  float least = kFar;
  for (std::uint32_t i = 0; i < a.count; ++i) {
    const float facing = dot(normal, a.normals[i]);
    edge = facing < least ? i : edge;
    least = std::min(least, facing);
  }

  // From here on x is along the normal and y along the face, from the face's start.
  const Vec2f start = b.corners[face];
  const float face_length = dot(tangent, b.corners[next_corner(b, face)] - start);
  const Vec2f low = unrotated(a.corners[next_corner(a, edge)] + offset - start, normal);
  const Vec2f high = unrotated(a.corners[edge] + offset - start, normal);
  const float slope = (high.x - low.x) / std::max(high.y - low.y, kLeastWidth);
  const float from = std::min(std::max(low.y, 0.0F), high.y);
  const float to = std::max(std::min(high.y, face_length), low.y);
  const float radii = a.radius + b.radius;
  std::array<float, 2> gaps{low.x + slope * (from - low.y) - radii, high.x - slope * (high.y - to) - radii};
  float width = to - from;
  if (width < kLeastWidth) {
    width = 0;
    gaps[0] = gaps[1] = std::min(gaps[0], gaps[1]);
  }
  const Vec2f arm_b = start + tangent * from + normal * b.radius;
  return {normal, arm_b + normal * gaps[0] - offset, arm_b, width, gaps};
}

// Of two rounded shapes, whose nearest way may lead from corner to corner.
Manifold between_nearest_corners(const Convex& a, const Convex& b, Vec2f offset) {
  Vec2f on_a;
  Vec2f on_b;
  float least = kFar;
  for (std::uint32_t i = 0; i < a.count; ++i) {
    for (std::uint32_t k = 0; k < b.count; ++k) {
      const float squared = length_squared(a.corners[i] + offset - b.corners[k]);
      if (squared >= least) continue;
      least = squared;
      on_a = a.corners[i];
      on_b = b.corners[k];
    }
  }
  const Vec2f normal = unit_or(on_a + offset - on_b, {0, 1});
  const float gap = AxisChoice::least_along(a, normal) + AxisChoice::least_along(b, -normal) +
                    dot(normal, offset) - a.radius - b.radius;
  return {normal, on_a - normal * a.radius, on_b + normal * b.radius, 0, {gap, gap}};
}

}  // namespace

Manifold collide(const Convex& a, const Convex& b, Vec2f offset, Vec2f travel, float tolerance) {
  if (a.count == 1) return collide_disc(a, b, offset, travel);
  if (b.count == 1) return flipped(collide_disc(b, a, -offset, -travel));

  constexpr float kTieShare = 0.02F;
  const float handicap = kTieShare * tolerance;
  AxisChoice choice(tolerance);
  choice.offer_faces(b, a, offset, travel, 0, 0);
  choice.offer_faces(a, b, -offset, -travel, b.count, handicap);
  Manifold manifold;
  if (a.radius + b.radius > 0) {
    manifold = between_nearest_corners(a, b, offset);
    choice.offer(a.count + b.count, manifold.gaps[0], dot(manifold.normal, travel), 2 * handicap);
  }
  if (choice.axis() < b.count) {
    manifold = clip(a, b, offset, choice.axis());
  } else if (choice.axis() < a.count + b.count) {
    manifold = flipped(clip(b, a, -offset, choice.axis() - b.count));
  }
  manifold.distance = choice.widest_gap();
  return manifold;
}

Polygon polygon_near(const ShapeDef& shape, Vec2 origin, double reach) {
  const Vec2 local = unrotated(origin - shape.centre, shape.axis);
  const Rect whole{-shape.half_size, shape.half_size};
  const Vec2 nearest = whole.clamp(local);
  const Vec2 low = whole.clamp(nearest - Vec2{reach, reach}) - local;
  const Vec2 high = whole.clamp(nearest + Vec2{reach, reach}) - local;
  Polygon polygon{.count = 0, .radius = static_cast<float>(shape.radius)};
  const auto add = [&](Vec2 corner, Vec2 normal) {
    polygon.corners[polygon.count] = narrow(rotated(corner, shape.axis));
    polygon.normals[polygon.count++] = narrow(rotated(normal, shape.axis));
  };
  if (high.x > low.x || high.y == low.y) add(low, {0, -1});
  if (high.y > low.y) add({high.x, low.y}, {1, 0});
  if (high.x > low.x) add(high, {0, 1});
  if (high.y > low.y) add({low.x, high.y}, {-1, 0});
  return polygon;
}

}  // namespace weft::physics
