#include "world/outlines/outline.hpp"

#include <limits>
#include <string>

#include "core/refusal.hpp"
#include "physics/geometry.hpp"

namespace weft::world {
namespace {

// A fifth of the thickness of the smallest box.
constexpr double kLeastThicknessMetres = 1e-4;

// Also true of a repeated point, and of the tip of a spike with no width.
bool is_needless(Vec2 before, Vec2 corner, Vec2 after) {
  const double longest =
      std::max({distance(before, corner), distance(corner, after), distance(before, after)});
  return std::abs(cross(corner - before, after - corner)) <= kSamePlaceMetres * longest;
}

Ring tidy_ring(const Ring& given, bool clockwise) {
  Ring ring;
  ring.reserve(given.size());
  for (const Vec2 point : given) {
    while (ring.size() >= 2 && is_needless(ring[ring.size() - 2], ring.back(), point)) ring.pop_back();
    ring.push_back(point);
  }
  while (ring.size() >= 3) {
    if (is_needless(ring[ring.size() - 2], ring.back(), ring[0])) {
      ring.pop_back();
    } else if (is_needless(ring.back(), ring[0], ring[1])) {
      ring.erase(ring.begin());
    } else {
      break;
    }
  }
  if ((moments_of(ring).area < 0) != clockwise) std::ranges::reverse(ring);
  return ring;
}

std::string ring_name(std::string_view prefix, std::size_t ring) {
  return ring == 0 ? fmt::format("{}points", prefix) : fmt::format("{}holes[{}]", prefix, ring - 1);
}

struct OutlineEdge {
  std::size_t ring = 0;
  Vec2 from;
  Vec2 to;
  Rect box;
};

Vec2 meeting_place(const OutlineEdge& a, const OutlineEdge& b) {
  const double turn = cross(a.to - a.from, b.to - b.from);
  if (turn == 0) return b.box.clamp(a.from);
  return a.from + (a.to - a.from) * std::clamp(cross(b.from - a.from, b.to - b.from) / turn, 0.0, 1.0);
}

void check_no_edges_meet(const Outline& outline, std::string_view prefix) {
  std::vector<OutlineEdge> edges;
  for (std::size_t ring = 0; ring < outline.size(); ++ring) {
    for_each_edge(outline[ring], [&](Vec2 from, Vec2 to) {
      edges.push_back({ring, from, to, physics::grown(physics::spanning(from, to), kSamePlaceMetres)});
    });
  }
  for (std::size_t i = 0; i < edges.size(); ++i) {
    for (std::size_t j = i + 1; j < edges.size(); ++j) {
      const OutlineEdge& a = edges[i];
      const OutlineEdge& b = edges[j];
      const bool neighbours = a.ring == b.ring && (j == i + 1 || j - i + 1 == outline[a.ring].size());
      if (neighbours || !physics::overlap(a.box, b.box) ||
          !edges_meet(on_grid(a.from), on_grid(a.to), on_grid(b.from), on_grid(b.to))) {
        continue;
      }
      const Vec2 place = meeting_place(a, b);
      refuse(ErrorCode::invalid_params,
             "{} crosses {} at [{:.6g}, {:.6g}]; no two edges of an outline may cross or touch",
             ring_name(prefix, b.ring), a.ring == b.ring ? "itself" : ring_name(prefix, a.ring),
             place.x + 0.0, place.y + 0.0);
    }
  }
}

// A corner may lie within rounding of an edge, so no single one tells where a hole is.
void check_hole(const Outline& outline, std::size_t hole, std::string_view prefix) {
  for (std::size_t ring = 0; ring < outline.size(); ++ring) {
    for (const Vec2 corner : outline[hole]) {
      if (ring == hole || physics::encloses(outline[ring], corner) == (ring == 0)) continue;
      refuse(ErrorCode::invalid_params, "{} is {} {} at [{}, {}]; a hole must be within the material",
             ring_name(prefix, hole), ring == 0 ? "outside" : "inside", ring_name(prefix, ring), corner.x,
             corner.y);
    }
  }
}

}  // namespace

GridPoint on_grid(Vec2 point) {
  constexpr double kStepsAMetre = 0x1p19;
  return {static_cast<std::int64_t>(std::floor(point.x * kStepsAMetre + 0.5)),
          static_cast<std::int64_t>(std::floor(point.y * kStepsAMetre + 0.5))};
}

int side_of(GridPoint a, GridPoint b, GridPoint c) {
  const std::int64_t turn = cross(b - a, c - a);
  return static_cast<int>(turn > 0) - static_cast<int>(turn < 0);
}

bool edges_meet(GridPoint a, GridPoint b, GridPoint c, GridPoint d) {
  return std::max(a.x, b.x) >= std::min(c.x, d.x) && std::max(c.x, d.x) >= std::min(a.x, b.x) &&
         std::max(a.y, b.y) >= std::min(c.y, d.y) && std::max(c.y, d.y) >= std::min(a.y, b.y) &&
         side_of(a, b, c) * side_of(a, b, d) <= 0 && side_of(c, d, a) * side_of(c, d, b) <= 0;
}

Outline tidy_outline(const Ring& outer, std::span<const Ring> holes) {
  Outline outline{tidy_ring(outer, false)};
  for (const Ring& hole : holes) outline.push_back(tidy_ring(hole, true));
  return outline;
}

void check_outline(const Outline& outline, std::string_view prefix) {
  for (std::size_t ring = 0; ring < outline.size(); ++ring) {
    if (outline[ring].size() >= 3) continue;
    refuse(ErrorCode::invalid_params, "{} has no area; it must have three points that are not in one line",
           ring_name(prefix, ring));
  }
  check_no_edges_meet(outline, prefix);
  for (std::size_t hole = 1; hole < outline.size(); ++hole) check_hole(outline, hole, prefix);
  if (const double thickness = thickness_of(outline); thickness < kLeastThicknessMetres) {
    refuse(ErrorCode::invalid_params,
           "{} has next to no area: it is {:.2g} m thick on average, and must be at least {} m",
           ring_name(prefix, 0), thickness, kLeastThicknessMetres);
  }
}

Moments& Moments::operator+=(const Moments& other) {
  return *this = {area + other.area, first + other.first, second + other.second};
}

// The sum over the triangles that each edge makes with the origin.
Moments moments_of(const Ring& ring) {
  Moments sum;
  for_each_edge(ring, [&](Vec2 a, Vec2 b) {
    const double area = cross(a, b) / 2;
    sum += {area, (a + b) * (area / 3), (dot(a, a) + dot(a, b) + dot(b, b)) * (area / 6)};
  });
  return sum;
}

Moments moments_of(const Outline& outline) {
  Moments sum;
  for (const Ring& ring : outline) sum += moments_of(ring);
  return sum;
}

double thickness_of(const Outline& outline) {
  double perimeter = 0;
  for_each_edge(outline, [&](Vec2 a, Vec2 b) { perimeter += distance(a, b); });
  return perimeter > 0 ? 2 * moments_of(outline).area / perimeter : 0;
}

Rect box_of(const Ring& ring) {
  Rect box = physics::kNowhere;
  for (const Vec2 corner : ring) box = physics::joined(box, {corner, corner});
  return box;
}

double distance_to(const Outline& outline, Vec2 point) {
  bool inside = false;
  for (const Ring& ring : outline) inside ^= physics::encloses(ring, point);
  if (inside) return 0;
  double least = std::numeric_limits<double>::infinity();
  for_each_edge(outline,
                [&](Vec2 a, Vec2 b) { least = std::min(least, physics::distance_to_segment(point, a, b)); });
  return least;
}

}  // namespace weft::world
