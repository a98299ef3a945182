#include "physics/collision/contact_finder.hpp"

#include "core/random.hpp"
#include "physics/collision/contact_search.hpp"
#include "physics/state/shares.hpp"
#include "physics/state/topology.hpp"

namespace weft::physics {
namespace {

// The side of a solid that is towards a point.
struct Face {
  const SolidPiece* solid = nullptr;
  Separation<double> plane;

  // Whether a contact with it also holds the point off another, which is no nearer.
  bool covers(const Face& other) const {
    constexpr double kParallelCosine = 0.9999;
    const bool are_still = solid->mover == SolidPiece::kStill && other.solid->mover == SolidPiece::kStill;
    return solid == other.solid || (are_still && dot(plane.normal, other.plane.normal) > kParallelCosine);
  }
};

}  // namespace

ContactFinder::Part ContactFinder::part_of(const SolverData& data, std::uint32_t owner) {
  const ActiveBody& active = data.bodies[owner];
  const auto radius = static_cast<float>(active.material.radius);
  const Slot slot = active.first_slot;
  // What a contact cannot move, it cannot strain.
  const bool is_held = active.is_compact() && data.points.inverse_mass[slot] == 0 &&
                       (active.freedom == Freedom::jointed || !data.points.yields(slot));
  const auto is_coupling = [&](ObjectId id) {
    const Joint& joint = data.model->joints.at(id);
    return !joint.broken && !joint.definition.is_link();
  };
  return {.owner = owner,
          .count = 1,
          .radius = radius,
          .size = radius,
          .surface = Surface(active.material),
          .freedom = is_held ? Freedom::lone : active.freedom,
          .inextensible = active.inextensible,
          .is_surface = active.body->traits().is_surface,
          .turns = active.material.inertia > 0,
          .is_rope = active.body->as<RopeDef>() != nullptr,
          .can_be_wrapped = active.is_compact() && (active.has_pins || active.freedom == Freedom::jointed ||
                                                    std::ranges::any_of(active.body->joints, is_coupling))};
}

void ContactFinder::lay_out(const SolverData& data) {
  constexpr std::uint64_t kPointWork = 40;
  parts_.clear();
  vertices_.clear();
  briefs_.clear();
  ropes_.clear();
  compact_parts_.clear();
  outline_points_ = 0;
  for (std::uint32_t owner = 0; owner < data.bodies.size(); ++owner) {
    const Body& body = *data.bodies[owner].body;
    data.meter->pace(kPointWork * body.points.size());
    const std::span<const Slot> slots = data.slots_of(data.bodies[owner]);
    Part part = part_of(data, owner);
    add_contours(data, part);
    for (part.convex = narrow_phase_.first_part(owner); part.convex < narrow_phase_.first_part(owner + 1);
         ++part.convex) {
      const NarrowPhase::Part& convex = narrow_phase_.part(part.convex);
      part.first = static_cast<std::uint32_t>(vertices_.size());
      part.radius = convex.radius;
      part.size = convex.inner_radius;
      part.is_disc = convex.count == 1;
      vertices_.push_back({{slots[0], convex.middle}, convex.outer_radius, convex.key});
      add_part(data, part);
      outline_points_ += convex.count;
    }
  }
  for (const auto& [id, joint] : data.joints) {
    if (joint->definition.solid) add_beam(data, id, joint->definition);
  }
  any_may_collide_ = std::ranges::any_of(parts_, [&](const Part& part) {
    return !(part.is_surface || part.is_rope) || part.fold_stride > 0 || part.owner != parts_.front().owner;
  });
  outline_points_ += vertices_.size();
  positions_.resize(vertices_.size());
  boxes_.resize(parts_.size());
  all_compact_ = std::ranges::all_of(briefs_, &Brief::corners);
  filters_.lay_out(data);
}

void ContactFinder::add_contours(const SolverData& data, Part part) {
  const Body& body = *data.bodies[part.owner].body;
  const std::span<const Slot> slots = data.slots_of(data.bodies[part.owner]);
  if (part.is_rope) {
    ropes_.push_back(part.owner);
    part.fold_stride = fold_stride(body);
  }
  for (const Contour& contour : contours_of(body)) {
    part.first = static_cast<std::uint32_t>(vertices_.size());
    part.count = static_cast<std::uint32_t>(contour.points.size());
    part.closed = contour.closed;
    part.is_disc = part.count == 1;
    for (const std::uint32_t point : contour.points)
      vertices_.push_back({{slots[point]}, part.radius, data.keys[slots[point]]});
    add_part(data, part);
  }
}

void ContactFinder::add_part(const SolverData& data, const Part& part) {
  parts_.push_back(part);
  Brief& brief = briefs_.emplace_back(Brief{.owner = part.owner, .layers = part.surface.layers});
  const NarrowPhase::Part* convex = part.convex == kNoIndex ? nullptr : &narrow_phase_.part(part.convex);
  if (part.freedom < Freedom::jointed) return;
  static constexpr std::array<Vec2f, 1> kPoint{};
  const std::span<const Vec2f> corners = convex != nullptr ? narrow_phase_.local_corners(*convex) : kPoint;
  const Vertex& vertex = vertices_[part.first];
  const Slot slot = vertex.slot();
  const Pairing pairing = convex != nullptr ? Pairing::convexes : Pairing::points;
  brief.corners = static_cast<std::uint8_t>(corners.size());
  brief.yields = data.points.inverse_mass[slot] > 0;
  brief.is_jointed = !data.bodies[part.owner].is_lone();
  brief.compact =
      compact_parts_.add({.middle = vertex.anchor.arm,
                          .outer_radius = vertex.radius,
                          .radius = part.radius,
                          .size = part.turns ? std::max(part.size, kTiny) : -part.size,
                          .margin = data.points.margin[slot],
                          .lever = data.points.lever[slot],
                          .key = static_cast<std::uint32_t>(vertex.key),
                          .surface = part.surface,
                          .slot = slot,
                          .convex = part.convex,
                          .as_a = {.pairing = pairing, .freedom = part.freedom, .turns_a = part.turns},
                          .as_b = {.pairing = pairing, .freedom = part.freedom, .turns_b = part.turns}},
                         corners, convex != nullptr ? narrow_phase_.local_normals(*convex) : kPoint);
}

// It has the mean friction of its ends.
void ContactFinder::add_beam(const SolverData& data, ObjectId id, const JointDef& link) {
  const std::uint32_t a = data.owner_of(link.a.id);
  const std::uint32_t b = data.owner_of(link.b.id);
  if (data.slot(link.a) == data.slot(link.b)) return;
  const Material& one = data.bodies[a].material;
  const Material& other = data.bodies[b].material;
  constexpr auto kRadius = static_cast<float>(kBeamRadius);
  add_part(data, {.owner = a,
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

void ContactFinder::enclose(const SolverData& data) {
  const Points& points = data.points;
  for (std::size_t i = 0; !all_compact_ && i < parts_.size(); ++i) {
    const Part& part = parts_[i];
    for (std::uint32_t v = part.first; v < part.first + part.count; ++v) {
      vertices_[v].enclose(points);
      positions_[v] = points.position(vertices_[v].anchor);
    }
    if (part.is_rope) reach_wraps(data, part);
    if (part.fold_stride > 0) measure_rope(part, i > 0 && parts_[i - 1].owner == part.owner);
    Rect box = kNowhere;
    for (std::uint32_t v = part.first; part.convex == kNoIndex && v < part.first + part.count; ++v)
      box = joined(box, around(vertices_[v].centre, vertices_[v].reach));
    if (part.convex != kNoIndex && briefs_[i].corners == 0) {
      const Slot slot = vertices_[part.first].slot();
      const Convex convex = narrow_phase_.convex(part.convex, points);
      for (const Vec2f corner : std::span(convex.corners, convex.count))
        box = joined(box,
                     around(points.envelope_centre(slot) + wide(corner), part.radius + points.reach[slot]));
    }
    boxes_[i] = box;
  }
  for_each_share(briefs_.size(), kLeastSharedBodies, [&](Block share) {
    for (std::size_t i = share.begin; i < share.end; ++i) {
      if (briefs_[i].corners > 0) boxes_[i] = compact_parts_.pose(briefs_[i].compact, points);
    }
  });
}

void ContactFinder::find(SolverData& data, const SolidSweep& solids, int substeps_left, ContactList& list) {
  list.clear();
  forget_corners(data);
  enclose(data);
  Search search(*this, data, substeps_left, list);
  if (any_may_collide_) search.collide_all(broad_phase_.find(boxes_, *data.meter));
  for (std::uint32_t i = 0; data.has_edges && i < parts_.size(); ++i) {
    if (parts_[i].is_rope) search.collide_folds(i, i);
    search.collide_corners(i);
  }
  search.hand_over_corners();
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
  std::vector<Face> faces;
  for (auto first = meetings.begin(); first != meetings.end();) {
    const SolidSweep::Disc& disc = solids.disc(*first);
    const Slot slot = disc.anchor.slot;
    const auto last =
        std::find_if(first, meetings.end(), [&](const auto& meeting) { return meeting.disc != first->disc; });
    data.meter->spend(Load::solids, kMeetingWork * static_cast<std::uint64_t>(last - first));
    if (last - first <= kMostEach || data.bodies[data.owners[slot]].is_compact()) {
      for (auto each = first; each != last; ++each) add_solid(data, disc, each->solid, substeps_left, list);
    } else {
      faces.clear();
      for (auto each = first; each != last; ++each)
        faces.push_back({each->solid, separation(*each->solid, data.points.position(slot), 0)});
      for (std::ptrdiff_t taken = 0; taken < kMostEach && !faces.empty(); ++taken) {
        const Face nearest = std::ranges::min(faces, {}, [](const Face& face) { return face.plane.gap; });
        add_solid(data, disc, nearest.solid, substeps_left, list);
        std::erase_if(faces, [&](const Face& face) { return nearest.covers(face); });
      }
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
  Contact& contact = list.contacts.emplace_back(Contact{});
  contact.pairing = part == kNoIndex ? Pairing::point_solid : Pairing::convex_solid;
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
  contact.freedom = active.freedom;
  const Points& points = data.points;
  const auto substeps = static_cast<float>(substeps_left);
  narrow_phase_.measure(contact, list, points, substeps);
  const Vec2f step = points.step[slot] - points.step[contact.b];
  // A side of the bounds has no corner to come to.
  const float speed = solid->id == 0 ? std::abs(dot(contact.manifold.normal, step)) : length(step);
  contact.travel = (speed + points.turning(slot) + points.turning(contact.b)) * substeps;
  split_overlap(contact, points);
}

}  // namespace weft::physics
