#include "physics/collision/contact_finder.hpp"

#include "core/random.hpp"
#include "physics/collision/contact_search.hpp"
#include "physics/state/topology.hpp"

namespace weft::physics {

ContactFinder::Part ContactFinder::part_of(const SolverData& data, std::uint32_t owner) {
  const ActiveBody& active = data.bodies[owner];
  const auto radius = static_cast<float>(active.material.radius);
  return {.owner = owner,
          .count = 1,
          .radius = radius,
          .size = radius,
          .surface = Surface(active.material),
          .inextensible = active.inextensible,
          .is_surface = active.body->traits().is_surface,
          .compact = active.compact,
          .lone = active.lone,
          .scales = active.scales,
          .turns = active.material.inertia > 0};
}

void ContactFinder::lay_out(const SolverData& data) {
  constexpr std::uint64_t kPointWork = 40;
  parts_.clear();
  vertices_.clear();
  small_parts_.clear();
  outline_points_ = 0;
  for (std::uint32_t owner = 0; owner < data.bodies.size(); ++owner) {
    const Body& body = *data.bodies[owner].body;
    data.meter->pace(kPointWork * body.points.size());
    const std::span<const Slot> slots = data.slots_of(data.bodies[owner]);
    Part part = part_of(data, owner);
    for (const Contour& contour : contours_of(body)) {
      part.first = static_cast<std::uint32_t>(vertices_.size());
      part.count = static_cast<std::uint32_t>(contour.points.size());
      part.closed = contour.closed;
      part.is_disc = part.count == 1;
      constexpr std::array<Vec2f, 1> kPoint{};
      if (part.compact)
        part.small = small_parts_.add(kPoint, kPoint, part.radius, part.radius, part.size, part.turns);
      parts_.push_back(part);
      for (const std::uint32_t point : contour.points)
        vertices_.push_back({{slots[point]}, part.radius, data.keys[slots[point]]});
    }
    for (part.convex = narrow_phase_.first_part(owner); part.convex < narrow_phase_.first_part(owner + 1);
         ++part.convex) {
      const NarrowPhase::Part& convex = narrow_phase_.part(part.convex);
      part.first = static_cast<std::uint32_t>(vertices_.size());
      part.radius = convex.radius;
      part.size = convex.inner_radius;
      part.is_disc = convex.count == 1;
      part.small =
          convex.count > SmallPart::kCorners
              ? kNoIndex
              : small_parts_.add(narrow_phase_.local_corners(convex), narrow_phase_.local_normals(convex),
                                 convex.outer_radius, part.radius, part.size, true);
      parts_.push_back(part);
      vertices_.push_back({{slots[0], convex.middle}, convex.outer_radius, convex.key});
      outline_points_ += convex.count;
    }
  }
  for (const auto& [id, joint] : data.joints) {
    if (joint->definition.solid) add_beam(data, id, joint->definition);
  }
  const auto line = std::ranges::find_if(parts_, [](const Part& part) { return !part.is_surface; });
  any_may_collide_ = line != parts_.end() && std::ranges::any_of(parts_, [&](const Part& part) {
                       return !line->inextensible || line->is_beam() || !part.inextensible ||
                              (!part.is_surface && (part.owner != line->owner || part.is_beam()));
                     });
  outline_points_ += vertices_.size();
  positions_.resize(vertices_.size());
  boxes_.resize(parts_.size());
  approaches_.resize(parts_.size());
  filters_.lay_out(data);
}

// It has the mean friction of its ends.
void ContactFinder::add_beam(const SolverData& data, ObjectId id, const JointDef& link) {
  const std::uint32_t a = data.owner_of(link.a.id);
  const std::uint32_t b = data.owner_of(link.b.id);
  if (data.slot(link.a) == data.slot(link.b)) return;
  const Material& one = data.bodies[a].material;
  const Material& other = data.bodies[b].material;
  constexpr auto kRadius = static_cast<float>(kBeamRadius);
  parts_.push_back({.owner = a,
                    .first = static_cast<std::uint32_t>(vertices_.size()),
                    .count = 2,
                    .far_owner = b,
                    .radius = kRadius,
                    .size = kRadius,
                    .surface = Surface((one.friction + other.friction) / 2, {}, 0, link.layers),
                    .inextensible = true,
                    .turns = link.a.offset || link.b.offset});
  Random keys(id);
  for (const PointRef& end : {link.a, link.b}) vertices_.push_back({data.anchor(end), kRadius, keys.next()});
}

ContactFinder::Approach::Approach(const Vertex& vertex, Vec2 at, const Points& points, float substeps)
    : position(at),
      travel(points.step[vertex.slot()] * substeps),
      radius(vertex.radius),
      reach(points.reach[vertex.slot()]),
      slack(points.margin[vertex.slot()] +
            points.lever[vertex.slot()] * std::abs(points.spin[vertex.slot()]) * substeps),
      slot(vertex.slot()),
      key(vertex.key),
      yields(points.inverse_mass[slot] > 0),
      is_still(!points.yields(slot)) {}

void ContactFinder::enclose(const Points& points, float substeps) {
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    const Part& part = parts_[i];
    Rect box = kNowhere;
    for (std::uint32_t v = part.first; v < part.first + part.count; ++v) {
      Vertex& vertex = vertices_[v];
      vertex.enclose(points);
      positions_[v] = points.position(vertex.anchor);
      if (part.small == kNoIndex) box = joined(box, around(vertex.centre, vertex.reach));
    }
    const Vertex& first = vertices_[part.first];
    if (part.count == 1) approaches_[i] = {first, positions_[part.first], points, substeps};
    const Vec2 centre = points.envelope_centre(first.slot());
    const double reach = part.radius + points.reach[first.slot()];
    if (part.small != kNoIndex) {
      const auto [low, high] = small_parts_.pose(part.small, points, first.anchor);
      box = grown({centre + wide(low), centre + wide(high)}, reach);
    } else if (part.convex != kNoIndex) {
      const Convex convex = narrow_phase_.convex(part.convex, points);
      box = kNowhere;
      for (const Vec2f corner : std::span(convex.corners, convex.count))
        box = joined(box, around(centre + wide(corner), reach));
    }
    boxes_[i] = box;
  }
}

