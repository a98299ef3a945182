#include "physics/collision/contact_search.hpp"

namespace weft::physics {
namespace {

// See TickMeter. These are of looking up two parts, of measuring two polygons, of testing a point or an edge
// against an edge, and of a shape's corners.
constexpr std::uint64_t kPartsWork = 40;
constexpr std::uint64_t kPolygonsWork = 60;
constexpr std::uint64_t kEdgeTestWork = 4;
constexpr std::uint64_t kCornersWork = 80;
// The least cosine between an edge's normal and the parting direction.
constexpr double kFacing = 0.5;

Vec2 outward_normal(Vec2 a, Vec2 b) { return unit_or(perpendicular(a - b), {0, 1}); }

// The way to move `ring` that takes it out of `other` soonest, were both convex: the separating axis test.
Vec2 parting_direction(std::span<const Vec2> ring, std::span<const Vec2> other) {
  Vec2 best;
  double least = std::numeric_limits<double>::infinity();
  const auto try_edges = [&](std::span<const Vec2> edges, std::span<const Vec2> points, double sign) {
    Vec2 a = edges.back();
    for (const Vec2 b : edges) {
      const Vec2 normal = outward_normal(a, b);
      double depth = 0;
      for (const Vec2 p : points) depth = std::max(depth, dot(normal, a - p));
      if (depth < least) {
        least = depth;
        best = normal * sign;
      }
      a = b;
    }
  };
  try_edges(other, ring, 1);
  try_edges(ring, other, -1);
  return best;
}

}  // namespace

bool ContactFinder::Search::may_collide(const Part& a, const Part& b) {
  if ((a.surface.layers & b.surface.layers) == 0) return false;
  if (std::min(a.freedom, b.freedom) != Freedom::deformable) return a.owner != b.owner;
  // A solid link passes through what it is tied to, and through the others that are tied to that.
  if ((a.is_beam() || b.is_beam()) &&
      (a.owner == b.owner || a.owner == b.far_owner || a.far_owner == b.owner || a.far_owner == b.far_owner))
    return false;
  // A cloth passes in front of itself.
  return !a.is_surface || a.owner != b.owner;
}

bool ContactFinder::Search::may_be_joined(const Part& a, const Part& b) const {
  return !data_.bodies[a.owner].is_lone() && !data_.bodies[b.owner].is_lone() && !a.is_beam() && !b.is_beam();
}

void ContactFinder::Search::collide_convexes(const Part& a, std::uint32_t vertex, const Part& b) {
  const Points& points = data_.points;
  const Vertex& one = all_.vertices_[vertex];
  const Vertex& other = all_.vertices_[b.first];
  const Slot slot_a = one.slot();
  const Slot slot_b = other.slot();
  const Freedom freedom = std::min(a.freedom, b.freedom);
  const bool compact = freedom != Freedom::deformable;
  const float size = std::min(a.size, b.size);
  const Vec2f step = points.step[slot_a];
  const float closing = length(step - points.step[slot_b]) * ahead_.substeps;
  const float travel = closing + (points.turning(slot_a) + points.turning(slot_b)) * ahead_.substeps;
  // How far apart they can be and still meet.
  float range = points.reach[slot_a] + points.reach[slot_b] + closing / 2;
  if (compact && ahead_.most_stopped_sizes > 0) {
    const float if_stopped =
        std::min((std::abs(step.x) + std::abs(step.y)) * ahead_.substeps, size * ahead_.most_stopped_sizes);
    range = std::min(range, travel + points.margin[slot_a] + points.margin[slot_b] + if_stopped);
  }
  const double farthest = range + one.radius + other.radius;
  if (length_squared(all_.positions_[vertex] - all_.positions_[b.first]) > farthest * farthest ||
      points.inverse_mass[slot_a] + points.inverse_mass[slot_b] == 0)
    return;
  work_ += kPartsWork;
  if (may_be_joined(a, b)) {
    const auto filters = all_.filters_.between(a.owner, b.owner);
    if (!filters.empty() && (compact || (CollisionFilters::covers(filters, slot_a, data_) &&
                                         CollisionFilters::covers(filters, slot_b, data_))))
      return;
  }

  Contact contact{
      .a = slot_a,
      .b = slot_b,
      .pairing = a.convex == kNoIndex && b.convex == kNoIndex ? Pairing::points : Pairing::convexes,
      .freedom = freedom,
      .turns_a = a.turns,
      .turns_b = b.turns,
      .part_a = a.convex,
      .part_b = b.convex,
      .radius_a = a.radius,
      .radius_b = b.radius,
      .size = size,
      .travel = travel,
      .load = {.key = paired_key(one.key, other.key)}};
  contact.set_surfaces(a.surface, b.surface);
  work_ += kPolygonsWork;
  all_.narrow_phase_.measure(contact, list_, points, ahead_.substeps);
  if (contact.manifold.distance > range) return;
  split_overlap(contact, points);
  list_.contacts.push_back(contact);
}

void ContactFinder::Search::collide(std::uint32_t first, std::uint32_t second) {
  const Part& a = all_.parts_[first];
  const Part& b = all_.parts_[second];
  if (!may_collide(a, b)) return;
  if (a.is_rope && a.owner == b.owner) return collide_folds(first, second);
  // A disc goes first.
  if (a.count == 1 && b.count == 1)
    return b.is_disc && !a.is_disc ? collide_convexes(b, b.first, a) : collide_convexes(a, a.first, b);
  filters_ = may_be_joined(a, b) ? all_.filters_.between(a.owner, b.owner)
                                 : std::span<const CollisionFilters::Filter>();
  work_ += kPartsWork;
  if (a.convex != kNoIndex) return collide_rigid(a, first, b, second);
  if (b.convex != kNoIndex) return collide_rigid(b, second, a, first);
  collide_contours(first, second);
}

void ContactFinder::Search::collide_contours(std::uint32_t first, std::uint32_t second) {
  const Part& a = all_.parts_[first];
  const Part& b = all_.parts_[second];
  work_ += kEdgeTestWork * (a.count + b.count);
  if (may_wrap(b, a)) collide_points(b, first);
  if (may_wrap(a, b)) collide_points(a, second);
  if (a.inextensible || b.inextensible) add_crossings(a, second);
  // When rings overlap, the nearest way out leads some points one way and some the other, which would
  // lock them together. All then leave in one direction.
  std::optional<Vec2> parting;
  if (a.closed && b.closed && (enters(a, second) || enters(b, first))) {
    work_ += kEdgeTestWork * a.count * b.count;
    parting = parting_direction(positions(a), positions(b));
  }
  collide_edges(a, second, parting);
  collide_edges(b, first, parting ? std::optional(-*parting) : std::nullopt);
}

void ContactFinder::Search::collide_points(const Part& contour, std::uint32_t index) {
  for (std::uint32_t v = contour.first; v < contour.first + contour.count; ++v) {
    const Vertex& vertex = all_.vertices_[v];
    // The end of a solid link is within its own body.
    if (vertex.anchor.arm == Vec2f{} && overlap(around(vertex.centre, vertex.reach), all_.boxes_[index]))
      collide_convexes(contour, v, all_.parts_[index]);
  }
}

void ContactFinder::Search::collide_edges(const Part& part, std::uint32_t index,
                                          std::optional<Vec2> parting) {
  const Part& other = all_.parts_[index];
  if (other.count == 1) return;
  begin_edges(part.surface, part.turns, may_wrap(other, part), other);
  const std::vector<Vec2>& at = all_.positions_;
  for (std::uint32_t v = part.first; v < part.first + part.count; ++v) {
    const Vertex& vertex = all_.vertices_[v];
    if (!overlap(around(vertex.centre, vertex.reach), all_.boxes_[index])) continue;
    work_ += 3 * kEdgeTestWork * other.count;
    if (other.closed && encloses(positions(other), at[v])) {
      if (!is_filtered(vertex)) add_exit(vertex, other, parting);
      continue;
    }
    // Lines that cross already are let slide through each other, rather than snag at every point.
    if (!part.closed && !other.closed && crossings(part, v, other) == 1) continue;
    const bool filtered = is_filtered(vertex);
    add_edges(vertex, other, [&](std::uint32_t a, std::uint32_t b) {
      if (filtered && (is_filtered(all_.vertices_[a]) || is_filtered(all_.vertices_[b]))) return false;
      if (parting) {
        const Vec2 normal = outward_normal(at[a], at[b]);
        return dot(normal, *parting) > kFacing && dot(normal, at[v] - at[a]) > 0;
      }
      return other.closed || !part.closed ||
             !(encloses(positions(part), at[a]) || encloses(positions(part), at[b]));
    });
  }
}

// The contour's points meet the part as a whole, and the part's corners meet the contour's edges.
void ContactFinder::Search::collide_rigid(const Part& rigid, std::uint32_t rigid_index, const Part& contour,
                                          std::uint32_t contour_index) {
  const Points& points = data_.points;
  const Vertex& middle = all_.vertices_[rigid.first];
  const std::span<const Vec2f> arms = all_.narrow_phase_.local_corners(all_.narrow_phase_.part(rigid.convex));
  work_ += kEdgeTestWork * contour.count * arms.size();
  std::array<Vec2, ConvexPart::kMostCorners> places;
  std::ranges::transform(arms, places.begin(), [&](Vec2f arm) {
    return points.position({middle.slot(), arm});
  });
  const std::span<const Vec2> ring(places.data(), arms.size());
  const std::vector<Vec2>& at = all_.positions_;

  // A disc meets them as the ends of their edges, unless those wrap it.
  const bool wraps = may_wrap(contour, rigid);
  if (arms.size() > 1 || wraps) collide_points(contour, rigid_index);
  if (!is_filtered(middle)) {
    for (std::uint32_t a = contour.first; a < contour.first + contour.edges(); ++a) {
      const std::uint32_t b = contour.after(a);
      // An edge that cuts right through the part, with neither end in it.
      const auto is_outside = [&](std::uint32_t v) { return ring.size() < 3 || !encloses(ring, at[v]); };
      const auto cuts = [&](const Vec2& corner) { return crosses(at[a], at[b], corner, at[rigid.first]); };
      if (!std::ranges::any_of(ring, cuts) || !is_outside(a) || !is_outside(b) ||
          !wraps_of(all_.vertices_[a]).empty())
        continue;
      const Slot slot = all_.vertices_[a].slot();
      const float pressed =
          std::max(points.load_overlap[slot], points.load_overlap[all_.vertices_[b].slot()]);
      list_.crossings.push_back({slot, middle.slot(), pressed > contour.radius / 2});
    }
  }

  const auto is_within = [&](Vec2 place) { return contour.closed && encloses(positions(contour), place); };
  std::optional<Vec2> parting;
  if (ring.size() > 1 && std::ranges::any_of(ring, is_within))
    parting = parting_direction(ring, positions(contour));
  begin_edges(rigid.surface, true, wraps, contour);
  const bool filtered = is_filtered(middle);
  for (std::size_t i = 0; i < arms.size(); ++i) {
    Vertex corner{{middle.slot(), arms[i]}, rigid.radius, joined_key(middle.key, i)};
    corner.enclose(points);
    if (!overlap(around(corner.centre, corner.reach), all_.boxes_[contour_index])) continue;
    if (is_within(ring[i])) {
      if (!filtered) add_exit(corner, contour, parting);
      continue;
    }
    add_edges(corner, contour, [&](std::uint32_t a, std::uint32_t b) {
      if (filtered && (is_filtered(all_.vertices_[a]) || is_filtered(all_.vertices_[b]))) return false;
      return ring.size() < 3 || !(encloses(ring, at[a]) || encloses(ring, at[b]));
    });
  }
}

void ContactFinder::Search::collide_corners(std::uint32_t index) {
  const Part& part = all_.parts_[index];
  if (part.count == 1) return;
  filters_ = {};
  const Solids& solids = data_.model->solids;
  const std::size_t search_work = solids.shapes_near(all_.boxes_[index], [&](const SolidPiece& solid) {
    work_ += kCornersWork;
    if (!solid.meets(part.surface.layers)) return;
    const bool moves = solid.mover != SolidPiece::kStill;
    begin_edges(Surface(solid), moves, part.is_rope, part);
    edge_.part_b = static_cast<std::uint32_t>(list_.solids.size());
    list_.solids.push_back(&solid);
    std::uint64_t key = solid.key;
    for (const Vec2 place : corners_of(solid)) {
      const Vec2f arm = narrow(moves ? unrotated(place - solid.centre, solid.axis) : place);
      Vertex corner{{data_.slot(solid), arm}, static_cast<float>(solid.radius), ++key};
      corner.enclose(data_.points);
      if (!overlap(around(corner.centre, corner.reach), all_.boxes_[index]) ||
          !solids.is_exposed(solid, place, *data_.meter))
        continue;
      work_ += kCornersWork + 2 * kEdgeTestWork * part.count;
      const auto outside = [&](std::uint32_t v) { return separation(solid, all_.positions_[v], 0).gap > 0; };
      if (part.closed && encloses(positions(part), place)) {
        add_exit(corner, part, {});
      } else {
        add_edges(corner, part, [&](std::uint32_t a, std::uint32_t b) {
          // A rope that an edit has put across the corner would snag on its inside.
          const bool cuts = part.is_rope &&
                            crosses(all_.positions_[a], all_.positions_[b], place, solid.centre) &&
                            wraps_of(all_.vertices_[a]).empty();
          return outside(a) && outside(b) && !cuts;
        });
      }
    }
  });
  work_ += search_work;
  settle(Load::solids, index, index);
}

void ContactFinder::Search::begin_edges(const Surface& surface, bool turns, bool wraps, const Part& edges) {
  edges_wrap_ = wraps;
  edge_ = {
      .pairing = Pairing::point_edge, .turns_a = turns, .turns_b = edges.is_beam(), .radius_b = edges.radius};
  edge_.set_surfaces(surface, edges.surface);
}

template <class Wanted>
void ContactFinder::Search::add_edges(const Vertex& vertex, const Part& part, const Wanted& wanted) {
  for (std::uint32_t a = part.first; a < part.first + part.edges(); ++a) {
    const std::uint32_t b = part.after(a);
    if (!may_reach(vertex, a, b) || !wanted(a, b) || (edges_wrap_ && add_corner(vertex, a))) continue;
    add_edge_from_outside(vertex, a, b);
  }
}

bool ContactFinder::Search::may_reach(const Vertex& vertex, std::uint32_t a, std::uint32_t b) const {
  const Vertex& from = all_.vertices_[a];
  const Vertex& to = all_.vertices_[b];
  const double reach = std::max(from.reach, to.reach);
  return overlap(around(vertex.centre, vertex.reach), grown(spanning(from.centre, to.centre), reach)) &&
         distance_to_segment(vertex.centre, from.centre, to.centre) <= vertex.reach + reach;
}

void ContactFinder::Search::add_edge_from_outside(const Vertex& vertex, std::uint32_t a, std::uint32_t b) {
  const std::vector<Vec2>& at = all_.positions_;
  const Vec2 edge = at[b] - at[a];
  const double side = cross(edge, data_.points.position(vertex.anchor) - at[a]) > 0 ? 1 : -1;
  add_edge(vertex, all_.vertices_[a], all_.vertices_[b], perpendicular(edge) * side, false);
}

void ContactFinder::Search::add_exit(const Vertex& vertex, const Part& ring, std::optional<Vec2> parting) {
  const std::vector<Vec2>& at = all_.positions_;
  const Vec2 place = data_.points.position(vertex.anchor);
  std::optional<std::uint32_t> nearest;
  double least = std::numeric_limits<double>::infinity();
  for (std::uint32_t a = ring.first; a < ring.first + ring.count; ++a) {
    const std::uint32_t b = ring.after(a);
    const double away = distance_to_segment(place, at[a], at[b]);
    if (away >= least || (parting && dot(outward_normal(at[a], at[b]), *parting) <= kFacing)) continue;
    least = away;
    nearest = a;
  }
  if (!nearest) return;
  const std::uint32_t next = ring.after(*nearest);
  add_edge(vertex, all_.vertices_[*nearest], all_.vertices_[next], outward_normal(at[*nearest], at[next]),
           true);
}

void ContactFinder::Search::add_edge(const Vertex& vertex, const Vertex& from, const Vertex& to, Vec2 side,
                                     bool is_exit) {
  const Points& points = data_.points;
  const FloatArray& inverse_mass = points.inverse_mass;
  if (inverse_mass[vertex.slot()] + inverse_mass[from.slot()] + inverse_mass[to.slot()] == 0) return;
  Contact& contact = list_.contacts.emplace_back(edge_);
  contact.a = vertex.slot();
  contact.b = from.slot();
  contact.c = to.slot();
  contact.radius_a = vertex.radius;
  contact.size = (contact.radius_a + contact.radius_b) / 2;
  contact.is_exit = is_exit;
  contact.manifold.normal = narrow(side);
  contact.load.key = joined_key(joined_key(vertex.key, from.key), to.key);
  if (const std::array arms{vertex.anchor.arm, from.anchor.arm, to.anchor.arm};
      arms != std::array<Vec2f, 3>{}) {
    contact.part_a = static_cast<std::uint32_t>(list_.arms.size());
    list_.arms.push_back(arms);
  }
  all_.narrow_phase_.measure(contact, list_, points, 0);
  split_overlap(contact, points);
  for (const Slot slot : {contact.a, contact.b}) {
    if (data_.owners[slot] != SolverData::kNoOwner) data_.bodies[data_.owners[slot]].near_edge = true;
  }
}

void ContactFinder::Search::add_crossings(const Part& part, std::uint32_t index) {
  const Part& other = all_.parts_[index];
  const std::vector<Vec2>& at = all_.positions_;
  const std::vector<Vertex>& vertices = all_.vertices_;
  for (std::uint32_t a = part.first; a < part.first + part.edges(); ++a) {
    const std::uint32_t b = part.after(a);
    if (!overlap(spanning(at[a], at[b]), all_.boxes_[index])) continue;
    work_ += kEdgeTestWork * other.count;
    for (std::uint32_t c = other.first; c < other.first + other.edges(); ++c) {
      const std::uint32_t d = other.after(c);
      if (!crosses(at[a], at[b], at[c], at[d])) continue;
      if ((is_filtered(vertices[a]) || is_filtered(vertices[b])) &&
          (is_filtered(vertices[c]) || is_filtered(vertices[d])))
        continue;
      const auto is_pressed = [&](std::uint32_t v) {
        return data_.points.load_overlap[vertices[v].slot()] > (part.radius + other.radius) / 2;
      };
      list_.crossings.push_back({vertices[a].slot(), vertices[c].slot(),
                                 (is_pressed(a) || is_pressed(b)) && (is_pressed(c) || is_pressed(d))});
    }
  }
}

bool ContactFinder::Search::enters(const Part& part, std::uint32_t ring) const {
  return std::ranges::any_of(positions(part), [&](Vec2 p) {
    return all_.boxes_[ring].contains(p) && encloses(positions(all_.parts_[ring]), p);
  });
}

int ContactFinder::Search::crossings(const Part& part, std::uint32_t vertex, const Part& other) const {
  const std::vector<Vec2>& at = all_.positions_;
  int count = 0;
  for (const std::uint32_t next : {vertex - 1, vertex + 1}) {
    if (next - part.first >= part.count) continue;
    for (std::uint32_t a = other.first; a < other.first + other.edges(); ++a)
      count += crosses(at[vertex], at[next], at[a], at[other.after(a)]) ? 1 : 0;
  }
  return count;
}

void ContactFinder::Search::settle(Load load, std::uint32_t first, std::uint32_t second) {
  if (work_ == 0) return;
  TickMeter& meter = *data_.meter;
  const auto id_of_part = [&](std::uint32_t part) { return data_.bodies[all_.parts_[part].owner].body->id; };
  const std::size_t before = std::exchange(found_, list_.size() + list_.crossings.size() + corners_.size());
  const std::uint64_t weight = work_ + kContactBytes * (found_ - before);
  if (weight > heaviest_) {
    heaviest_ = weight;
    for (const Load each : {load, Load::contacts})
      meter.suspect(each, weight, id_of_part(first), id_of_part(second));
  }
  meter.spend(load, std::exchange(work_, 0));
  meter.hold(Load::contacts, pair_bytes_ + kContactBytes * found_);
}

}  // namespace weft::physics
