#include "physics/collision/narrow_phase.hpp"

#include "core/random.hpp"

namespace weft::physics {
namespace {

constexpr Vec2f kOrigin;

Manifold of_points(const Contact& contact, const Points& points, float substeps) {
  const Vec2f offset = points.span(contact.b, contact.a);
  const float radii = contact.radius_a + contact.radius_b;
  const auto probe = [&](Vec2f ahead) { return from_point(offset + ahead, radii); };
  const Separation<float> plane =
      offset == Vec2f{}
          ? Separation<float>{unit_or(parting_way(contact.a) - parting_way(contact.b) * 0.5F, {0, 1}), -radii}
          : probe({});
  const Vec2f travel = (points.step[contact.a] - points.step[contact.b]) * substeps;
  Manifold manifold = disc_manifold(plane, first_touch(plane, travel, probe), {}, contact.radius_a);
  manifold.arm_b = manifold.normal * contact.radius_b;
  return manifold;
}

// The last normal tells the side of the edge that the point belongs on, even if it has been pressed past.
Manifold of_edge(const Contact& contact, const ContactList& list, const Points& points, float substeps) {
  Vec2f edge = points.span(contact.b, contact.c);
  Vec2f offset = points.span(contact.b, contact.a);
  std::array<Vec2f, 3> steps{points.step[contact.a], points.step[contact.b], points.step[contact.c]};
  std::array<Vec2f, 3> arms{};
  if (contact.part_a != kNoIndex) {
    const std::array<Slot, 3> slots{contact.a, contact.b, contact.c};
    std::array<Vec2, 3> places;
    for (std::size_t i = 0; i < slots.size(); ++i) {
      const Anchor anchor{slots[i], list.arms[contact.part_a][i]};
      arms[i] = points.arm(anchor);
      places[i] = points.position(anchor);
      steps[i] = points.step_of(anchor);
    }
    edge = narrow(places[2] - places[1]);
    offset = narrow(places[0] - places[1]);
  }

  const float radii = contact.radius_a + contact.radius_b;
  const Vec2f side = perpendicular(edge) * (cross(edge, contact.manifold.normal) < 0 ? -1.0F : 1.0F);
  const float size = length(side);
  const auto probe = [&](Vec2f ahead) -> Separation<float> {
    const Vec2f at = offset + ahead;
    const float unclamped = along(at, edge);
    const float fraction = std::clamp(unclamped, 0.0F, 1.0F);
    if (size < 1e-6F || (unclamped != fraction && !contact.is_exit))
      return from_point(at - edge * fraction, radii);
    const Vec2f normal = side * (1 / size);
    return {normal, dot(normal, at) - radii};
  };
  const Separation<float> plane = probe({});
  const float fraction = std::clamp(along(offset, edge), 0.0F, 1.0F);
  const Vec2f travel = (steps[0] - (steps[1] + (steps[2] - steps[1]) * fraction)) * substeps;
  Manifold manifold = disc_manifold(plane, first_touch(plane, travel, probe), arms[0], contact.radius_a);
  manifold.arm_b = arms[1];
  manifold.fraction = fraction;
  return manifold;
}

}  // namespace

void NarrowPhase::lay_out(const SolverData& data) {
  parts_.clear();
  first_parts_.clear();
  local_corners_.clear();
  local_normals_.clear();
  for (const ActiveBody& active : data.bodies) {
    first_parts_.push_back(static_cast<std::uint32_t>(parts_.size()));
    const RigidShape* shape = active.body->shape.get();
    if (shape == nullptr) continue;
    Random keys(data.keys[active.first_slot]);
    for (const RigidShape::Part& each : shape->parts) {
      Part& part = parts_.emplace_back(Part{each, active.first_slot, keys.next()});
      part.first += static_cast<std::uint32_t>(local_corners_.size());
    }
    local_corners_.insert(local_corners_.end(), shape->corners.begin(), shape->corners.end());
    local_normals_.insert(local_normals_.end(), shape->normals.begin(), shape->normals.end());
  }
  first_parts_.push_back(static_cast<std::uint32_t>(parts_.size()));
  corners_.resize(local_corners_.size());
  normals_.resize(local_corners_.size());
}

void NarrowPhase::turn(Part& part, Vec2f axis) {
  part.axis = axis;
  for (std::uint32_t i = part.first; i < part.first + part.count; ++i) {
    corners_[i] = rotated(local_corners_[i], axis);
    normals_[i] = rotated(local_normals_[i], axis);
  }
}

void NarrowPhase::measure(Contact& contact, const ContactList& list, const Points& points, float substeps) {
  if (contact.is_edge()) {
    contact.manifold = of_edge(contact, list, points, substeps);
  } else if (contact.is_solid()) {
    contact.manifold = of_solid(contact, *list.solids[contact.part_b], points, substeps);
  } else if (contact.pairing == Pairing::points) {
    contact.manifold = of_points(contact, points, substeps);
  } else {
    contact.manifold = of_convexes(contact, points, substeps);
  }
  if (!contact.turns_a) contact.manifold.arm_a = {};
  if (!contact.turns_b) contact.manifold.arm_b = {};
}

Manifold NarrowPhase::of_convexes(const Contact& contact, const Points& points, float substeps) {
  Vec2f travel = points.step[contact.a] - points.step[contact.b];
  const auto side = [&](std::uint32_t index, float radius) {
    return index == kNoIndex ? Convex{&kOrigin, &kOrigin, 1, radius} : convex(index, points);
  };
  const Convex a = side(contact.part_a, contact.radius_a);
  const Convex b = side(contact.part_b, contact.radius_b);
  // They meet near the smaller of the two, and what counts is how each moves there.
  const Vec2f offset = points.span(contact.b, contact.a);
  const auto outer_radius = [&](std::uint32_t index) {
    return index == kNoIndex ? 0 : parts_[index].outer_radius;
  };
  const auto middle = [&](std::uint32_t index) {
    return index == kNoIndex ? Vec2f{} : rotated(parts_[index].middle, parts_[index].axis);
  };
  const Vec2f near = outer_radius(contact.part_a) < outer_radius(contact.part_b)
                         ? middle(contact.part_a) + offset
                         : middle(contact.part_b);
  // A disc's outline does not move as it turns.
  if (a.count > 1) travel += perpendicular(near - offset) * points.spin[contact.a];
  if (b.count > 1) travel -= perpendicular(near) * points.spin[contact.b];
  return kernels::collide(a, b, offset, travel * substeps, contact.size);
}

Manifold NarrowPhase::of_solid(const Contact& contact, const ShapeDef& shape, const Points& points,
                               float substeps) {
  const Vec2 position = points.position(contact.a);
  const Vec2f from_centre = narrow(position - shape.centre);
  const Vec2f travel = (points.step[contact.a] - points.step[contact.b] -
                        perpendicular(from_centre) * points.spin[contact.b]) *
                       substeps;
  Manifold manifold;
  if (contact.is_rigid()) {
    const auto probe = [&](Vec2f ahead) -> Separation<float> {
      const Separation<double> plane = separation(shape, position + wide(ahead), contact.radius_a);
      return {narrow(plane.normal), static_cast<float>(plane.gap)};
    };
    const Separation<float> plane = probe({});
    manifold = disc_manifold(plane, first_touch(plane, travel, probe), {}, contact.radius_a);
    manifold.arm_b = manifold.arm_a - manifold.normal * manifold.gaps[0];
  } else {
    // So far that a face where the shape is cut off is never the nearest way out.
    const double reach = 4 * (points.lever[contact.a] + contact.radius_a) + length(travel) + 1;
    manifold = kernels::collide(convex(contact.part_a, points), polygon_near(shape, position, reach).view(),
                                {}, travel, contact.size);
  }
  manifold.arm_b += from_centre;
  return manifold;
}

}  // namespace weft::physics
