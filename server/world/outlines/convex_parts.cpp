// Holes are bridged to the outer ring, ears are clipped, diagonals are flipped until the triangles are
// Delaunay's (Lawson 1977), and triangles are merged while they stay convex (Hertel and Mehlhorn 1983).

#include "world/outlines/convex_parts.hpp"

#include <numeric>
#include <utility>

#include "core/refusal.hpp"

namespace weft::world {
namespace {

// Clipping ears off a round outline leaves thin caps along its rim. Wedges from the middle are all stout.
std::vector<Ring> wedges_of(const Ring& convex, std::size_t most_corners) {
  const Vec2 middle = moments_of(convex).centre();
  std::vector<Ring> wedges{{middle, convex[0]}};
  for_each_edge(convex, [&](Vec2 from, Vec2 to) {
    const Ring& last = wedges.back();
    const bool bends_back = last.size() > 2 && cross(last[1] - middle, to - middle) <= 0;
    if (last.size() == most_corners || bends_back) wedges.push_back({middle, from});
    wedges.back().push_back(to);
  });
  return wedges;
}

class Triangulation {
 public:
  explicit Triangulation(const Outline& outline) {
    std::vector<Loop> loops;
    for (const Ring& ring : outline) {
      Loop& loop = loops.emplace_back(ring.size());
      std::iota(loop.begin(), loop.end(), static_cast<Corner>(places_.size()));
      places_.insert(places_.end(), ring.begin(), ring.end());
      for (std::size_t i = 0; i < loop.size(); ++i) neighbours_.emplace_back(before(loop, i), after(loop, i));
    }
    for (const Vec2 place : places_) grid_.push_back(on_grid(place));
    left_of_.assign(places_.size() * places_.size(), kNone);
    clip_ears(bridged(std::move(loops)));
    flip_diagonals();
  }

  // A diagonal that alone makes a reflex corner convex is kept the longest, since it spares two others. Else
  // the
  // longest go first, since those make the thinnest parts.
  std::vector<Ring> merged(std::size_t most_corners) && {
    std::vector<Loop> parts;
    std::vector<Edge> diagonals = inner_edges();
    for_each_pair([&](Corner a, Corner b) {
      if (const Corner c = left_of(a, b); c != kNone && a < c) parts.push_back({a, b, c});
    });
    // From here on the table holds the part that lies left of each edge.
    const auto claim = [&](std::size_t part) {
      const Loop& loop = parts[part];
      for (std::size_t i = 0; i < loop.size(); ++i)
        left_of(loop[i], after(loop, i)) = static_cast<Corner>(part);
    };
    for (std::size_t part = 0; part < parts.size(); ++part) claim(part);
    std::ranges::stable_sort(diagonals, std::greater{}, [&](Edge edge) {
      const auto [a, b] = edge;
      return std::pair(-(resolves(a, b) + resolves(b, a)), span(a, b));
    });
    for (const auto& [a, b] : diagonals) {
      const Corner kept = left_of(a, b);
      const Corner other = left_of(b, a);
      Loop both = from_corner(parts[kept], b);
      const Loop rest = from_corner(parts[other], a);
      both.insert(both.end(), rest.begin() + 1, rest.end() - 1);
      if (!is_convex(both, most_corners)) continue;
      parts[kept] = std::move(both);
      parts[other].clear();
      claim(kept);
    }
    std::vector<Ring> rings;
    for (const Loop& part : parts) {
      if (part.empty()) continue;
      Ring& ring = rings.emplace_back();
      for (std::size_t i = 0; i < part.size(); ++i) {
        if (turn_at(part, i) > 0) ring.push_back(places_[part[i]]);
      }
    }
    return rings;
  }

 private:
  using Corner = std::uint16_t;
  using Edge = std::pair<Corner, Corner>;
  using Loop = std::vector<Corner>;
  static constexpr Corner kNone = 0xffff;

  static Corner before(const Loop& loop, std::size_t i) { return loop[(i + loop.size() - 1) % loop.size()]; }
  static Corner after(const Loop& loop, std::size_t i) { return loop[(i + 1) % loop.size()]; }
  static Loop from_corner(Loop loop, Corner first) {
    std::ranges::rotate(loop, std::ranges::find(loop, first));
    return loop;
  }

