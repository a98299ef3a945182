#include "physics/state/rigid_shape.hpp"

#include <limits>
#include <numbers>

#include "core/rotation.hpp"

namespace weft::physics {

RigidShape::RigidShape(const RigidDef& rigid) {
  std::size_t all_corners = 0;
  for (const ConvexPart& convex : rigid.parts) all_corners += convex.corners.size();
  parts.reserve(rigid.parts.size());
  corners.reserve(all_corners);
  normals.reserve(all_corners);
  for (const ConvexPart& convex : rigid.parts) {
    const std::size_t count = convex.corners.size();
    Vec2 middle;
    for (const Vec2 corner : convex.corners) middle += corner / static_cast<double>(count);
    double inner = std::numeric_limits<double>::infinity();
    double outer = 0;
    const auto first = static_cast<std::uint32_t>(corners.size());
    for (std::size_t i = 0; i < count; ++i) {
      const Vec2 corner = convex.corners[i];
      const Vec2 normal = unit_or(perpendicular(corner - convex.corners[(i + 1) % count]), {0, 1});
      inner = std::min(inner, dot(normal, corner - middle));
      outer = std::max(outer, distance(corner, middle));
      corners.push_back(narrow(corner - rigid.centre));
      normals.push_back(narrow(normal));
      lever = std::max(lever, length(corners.back()));
    }
    parts.push_back({first, static_cast<std::uint32_t>(count), static_cast<float>(convex.radius),
                     narrow(middle - rigid.centre), static_cast<float>(std::max(inner, 0.0) + convex.radius),
                     static_cast<float>(outer + convex.radius)});
  }
}

Rect RigidShape::box(Vec2 axis) const {
  const Vec2f turn = narrow(axis);
  Rect all = kNowhere;
  for (const Part& part : parts) {
    Vec2f low = rotated(corners[part.first], turn);
    Vec2f high = low;
    for (const Vec2f corner : corners_of(part).subspan(1)) {
      const Vec2f at = rotated(corner, turn);
      low = {lesser(low.x, at.x), lesser(low.y, at.y)};
      high = {greater(high.x, at.x), greater(high.y, at.y)};
    }
    all = joined(all, grown({wide(low), wide(high)}, part.radius));
  }
  return all;
}

double RigidShape::distance_to(Vec2 point) const {
  double least = std::numeric_limits<double>::infinity();
  for (const Part& part : parts) {
    bool inside = part.count > 2;
    for (std::uint32_t i = 0; i < part.count; ++i) {
      const Vec2 corner = wide(corners[part.first + i]);
      const Vec2 next = wide(corners[part.first + (i + 1) % part.count]);
      inside &= dot(wide(normals[part.first + i]), point - corner) <= 0;
      least = std::min(least, distance_to_segment(point, corner, next) - part.radius);
    }
    if (inside) return 0;
  }
  return std::max(least, 0.0);
}

double area_of(const RigidShape& shape) {
  double area = 0;
  for (const RigidShape::Part& part : shape.parts) {
    const std::span<const Vec2f> corners = shape.corners_of(part);
    Vec2 from = wide(corners.back());
    for (const Vec2f corner : corners) {
      area += cross(from, wide(corner)) / 2 + distance(from, wide(corner)) * part.radius;
      from = wide(corner);
    }
    area += std::numbers::pi * part.radius * part.radius;
  }
  return area;
}

}  // namespace weft::physics
