#pragma once

#include <array>

#include "physics/state/model.hpp"

namespace weft::physics {

// What water meets, in one form: a disc, a thick segment or a convex polygon, where it is now.
struct Obstacle {
  struct Nearest {
    // Away from it. The gap is negative inside.
    Vec2 normal;
    double gap = 0;
    // Of a segment: from 0 at its start to 1 at its end.
    double along = 0;
    // How fast the normal turns for a move at right angles to it. It is 0 but round a corner or a disc.
    double curvature = 0;
  };

  static Obstacle disc(Vec2 centre, double radius) { return {{centre}, {}, 1, radius}; }
  static Obstacle segment(Vec2 from, Vec2 to, double radius) { return {{from, to}, {}, 2, radius}; }
  static Obstacle of(const ShapeDef& shape);
  static Obstacle of(const RigidShape& shape, const RigidShape::Part& part, Vec2 centre, Vec2 axis);

  Nearest nearest(Vec2 place) const;
  Rect box() const;

  // Counter-clockwise, with the normal of the edge that starts at each.
  std::array<Vec2, ConvexPart::kMostCorners> corners;
  std::array<Vec2, ConvexPart::kMostCorners> normals;
  std::uint32_t count = 0;
  double radius = 0;
};

// A soft body's mass is that of its outline, so its skin must not add to its lift.
inline double wetted_radius(const Body& body) {
  return body.as<SoftBodyDef>() != nullptr ? 0 : body.material.radius;
}

// Calls `visit(a, b)` with the two points of each edge, or once with a lone point twice.
template <class Contour, class Visit>
void for_each_edge(const Contour& contour, const Visit& visit) {
  const auto& points = contour.points;
  if (points.size() == 1 || contour.closed) visit(points.back(), points.front());
  for (std::size_t i = 1; i < points.size(); ++i) visit(points[i - 1], points[i]);
}

}  // namespace weft::physics