  int side(Corner a, Corner b, Corner c) const { return side_of(grid_[a], grid_[b], grid_[c]); }
  int turn_at(const Loop& loop, std::size_t i) const {
    return side(before(loop, i), loop[i], after(loop, i));
  }
  double span(Corner a, Corner b) const { return length_squared(places_[a] - places_[b]); }
  Corner& left_of(Corner a, Corner b) { return left_of_[a * places_.size() + b]; }

  int resolves(Corner corner, Corner target) const {
    const auto [from, to] = neighbours_[corner];
    return side(from, corner, to) < 0 && side(from, corner, target) >= 0 && side(corner, to, target) >= 0 ? 1
                                                                                                          : 0;
  }

  void for_each_pair(auto use) const {
    for (std::size_t a = 0; a < places_.size(); ++a) {
      for (std::size_t b = a + 1; b < places_.size(); ++b)
        use(static_cast<Corner>(a), static_cast<Corner>(b));
    }
  }

  void add_triangle(Corner a, Corner b, Corner c) {
    left_of(a, b) = c;
    left_of(b, c) = a;
    left_of(c, a) = b;
  }

  std::vector<Edge> inner_edges() {
    std::vector<Edge> edges;
    for_each_pair([&](Corner a, Corner b) {
      if (left_of(a, b) != kNone && left_of(b, a) != kNone) edges.emplace_back(a, b);
    });
    return edges;
  }

  bool is_convex(const Loop& loop, std::size_t most_corners) const {
    std::size_t corners = 0;
    for (std::size_t i = 0; i < loop.size(); ++i) {
      const int turn = turn_at(loop, i);
      if (turn < 0) return false;
      corners += turn;
    }
    return corners <= most_corners;
  }

  // Whether the way from the loop's corner to `target` starts into the material.
  bool opens_towards(const Loop& loop, std::size_t i, Corner target) const {
    const bool left_of_first = side(before(loop, i), loop[i], target) > 0;
    const bool left_of_second = side(loop[i], after(loop, i), target) > 0;
    return turn_at(loop, i) > 0 ? left_of_first && left_of_second : left_of_first || left_of_second;
  }

  bool is_clear(Corner a, Corner b, const std::vector<Loop>& loops) const {
    for (const Loop& loop : loops) {
      for (std::size_t i = 0; i < loop.size(); ++i) {
        const Corner c = loop[i];
        const Corner d = after(loop, i);
        if (c != a && c != b && d != a && d != b && edges_meet(grid_[a], grid_[b], grid_[c], grid_[d]))
          return false;
      }
    }
    return true;
  }

  // One loop that runs round each hole, out and back along a bridge. The rightmost corner of all the holes
  // that are left always sees a corner of the loop.
  Loop bridged(std::vector<Loop> loops) const {
    const auto rightwards = [&](Corner corner) { return std::pair(grid_[corner].x, grid_[corner].y); };
    for (std::size_t i = 1; i < loops.size(); ++i)
      loops[i] = from_corner(loops[i], std::ranges::max(loops[i], {}, rightwards));
    std::ranges::sort(loops.begin() + 1, loops.end(), {},
                      [&](const Loop& hole) { return rightwards(hole[0]); });
    for (; loops.size() > 1; loops.pop_back()) {
      Loop& outer = loops[0];
      Loop detour = loops.back();
      const Corner start = detour[0];
      std::vector<std::size_t> nearest(outer.size());
      std::iota(nearest.begin(), nearest.end(), 0);
      std::ranges::stable_sort(nearest, {}, [&](std::size_t i) { return span(outer[i], start); });
      const auto end = std::ranges::find_if(nearest, [&](std::size_t i) {
        return opens_towards(outer, i, start) && opens_towards(detour, 0, outer[i]) &&
               is_clear(start, outer[i], loops);
      });
      if (end == nearest.end()) refuse_near(start);
      detour.insert(detour.end(), {start, outer[*end]});
      outer.insert(outer.begin() + static_cast<std::ptrdiff_t>(*end) + 1, detour.begin(), detour.end());
    }
    return loops[0];
  }

