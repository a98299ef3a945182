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

// A point against an edge, from the edge's first end.
struct EdgePlaces {
  Vec2f point;
  Vec2f edge;
  // Of the three slots, in the world's axes.
  std::array<Vec2f, 3> arms{};
};

[[gnu::always_inline]] inline EdgePlaces places_of(const Contact& contact, const ContactList& list,
                                                   const Points& points) {
  const Slot a = contact.a;
  const Slot b = contact.b;
  EdgePlaces places{points.base[a] - points.base[b], points.span(b, contact.c)};
  if (contact.part_a != kNoIndex) {
    const std::array<Vec2f, 3>& arms = list.arms[contact.part_a];
    places.arms[0] = points.arm({a, arms[0]});
    // The arm of a still solid's corner is its place, so this comes before the small terms.
    places.point += places.arms[0];
    if (contact.turns_b) {
      places.arms[1] = points.arm({b, arms[1]});
      places.arms[2] = points.arm({contact.c, arms[2]});
      places.point -= places.arms[1];
      places.edge += places.arms[2] - places.arms[1];
    }
  }
  places.point += points.moved[a] - points.moved[b];
  return places;
}

// The last normal tells the side of the edge that the point belongs on, even if it has been pressed past.
[[gnu::flatten]] void measure_edge(Contact& contact, const ContactList& list, const Points& points,
                                   float substeps) {
  const EdgePlaces places = places_of(contact, list, points);
  const Vec2f edge = places.edge;
  const float radii = contact.radius_a + contact.radius_b;
  const Vec2f side = perpendicular(edge) * (cross(edge, contact.manifold.normal) < 0 ? -1.0F : 1.0F);
  const float size = length(side);
  const auto within = [](float share) { return lesser(positive_part(share), 1); };
  const auto separate = [&](Vec2f at, float share) -> Separation<float> {
    if (size < 1e-6F || (share != within(share) && !contact.is_exit))
      return from_point(at - edge * within(share), radii);
    const Vec2f normal = side * (1 / size);
    return {normal, dot(normal, at) - radii};
  };
  const auto probe = [&](Vec2f ahead) {
    return separate(places.point + ahead, along(places.point + ahead, edge));
  };
  const float share = along(places.point, edge);
  const Separation<float> plane = separate(places.point, share);
  const float fraction = within(share);
  const auto step_of = [&](Slot slot, Vec2f arm) {
    return points.step[slot] + perpendicular(arm) * points.spin[slot];
  };
  const auto plane_ahead = [&] {
    const Vec2f first = step_of(contact.b, places.arms[1]);
    const Vec2f other = first + (step_of(contact.c, places.arms[2]) - first) * fraction;
    return first_touch(plane, (step_of(contact.a, places.arms[0]) - other) * substeps, probe);
  };
  Manifold& manifold = contact.manifold;
  manifold = disc_manifold(plane, plane.gap > kArrivedMetres ? plane_ahead() : plane, places.arms[0],
                           contact.radius_a);
  if (!contact.turns_a) manifold.arm_a = {};
  manifold.arm_b = places.arms[1];
  manifold.fraction = fraction;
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
  if (contact.is_edge()) return measure_edge(contact, list, points, substeps);
  if (contact.is_solid()) {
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
