#include "world/soft/skins.hpp"

#include <limits>
#include <numbers>
#include <numeric>

#include "core/exact_math.hpp"
#include "physics/geometry.hpp"
#include "physics/state/triangulation.hpp"
#include "world/kinds/points.hpp"

namespace weft::world {
namespace {

// Enough to look round. A box gets about as many: this many links along its width and height together.
constexpr std::uint32_t kBlobOutlinePoints = 24;
constexpr double kBoxHalfOutlineLinks = 10;
// A polygon's links are this share of the root of its area, as a square box's are. A long, winding one gets
// longer links, so as to have at most so many besides one for each corner.
constexpr double kPolygonSpacingShare = 0.2;
constexpr double kMostPolygonLinks = 64;
// The cosine of 40°. An octagon has corners, and a polygon of ten sides stands for a curve.
constexpr double kCornerCosine = 0.766;
// Of the spacing: a corner whose loss moves the outline by less is dropped, if its neighbours are near.
constexpr double kUnseenShare = 0.03;

void add_side(Ring& ring, Vec2 from, Vec2 to, double links) {
  const auto count = static_cast<std::uint32_t>(std::max(1.0, std::round(links)));
  for (std::uint32_t i = 0; i < count; ++i) ring.push_back(interpolate(from, to, i, count));
}

// Whether the outline may go straight from one corner to a later one.
bool can_skip(const Ring& ring, std::size_t first, std::size_t last, double spacing) {
  const Vec2 from = ring[first];
  const Vec2 to = ring[last % ring.size()];
  if (distance(from, to) > spacing) return false;
  for (std::size_t i = first + 1; i < last; ++i) {
    if (physics::distance_to_segment(ring[i], from, to) > kUnseenShare * spacing) return false;
  }
  return true;
}

// Short links make thin cells and light points, which add cost and nothing to see.
Ring thinned(const Ring& ring, double spacing) {
  Ring kept;
  for (std::size_t first = 0; first < ring.size();) {
    kept.push_back(ring[first]);
    std::size_t last = first + 1;
    while (last < ring.size() && can_skip(ring, first, last + 1, spacing)) ++last;
    first = last;
  }
  if (kept.size() == ring.size()) return ring;
  try {
    check_outline({kept}, "");
    return kept;
  } catch (const Refusal&) {
    return ring;
  }
}

// Its centre if that is deep inside it, and else the deepest middle of a cell.
Vec2 hub_of(const Ring& ring) {
  constexpr double kDeepShare = 0.7;
  const auto depth = [&](Vec2 place) {
    double least = std::numeric_limits<double>::infinity();
    for_each_edge(
        ring, [&](Vec2 a, Vec2 b) { least = std::min(least, physics::distance_to_segment(place, a, b)); });
    return physics::encloses(ring, place) ? least : 0;
  };
  std::vector<std::uint32_t> order(ring.size());
  std::iota(order.begin(), order.end(), 0U);
  Vec2 best = moments_of(ring).centre();
  double deepest = depth(best) / kDeepShare;
  for (const physics::Triangle& cell : physics::triangulate(ring, order)) {
    const Vec2 middle = (ring[cell[0]] + ring[cell[1]] + ring[cell[2]]) / 3;
    if (const double own = depth(middle); own > deepest) {
      deepest = own;
      best = middle;
    }
  }
  return best;
}

}  // namespace

Skin blob_skin(double radius) {
  Skin skin;
  for (std::uint32_t i = 0; i < kBlobOutlinePoints; ++i) {
    // Half a step round, so that it lands on an edge instead of balancing on a point.
    skin.ring.push_back(exact::direction(2 * std::numbers::pi * (i + 0.5) / kBlobOutlinePoints) * radius);
  }
  return skin;
}

Skin box_skin(Vec2 size) {
  const Vec2 half = size / 2;
  const double spacing = (size.x + size.y) / kBoxHalfOutlineLinks;
  const std::array<Vec2, 4> corners{{-half, {half.x, -half.y}, half, {-half.x, half.y}}};
  Skin skin;
  for (std::size_t side = 0; side < 4; ++side) {
    skin.corners.push_back(static_cast<std::uint32_t>(skin.ring.size()));
    add_side(skin.ring, corners[side], corners[(side + 1) % 4], (side % 2 == 0 ? size.x : size.y) / spacing);
  }
  return skin;
}

Skin polygon_skin(const Ring& points) {
  Ring ring = tidy_outline(points, {})[0];
  // It starts from the same corner however it was listed.
  std::ranges::rotate(ring,
                      std::ranges::min_element(ring, {}, [](Vec2 at) { return std::pair(at.y, at.x); }));
  double perimeter = 0;
  for_each_edge(ring, [&](Vec2 a, Vec2 b) { perimeter += distance(a, b); });
  const double spacing =
      std::max(kPolygonSpacingShare * std::sqrt(moments_of(ring).area), perimeter / kMostPolygonLinks);
  ring = thinned(ring, spacing);

  Skin skin;
  Vec2 before = ring.back();
  for_each_edge(ring, [&](Vec2 from, Vec2 to) {
    if (dot(from - before, to - from) < kCornerCosine * distance(before, from) * distance(from, to))
      skin.corners.push_back(static_cast<std::uint32_t>(skin.ring.size()));
    add_side(skin.ring, from, to, distance(from, to) / spacing);
    before = from;
  });
  skin.hub = hub_of(skin.ring);
  return skin;
}

}  // namespace weft::world
