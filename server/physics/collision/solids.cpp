#include "physics/collision/solids.hpp"

#include "core/random.hpp"
#include "core/rotation.hpp"

namespace weft::physics {
namespace {

Vec2 terrain_sample(const HeightMap& terrain, std::size_t i) {
  const double share = static_cast<double>(i) / static_cast<double>(terrain.heights.size() - 1);
  return {terrain.left + (terrain.right - terrain.left) * share, terrain.base + terrain.heights[i]};
}

std::optional<double> surface_over(const HeightMap& terrain, Vec2 p) {
  if (p.x <= terrain.left || p.x >= terrain.right || p.y <= terrain.base) return {};
  const std::size_t cells = terrain.heights.size() - 1;
  const double cells_along =
      (p.x - terrain.left) / (terrain.right - terrain.left) * static_cast<double>(cells);
  const std::size_t cell = std::min(static_cast<std::size_t>(cells_along), cells - 1);
  const double low = terrain_sample(terrain, cell).y;
  const double surface =
      low + (terrain_sample(terrain, cell + 1).y - low) * (cells_along - static_cast<double>(cell));
  return p.y < surface ? std::optional(surface) : std::nullopt;
}

// The corners of a terrain, without the samples that lie on a straight stretch.
std::vector<Vec2> terrain_outline(const HeightMap& terrain) {
  // Too little to see, and more than the rounding of heights that are floats.
  constexpr double kStraightMetres = 2e-4;
  std::vector<Vec2> outline{{terrain.left, terrain.base}, terrain_sample(terrain, 0)};
  std::size_t start = 0;
  for (std::size_t end = 2; end < terrain.heights.size(); ++end) {
    for (std::size_t i = start + 1; i < end; ++i) {
      const Vec2 sample = terrain_sample(terrain, i);
      if (distance_to_segment(sample, outline.back(), terrain_sample(terrain, end)) < kStraightMetres)
        continue;
      start = end - 1;
      outline.push_back(terrain_sample(terrain, start));
      break;
    }
  }
  outline.push_back(terrain_sample(terrain, terrain.heights.size() - 1));
  outline.push_back({terrain.right, terrain.base});
  return outline;
}

}  // namespace

bool overlaps(const ShapeDef& shape, const Rect& area) {
  const ShapeDef other{.centre = (area.min + area.max) / 2, .half_size = area.size() / 2};
  const auto corner_within = [](const ShapeDef& a, const ShapeDef& b) {
    return std::ranges::any_of(corners_of(a), [&](Vec2 p) { return separation(b, p, a.radius).gap <= 0; });
  };
  if (corner_within(shape, other) || corner_within(other, shape)) return true;
  // With no corner inside, they overlap only if they cross, and then so do their diagonals.
  const std::vector<Vec2> corners = corners_of(shape);
  return crosses(corners.front(), corners.back(), area.min, area.max) ||
         crosses(corners.front(), corners.back(), {area.min.x, area.max.y}, {area.max.x, area.min.y});
}

Rect box_of(const ShapeDef& shape) {
  const Vec2 slant{std::abs(shape.axis.x), std::abs(shape.axis.y)};
  const Vec2 half{dot(slant, shape.half_size), slant.y * shape.half_size.x + slant.x * shape.half_size.y};
  return grown({shape.centre - half, shape.centre + half}, shape.radius);
}

std::vector<Vec2> corners_of(const ShapeDef& shape) {
  std::vector<Vec2> corners;
  for (const double x : {-shape.half_size.x, shape.half_size.x}) {
    for (const double y : {-shape.half_size.y, shape.half_size.y}) {
      corners.push_back(shape.centre + shape.axis * x + perpendicular(shape.axis) * y);
      if (y == 0) break;
    }
    if (x == 0) break;
  }
  return corners;
}

void Solids::set_bounds(const Rect& bounds, double friction, std::optional<double> static_friction) {
  // Each side is a box so large that nothing gets round it or through it.
  constexpr double kHalf = 16384;
  bounds_ = bounds;
  std::uint64_t key = 0;
  const auto side = [&](Vec2 centre) {
    return SolidPiece{{centre, {kHalf, kHalf}, {1, 0}, 0, friction, static_friction}, ++key};
  };
  sides_ = {side({bounds.min.x - kHalf, 0}), side({bounds.max.x + kHalf, 0}), side({0, bounds.min.y - kHalf}),
            side({0, bounds.max.y + kHalf})};
}

void Solids::set(ObjectId id, const HeightMap& terrain) {
  Solid solid{{}, kNowhere};
  const std::vector<Vec2> outline = terrain_outline(terrain);
  Vec2 previous = outline.back();
  for (const Vec2 corner : outline) {
    if (corner != previous)
      solid.shapes.emplace_back(ShapeDef::segment(previous, corner, 0, terrain.friction)).layers =
          terrain.layers;
    solid.box = joined(solid.box, {corner, corner});
    previous = corner;
  }
  solids_[id] = std::move(solid);
  terrains_[id] = terrain;
  index_stale_ = true;
}

void Solids::remove(ObjectId id) {
  index_stale_ |= solids_.erase(id) > 0;
  movers_stale_ |= moving_.erase(id) > 0;
  terrains_.erase(id);
}

std::optional<Rect> Solids::box(ObjectId id) const {
  const auto found = solids_.find(id);
  return found == solids_.end() ? std::nullopt : std::optional(found->second.box);
}

std::vector<ObjectId> Solids::overlapping(const Rect& area) const {
  std::vector<ObjectId> ids;
  for (const auto& [id, solid] : solids_) {
    if (!overlap(solid.box, area)) continue;
    const auto terrain = terrains_.find(id);
    if ((terrain != terrains_.end() && surface_over(terrain->second, area.min)) ||
        std::ranges::any_of(solid.shapes, [&](const ShapeDef& shape) { return overlaps(shape, area); })) {
      ids.push_back(id);
    }
  }
  return ids;
}

void Solids::index() {
  if (movers_stale_) index_movers();
  if (!index_stale_) return;
  index_stale_ = false;
  indexed_.clear();
  for (const auto& [id, solid] : solids_) {
    if (moving_.contains(id)) continue;
    Random keys(id);
    for (const ShapeDef& shape : solid.shapes) indexed_.push_back({shape, keys.next(), id});
  }
  std::vector<Rect> boxes(indexed_.size());
  std::ranges::transform(indexed_, boxes.begin(), box_of);
  tree_.build(boxes);
}

bool Solids::is_exposed(const SolidPiece& piece, Vec2 corner, TickMeter& meter) const {
  // Steps of less than this count as flush.
  constexpr double kFlushMetres = 2e-4;
  if (piece.radius > 0 || piece.half_size.y == 0 || piece.mover != SolidPiece::kStill) return true;
  // It is hidden if either of its two faces goes on past it in another piece.
  const Vec2 local = unrotated(corner - piece.centre, piece.axis);
  const Vec2 way =
      rotated(Vec2{std::copysign(kFlushMetres, local.x), -std::copysign(kFlushMetres, local.y)}, piece.axis);
  bool exposed = true;
  meter.spend(
      Load::solids, near_while(around(corner, 2 * kFlushMetres), [&](const SolidPiece& other) {
        if (other.mover != SolidPiece::kStill || (other.id != 0 && (piece.layers & ~other.layers) != 0))
          return true;
        return exposed =
                   separation(other, corner + way, 0).gap > 0 && separation(other, corner - way, 0).gap > 0;
      }));
  return exposed;
}

std::optional<double> Solids::ground_over(Vec2 p, Layers layers) const {
  for (const auto& [id, terrain] : terrains_) {
    if ((terrain.layers & layers) == 0) continue;
    if (const auto surface = surface_over(terrain, p)) return surface;
  }
  return {};
}

bool Solids::terrain_near(const Rect& area) const {
  return std::ranges::any_of(terrains_, [&](const auto& entry) { return overlap(*box(entry.first), area); });
}

Vec2 Solids::slide(Vec2 from, Vec2 to, double radius, Layers layers, TickMeter* meter) const {
  // A move that is deflected this often is wedged in a corner, and ends there.
  constexpr int kMostDeflections = 4;
  for (int turn = 0; turn < kMostDeflections; ++turn) {
    const Vec2 step = to - from;
    double share = 1;
    Vec2 normal;
    const std::size_t work = near(grown(spanning(from, to), radius), [&](const SolidPiece& shape) {
      if (!shape.meets(layers)) return;
      const Separation<double> plane = sweep_disc(shape, from, radius, step);
      const double approach = -dot(plane.normal, step);
      const double gap = std::max(plane.gap, 0.0);
      if (approach < gap + 1e-9 || gap >= share * approach) return;
      share = gap / approach;
      normal = plane.normal;
    });
    // A sweep measures a shape more than once.
    if (meter != nullptr) meter->spend(Load::solids, 2 * work);
    if (share == 1) return to;
    from += step * share;
    to -= normal * dot(normal, to - from);
  }
  return from;
}

}  // namespace weft::physics