  bool is_ear(const Loop& loop, std::size_t i) const {
    const Corner a = before(loop, i);
    const Corner b = loop[i];
    const Corner c = after(loop, i);
    return side(a, b, c) > 0 && std::ranges::none_of(loop, [&](Corner p) {
             return side(c, a, p) >= 0 && side(a, b, p) >= 0 && side(b, c, p) >= 0 && p != a && p != b &&
                    p != c;
           });
  }

  // Passing over the corner after each ear avoids fans, which would take many flips to mend.
  void clip_ears(Loop loop) {
    std::vector<std::uint8_t> ears(loop.size());
    const auto look_at = [&](std::size_t i) {
      ears[i % loop.size()] = is_ear(loop, i % loop.size()) ? 1 : 0;
    };
    for (std::size_t i = 0, misses = loop.size(); loop.size() >= 3; i = (i + 1) % loop.size()) {
      if (i == 0 && misses >= loop.size()) {
        for (std::size_t each = 0; each < loop.size(); ++each) look_at(each);
        if (std::ranges::count(ears, 1) == 0) refuse_near(loop[0]);
      }
      if (ears[i] == 0) {
        ++misses;
        continue;
      }
      add_triangle(before(loop, i), loop[i], after(loop, i));
      loop.erase(loop.begin() + static_cast<std::ptrdiff_t>(i));
      ears.erase(ears.begin() + static_cast<std::ptrdiff_t>(i));
      look_at(i + loop.size() - 1);
      look_at(i);
      misses = 0;
    }
  }

  void flip_diagonals() {
    // Without a margin, four corners on one circle could flip for ever.
    constexpr double kMargin = 1e-6;
    const auto cotangent = [&](Corner a, Corner b, Corner apex) {
      const GridPoint first = grid_[a] - grid_[apex];
      const GridPoint second = grid_[b] - grid_[apex];
      return static_cast<double>(dot(first, second)) / static_cast<double>(cross(first, second));
    };
    for (std::vector<Edge> waiting = inner_edges(); !waiting.empty();) {
      const auto [a, b] = waiting.back();
      waiting.pop_back();
      const Corner c = left_of(a, b);
      const Corner d = left_of(b, a);
      if (c == kNone || d == kNone || side(c, a, d) <= 0 || side(d, b, c) <= 0) continue;
      const double at_c = cotangent(a, b, c);
      if (at_c + cotangent(b, a, d) >= -kMargin * (1 + std::abs(at_c))) continue;
      left_of(a, b) = left_of(b, a) = kNone;
      add_triangle(c, a, d);
      add_triangle(d, b, c);
      waiting.insert(waiting.end(), {{a, d}, {d, b}, {b, c}, {c, a}});
    }
  }

  // Only an outline whose edges come within rounding of each other gets here.
  [[noreturn]] void refuse_near(Corner corner) const {
    refuse(ErrorCode::invalid_params, "the outline is too fine to fill near [{}, {}]", places_[corner].x,
           places_[corner].y);
  }

  std::vector<Vec2> places_;
  std::vector<GridPoint> grid_;
  // The corners before and after each, in its ring.
  std::vector<Edge> neighbours_;
  // For each edge from one corner to another, the third corner of the triangle on its left.
  std::vector<Corner> left_of_;
};

bool is_convex_ring(const Ring& ring) {
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec2 corner = ring[(i + 1) % ring.size()];
    if (cross(corner - ring[i], ring[(i + 2) % ring.size()] - corner) <= 0) return false;
  }
  return true;
}

}  // namespace

std::vector<Ring> convex_parts(const Outline& outline, std::size_t most_corners) {
  const bool convex = outline.size() == 1 && is_convex_ring(outline[0]);
  if (convex && outline[0].size() <= most_corners) return outline;
  std::vector<Ring> parts =
      convex ? wedges_of(outline[0], most_corners) : Triangulation(outline).merged(most_corners);
  // A corner that is straight but for rounding would give the solver two normals for one face.
  for (Ring& part : parts) part = tidy_outline(part, {})[0];
  std::erase_if(parts, [](const Ring& part) { return part.size() < 3; });
  return parts;
}

}  // namespace weft::world
