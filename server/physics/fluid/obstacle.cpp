#include "physics/fluid/obstacle.hpp"

namespace weft::physics {

Obstacle Obstacle::of(const ShapeDef& shape) {
  const Vec2 across = shape.axis * shape.half_size.x;
  const Vec2 normal = perpendicular(shape.axis);
  const Vec2 up = normal * shape.half_size.y;
  if (shape.half_size == Vec2{}) return disc(shape.centre, shape.radius);
  if (shape.half_size.y == 0) return segment(shape.centre - across, shape.centre + across, shape.radius);
  return {{shape.centre - across - up, shape.centre + across - up, shape.centre + across + up,
           shape.centre - across + up},
          {-normal, shape.axis, normal, -shape.axis},
          4,
          shape.radius};
}

Obstacle Obstacle::of(const RigidShape& shape, const RigidShape::Part& part, Vec2 centre, Vec2 axis) {
  Obstacle obstacle{.count = part.count, .radius = part.radius};
  for (std::uint32_t i = 0; i < part.count; ++i) {
    obstacle.corners[i] = centre + rotated(wide(shape.corners[part.first + i]), axis);
    obstacle.normals[i] = rotated(wide(shape.normals[part.first + i]), axis);
  }
  return obstacle;
}

Obstacle::Nearest Obstacle::nearest(Vec2 place) const {
  std::uint32_t face = 0;
  double height = 0;
  if (count > 2) {
    height = dot(normals[0], place - corners[0]);
    for (std::uint32_t i = 1; i < count; ++i) {
      const double above = dot(normals[i], place - corners[i]);
      face = above > height ? i : face;
      height = std::max(height, above);
    }
    if (height <= 0) return {normals[face], height - radius};
  }
  const Vec2 from = corners[face];
  const Vec2 edge = corners[face + 1 < count ? face + 1 : 0] - from;
  if (const double ahead = dot(place - from, edge); count > 2 && ahead > 0 && ahead < length_squared(edge))
    return {normals[face], height - radius};
  const double share = std::clamp(along(place - from, edge), 0.0, 1.0);
  const Vec2 out = place - (from + edge * share);
  const double span = length(out);
  if (span < 1e-9) return {unit_or(-perpendicular(edge), {0, 1}), -radius, share};
  return {out / span, span - radius, share, share > 0 && share < 1 ? 0 : 1 / span};
}

Rect Obstacle::box() const {
  Rect all = kNowhere;
  for (std::uint32_t i = 0; i < count; ++i) all = joined(all, {corners[i], corners[i]});
  return grown(all, radius);
}

}  // namespace weft::physics
