#pragma once

#include <span>
#include <vector>

#include "physics/collision/contact.hpp"
#include "physics/state/solver_data.hpp"

namespace weft::physics {

// Measures contacts. It keeps the convex parts of the rigid bodies, turned as they are now.
class NarrowPhase {
 public:
  struct Part : RigidShape::Part {
    Slot slot = 0;
    // What it is known by in a ContactLoad.
    std::uint64_t key = 0;
    // What its corners have been turned to.
    Vec2f axis;
  };

  void lay_out(const SolverData& data);

  // The index of an owner's first part. Those of the next owner follow its last.
  std::uint32_t first_part(std::uint32_t owner) const { return first_parts_[owner]; }
  const Part& part(std::uint32_t index) const { return parts_[index]; }
  std::span<const Vec2f> local_corners(const Part& part) const {
    return {&local_corners_[part.first], part.count};
  }
  std::span<const Vec2f> local_normals(const Part& part) const {
    return {&local_normals_[part.first], part.count};
  }
  // About its body's centre of mass.
  Convex convex(std::uint32_t index, const Points& points);

  // At the start of this substep, for the motion of the next `substeps`.
  void measure(Contact& contact, const ContactList& list, const Points& points, float substeps);

 private:
  void turn(Part& part, Vec2f axis);
  Manifold of_convexes(const Contact& contact, const Points& points, float substeps);
  Manifold of_solid(const Contact& contact, const ShapeDef& shape, const Points& points, float substeps);

  std::vector<Part> parts_;
  std::vector<std::uint32_t> first_parts_;
  std::vector<Vec2f> local_corners_;
  std::vector<Vec2f> local_normals_;
  std::vector<Vec2f> corners_;
  std::vector<Vec2f> normals_;
};

inline Convex NarrowPhase::convex(std::uint32_t index, const Points& points) {
  Part& part = parts_[index];
  if (const Vec2f axis = points.axis[part.slot]; axis != part.axis) turn(part, axis);
  return {&corners_[part.first], &normals_[part.first], part.count, part.radius};
}

}  // namespace weft::physics
