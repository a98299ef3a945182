#pragma once

#include <span>
#include <vector>

#include "physics/definitions.hpp"
#include "physics/geometry.hpp"

namespace weft::physics {

// A rigid body's parts about its centre of mass, in the form that collisions need.
struct RigidShape {
  struct Part {
    // Its stretch of `corners` and `normals`.
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    float radius = 0;
    // The mean of its corners, and round that the largest disc that it holds and the least that holds it.
    Vec2f middle;
    float inner_radius = 0;
    float outer_radius = 0;
  };

  explicit RigidShape(const RigidDef& rigid);

  std::span<const Vec2f> corners_of(const Part& part) const { return {&corners[part.first], part.count}; }
  // About the centre of mass, when the body is turned to this axis.
  Rect box(Vec2 axis) const;
  // Of a point in the body's axes.
  double distance_to(Vec2 point) const;

  std::vector<Part> parts;
  std::vector<Vec2f> corners;
  // Of the edge that starts at each corner.
  std::vector<Vec2f> normals;
  // The furthest corner from the centre of mass. Turning moves no part of the outline faster than that one.
  float lever = 0;
};

// The sum of its parts' areas.
double area_of(const RigidShape& shape);

}  // namespace weft::physics