void ContactFinder::find(SolverData& data, const SolidSweep& solids, int substeps_left, ContactList& list) {
  list.clear();
  enclose(data.points, static_cast<float>(substeps_left));
  Search search(*this, data, substeps_left, list);
  if (any_may_collide_) search.collide_all(broad_phase_.find(boxes_, *data.meter));
  small_parts_.measure(list, static_cast<float>(substeps_left));
  for (std::uint32_t i = 0; data.has_edges && i < parts_.size(); ++i) search.collide_corners(i);
  add_solids(data, solids, 0, substeps_left, list);
}

void ContactFinder::add_solids(SolverData& data, const SolidSweep& solids, std::size_t first_meeting,
                               int substeps_left, ContactList& list) {
  // A point of a rope, a cloth or a soft body meets only the nearest few. The sweep keeps it out of the
  // others.
  constexpr std::ptrdiff_t kMostEach = 4;
  constexpr std::uint64_t kMeetingWork = 40;
  const std::size_t first_contact = list.contacts.size();
  const std::span<const SolidSweep::Meeting> meetings = solids.meetings().subspan(first_meeting);
  std::vector<std::pair<double, std::ptrdiff_t>> gaps;
  for (auto first = meetings.begin(); first != meetings.end();) {
    const SolidSweep::Disc& disc = solids.disc(*first);
    const Slot slot = disc.anchor.slot;
    const auto last =
        std::find_if(first, meetings.end(), [&](const auto& meeting) { return meeting.disc != first->disc; });
    data.meter->spend(Load::solids, kMeetingWork * static_cast<std::uint64_t>(last - first));
    if (last - first <= kMostEach || data.bodies[data.owners[slot]].compact) {
      for (auto each = first; each != last; ++each) add_solid(data, disc, each->solid, substeps_left, list);
    } else {
      gaps.clear();
      for (auto each = first; each != last; ++each)
        gaps.emplace_back(separation(*each->solid, data.points.position(slot), 0).gap, each - first);
      std::ranges::partial_sort(gaps, gaps.begin() + kMostEach);
      for (const auto& [gap, i] : std::span(gaps).first(kMostEach))
        add_solid(data, disc, first[i].solid, substeps_left, list);
    }
    data.meter->hold(Load::solids, SolidSweep::kMeetingBytes * meetings.size() +
                                       kContactBytes * (list.contacts.size() - first_contact));
    first = last;
  }
}

void ContactFinder::add_solid(const SolverData& data, const SolidSweep::Disc& disc, const SolidPiece* solid,
                              int substeps_left, ContactList& list) {
  const Slot slot = disc.anchor.slot;
  const std::uint32_t part = disc.part;
  const ActiveBody& active = data.bodies[data.owners[slot]];
  Contact& contact = list.contacts.emplace_back();
  contact.pairing = Pairing::convex_solid;
  contact.a = slot;
  contact.b = data.slot(*solid);
  contact.part_a = part;
  contact.part_b = static_cast<std::uint32_t>(list.solids.size());
  list.solids.push_back(solid);
  contact.radius_a = contact.size = static_cast<float>(active.material.radius);
  contact.load.key = joined_key(data.keys[slot], solid->key);
  if (part != kNoIndex) {
    const NarrowPhase::Part& convex = narrow_phase_.part(part);
    contact.radius_a = convex.radius;
    contact.size = convex.inner_radius;
    contact.load.key = joined_key(convex.key, solid->key);
  }
  // A grabbed point slides freely, or pressing it against a wall would make it stick.
  if (!active.grabbed || active.material.inertia > 0 || !data.is_grabbed(slot))
    contact.set_surfaces(Surface(active.material), Surface(*solid));
  contact.turns_a = active.material.inertia > 0;
  contact.turns_b = contact.b != data.ground;
  contact.deformable = !active.compact;
  contact.lone = active.lone;
  contact.scales = active.scales;
  narrow_phase_.measure(contact, list, data.points, static_cast<float>(substeps_left));
  split_overlap(contact, data.points);
}

}  // namespace weft::physics
