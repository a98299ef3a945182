// What only ropes need of a search: meeting themselves, and the corners that their links wrap.

#include "physics/collision/contact_search.hpp"

namespace weft::physics {
namespace {

// To come back to itself a line must turn by nearly half a circle. This much less, as a sum of the distances
// between the directions of its links, leaves room for what it turns before the next search.
constexpr float kLeastFoldingTurn = 1.2F;
// A corner that an edit has moved by more than this is no longer wrapped.
constexpr double kSameCornerMetres = 1e-3;
// The LinkSolver takes a link of half this length for a pivot.
constexpr float kShortestWrappedMetres = 2e-3F;

}  // namespace

void ContactFinder::measure_rope(const SolverData& data, const Part& part, bool follows_on) {
  const std::uint32_t last = part.first + part.count - 1;
  const auto direction = [&](std::uint32_t v) {
    return unit_or(narrow(positions_[v + 1] - positions_[v]), {});
  };
  Vertex& start = vertices_[part.first];
  start.metres = start.turned = 0;
  if (follows_on) {
    // A part starts with the point that the one before ended with, unless the rope is cut there.
    Vertex& end = vertices_[part.first - 1];
    const bool is_joined = end.slot() == start.slot();
    if (is_joined) end.turned += length(direction(part.first) - direction(part.first - 2));
    start.turned = end.turned + (is_joined ? 0 : kLeastFoldingTurn);
    start.metres =
        end.metres + static_cast<float>(distance(positions_[part.first - 1], positions_[part.first]));
  }
  for (std::uint32_t v = part.first + 1; v <= last; ++v) {
    vertices_[v].metres =
        vertices_[v - 1].metres + static_cast<float>(distance(positions_[v - 1], positions_[v]));
    vertices_[v].turned = vertices_[v - 1].turned + (v < last ? length(direction(v) - direction(v - 1)) : 0);
  }

  // The corner of a sharp bend lies beyond the straight line between the link's ends.
  const std::uint32_t first_link = data.point_indices[start.slot()];
  const std::vector<Corner>& corners = data.bodies[part.owner].corners;
  for (auto each = std::ranges::lower_bound(corners, first_link, {}, &Corner::link);
       each != corners.end() && each->link() < first_link + part.edges(); ++each) {
    const Wrap& wrap = each->wrap;
    const std::uint32_t v = part.first + wrap.link - first_link;
    const auto [from, to] = std::pair(positions_[v], positions_[v + 1]);
    if (wrap.side * cross(to - from, wrap.centre - from) > 0 && wrap.angle < std::numbers::pi) continue;
    for (const std::uint32_t end : {v, v + 1})
      vertices_[end].reach += distance_to_segment(wrap.centre, from, to);
  }
}

void ContactFinder::forget_corners(SolverData& data) {
  for (const std::uint32_t owner : ropes_) {
    std::vector<Corner>& corners = data.bodies[owner].corners;
    std::erase_if(corners, [](const Corner& corner) { return !corner.is_wrapped(); });
    for (Corner& corner : corners) corner.radius = 0;
  }
}

void ContactFinder::Search::hand_over_corners() {
  for (const auto& [owner, corner] : corners_) data_.bodies[owner].corners.push_back(corner);
  data_.ropes_near_corners.clear();
  for (const std::uint32_t owner : all_.ropes_) {
    std::vector<Corner>& corners = data_.bodies[owner].corners;
    std::erase_if(corners, [](const Corner& corner) { return corner.radius == 0; });
    std::ranges::stable_sort(corners, {}, &Corner::link);
    if (!corners.empty()) data_.ropes_near_corners.push_back(owner);
  }
  data_.corners_are_new = true;
}

std::span<Corner> ContactFinder::Search::wraps_of(const Vertex& from) const {
  return std::ranges::equal_range(data_.bodies[data_.owners[from.slot()]].corners,
                                  data_.point_indices[from.slot()], {}, &Corner::link);
}

// One that an edit has put through a body is left to the InterpenetrationSolver, and is not wound round it.
bool ContactFinder::Search::may_wrap(const Part& rope, const Part& other) const {
  if (!rope.is_rope || !other.can_be_wrapped) return false;
  const auto [low, high] = std::minmax(rope.owner, other.owner);
  const Vec2 middle = all_.positions_[other.first];
  return !std::ranges::binary_search(data_.bodies[low].body->interpenetrations, data_.bodies[high].body->id,
                                     {}, &Interpenetration::other) &&
         std::ranges::none_of(positions(rope),
                              [&](Vec2 place) { return distance(place, middle) < other.size; });
}

bool ContactFinder::Search::add_corner(const Vertex& vertex, std::uint32_t edge) {
  const Vertex& from = all_.vertices_[edge];
  const std::uint32_t owner = data_.owners[from.slot()];
  const std::uint32_t link = data_.point_indices[from.slot()];
  if (data_.bodies[owner].body->form->links[link].rest < kShortestWrappedMetres) return false;
  const Vec2 centre = data_.points.position(vertex.anchor);
  Corner corner{.wrap = {.link = link, .key = vertex.key},
                .anchor = vertex.anchor,
                .radius = double{vertex.radius} + from.radius,
                .friction = edge_.friction,
                .static_friction = edge_.static_friction};
  const std::span<Corner> wraps = wraps_of(from);
  const auto known = std::ranges::find_if(wraps, [&](const Corner& each) {
    return each.wrap.key == vertex.key && distance(each.wrap.centre, centre) < kSameCornerMetres;
  });
  if (known != wraps.end()) {
    corner.wrap = known->wrap;
    *known = corner;
  } else if (wraps.empty() && distance_to_segment(centre, all_.positions_[edge], all_.positions_[edge + 1]) <
                                  corner.radius - Corner::kMostDepthMetres) {
    return false;
  } else {
    corners_.emplace_back(owner, corner);
  }
  return true;
}

bool ContactFinder::Search::may_fold(std::uint32_t one, std::uint32_t other) const {
  return std::abs(all_.vertices_[one].turned - all_.vertices_[other].turned) >= kLeastFoldingTurn;
}

bool ContactFinder::Search::are_neighbours(std::uint32_t one, std::uint32_t other) const {
  const Vertex& a = all_.vertices_[one];
  return std::abs(a.metres - all_.vertices_[other].metres) < std::numbers::pi_v<float> * a.radius;
}

bool ContactFinder::Search::may_meet_own_edge(std::uint32_t vertex, std::uint32_t edge) const {
  return edge > vertex
             ? !are_neighbours(vertex, edge) && may_fold(vertex, edge + 1)
             : !are_neighbours(vertex, edge) && !are_neighbours(vertex, edge + 1) && may_fold(vertex, edge);
}

void ContactFinder::Search::collide_with_itself(std::uint32_t index) {
  const Part& part = all_.parts_[index];
  if (part.surface.layers == 0 || !may_fold(part.first, part.first + part.count - 1)) return;
  filters_ = all_.filters_.between(part.owner, part.owner);
  collide_edges(part, index, {});
  settle(Load::contacts, index, index);
}

}  // namespace weft::physics
