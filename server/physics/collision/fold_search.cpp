// The search for the places where a rope meets itself.

#include <numbers>

#include "physics/collision/contact_search.hpp"
#include "physics/state/rope_material.hpp"

namespace weft::physics {
namespace {

// To come back to itself a line must turn by nearly half a circle. This much less, as a sum of the distances
// between the directions of its links, leaves room for what it turns before the next search.
constexpr float kLeastFoldingTurn = 1.2F;
// Of testing a point against an edge; see TickMeter.
constexpr std::uint64_t kFoldTestWork = 12;

}  // namespace

std::uint8_t ContactFinder::fold_stride(const Body& rope) {
  // Each divides the edges of a whole contour.
  constexpr std::array<std::uint8_t, 6> kStrides{1, 2, 3, 4, 6, 12};
  constexpr double kLeastRadii = 1.8;
  const double spacing = rest_length_of(rope) / static_cast<double>(rope.intact.size());
  const auto* found = std::ranges::find_if(
      kStrides, [&](std::uint8_t stride) { return stride * spacing >= kLeastRadii * rope.material.radius; });
  return found == kStrides.end() ? 0 : *found;
}

void ContactFinder::measure_rope(const Part& part, bool follows_on) {
  const auto span = [&](std::uint32_t v) { return narrow(positions_[v + 1] - positions_[v]); };
  const auto turn = [&](std::uint32_t one, std::uint32_t next) {
    return length(unit_or(span(next), {}) - unit_or(span(one), {}));
  };
  Vertex& start = vertices_[part.first];
  start.metres = start.turned = 0;
  if (follows_on) {
    // A part starts with the point that the one before ended with, unless the rope is cut there.
    Vertex& end = vertices_[part.first - 1];
    const bool is_joined = end.slot() == start.slot();
    if (is_joined) end.turned += turn(part.first - 2, part.first);
    start.turned = end.turned + (is_joined ? 0 : kLeastFoldingTurn);
    start.metres = end.metres + length(span(part.first - 1));
  }
  for (std::uint32_t v = part.first; v < part.last(); ++v) {
    vertices_[v + 1].metres = vertices_[v].metres + length(span(v));
    vertices_[v + 1].turned = vertices_[v].turned + (v + 1 < part.last() ? turn(v, v + 1) : 0);
  }
}

bool ContactFinder::Search::may_fold(std::uint32_t one, std::uint32_t other) const {
  return std::abs(all_.vertices_[one].turned - all_.vertices_[other].turned) >= kLeastFoldingTurn;
}

bool ContactFinder::Search::are_neighbours(std::uint32_t one, std::uint32_t other) const {
  const Vertex& a = all_.vertices_[one];
  return std::abs(a.metres - all_.vertices_[other].metres) < std::numbers::pi_v<float> * a.radius;
}

void ContactFinder::Search::collide_folds(std::uint32_t first, std::uint32_t second) {
  const Part& a = all_.parts_[first];
  const Part& b = all_.parts_[second];
  if (a.fold_stride == 0 || a.surface.layers == 0 || !may_fold(a.first, b.last()) ||
      are_neighbours(a.first, b.last()))
    return;
  if (a.count == 1 && b.count == 1) return collide_convexes(a, a.first, b);
  filters_ = all_.filters_.between(a.owner, a.owner);
  begin_edges(a.surface, false, false, b);
  add_folds(a, second);
  if (first != second) add_folds(b, first);
  if (first == second) settle(Load::contacts, first, first);
}

void ContactFinder::Search::add_folds(const Part& part, std::uint32_t index) {
  const Part& other = all_.parts_[index];
  const std::vector<Vertex>& vertices = all_.vertices_;
  // The next part, if the rope goes on, has the last point too.
  const bool goes_on =
      part.last() + 1 < vertices.size() && vertices[part.last() + 1].slot() == vertices[part.last()].slot();
  for (std::uint32_t next = part.first; next < part.last() + (goes_on ? 0 : part.fold_stride);
       next += part.fold_stride) {
    const std::uint32_t v = std::min(next, part.last());
    const Vertex& vertex = vertices[v];
    if (!overlap(around(vertex.centre, vertex.reach), all_.boxes_[index])) continue;
    work_ += kFoldTestWork * (1 + other.edges() / other.fold_stride);
    for (std::uint32_t a = other.first; a < other.last(); a += other.fold_stride) {
      const std::uint32_t b = other.next_fold(a);
      if (are_neighbours(v, a) || are_neighbours(v, b) || !may_fold(v, a > v ? b : a) ||
          !may_reach(vertex, a, b))
        continue;
      if (is_filtered(vertex) && (is_filtered(vertices[a]) || is_filtered(vertices[b]))) continue;
      if (!is_threaded(part, v, a, b)) add_edge_from_outside(vertex, a, b);
    }
  }
}

// A rope that crosses itself is let slide there, rather than snag at every point.
bool ContactFinder::Search::is_threaded(const Part& part, std::uint32_t vertex, std::uint32_t a,
                                        std::uint32_t b) const {
  const std::vector<Vec2>& at = all_.positions_;
  const std::vector<Vertex>& vertices = all_.vertices_;
  const bool follows_on =
      vertex == part.first && vertex > 0 && vertices[vertex - 1].slot() == vertices[vertex].slot();
  const std::uint32_t before = follows_on
                                   ? vertex - 1 - part.fold_stride
                                   : vertex - std::min<std::uint32_t>(vertex - part.first, part.fold_stride);
  const auto cuts = [&](std::uint32_t end) {
    return !are_neighbours(end, a) && !are_neighbours(end, b) && crosses(at[vertex], at[end], at[a], at[b]);
  };
  return cuts(before) != cuts(part.next_fold(vertex));
}

}  // namespace weft::physics
