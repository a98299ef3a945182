#pragma once

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "physics/collision/box_tree.hpp"
#include "physics/definitions.hpp"
#include "physics/geometry.hpp"
#include "physics/readings.hpp"
#include "physics/tick_meter.hpp"

namespace weft::physics {

// Of a disc from a shape.
inline Separation<double> separation(const ShapeDef& shape, Vec2 centre, double radius) {
  const Vec2 offset = centre - shape.centre;
  const Vec2 local{dot(offset, shape.axis), cross(shape.axis, offset)};
  const Vec2 past{std::abs(local.x) - shape.half_size.x, std::abs(local.y) - shape.half_size.y};
  const Vec2 out_x = local.x < 0 ? -shape.axis : shape.axis;
  const Vec2 out_y = local.y < 0 ? -perpendicular(shape.axis) : perpendicular(shape.axis);
  const double skin = shape.radius + radius;
  if (past.x > 1e-12 && past.y > 1e-12) {
    const double corner = length(past);
    return {(out_x * past.x + out_y * past.y) / corner, corner - skin};
  }
  return past.x > past.y ? Separation<double>{out_x, past.x - skin}
                         : Separation<double>{out_y, past.y - skin};
}

// The plane that stops a disc which is about to move by `step`.
inline Separation<double> sweep(const ShapeDef& shape, Vec2 centre, double radius, Vec2 step) {
  const auto probe = [&](Vec2 offset) { return separation(shape, centre + offset, radius); };
  return first_touch(probe({}), step, probe);
}

bool overlaps(const ShapeDef& shape, const Rect& area);
Rect box_of(const ShapeDef& shape);
// The centres of its rounded corners, each once.
std::vector<Vec2> corners_of(const ShapeDef& shape);

// Everything static, as convex shapes: the bounds are four great boxes, and a terrain is its outline's
// segments.
class Solids {
 public:
  // Of measuring a point against a shape; see TickMeter.
  static constexpr std::size_t kShapeWork = 6;

  void set_bounds(const Rect& bounds, double friction);
  void set(ObjectId id, const ShapeDef& shape);
  void set(ObjectId id, const HeightMap& terrain);
  void remove(ObjectId id);
  bool is_shape(ObjectId id) const { return solids_.contains(id) && !terrains_.contains(id); }
  // Of a shape, as it is now.
  const ShapeDef& shape(ObjectId id) const { return solids_.at(id).shapes.front(); }
  Pose pose(ObjectId id) const { return {shape(id).centre, 0, shape(id).axis}; }
  std::optional<Rect> box(ObjectId id) const;
  std::vector<ObjectId> overlapping(const Rect& area) const;

  // The searches below see the changes above only after this.
  void index();

  // Each calls `visit(shape)` for those whose box overlaps the area, and gives the work of the search. The
  // first leaves out the bounds. The last ends when `visit` returns false.
  template <class Visit>
  std::size_t shapes_near(const Rect& area, const Visit& visit) const {
    std::size_t work = 0;
    const std::size_t tree_work = tree_.query(area, [&](std::uint32_t i) {
      work += kShapeWork;
      visit(indexed_[i]);
    });
    return work + tree_work;
  }
  template <class Visit>
  std::size_t near(const Rect& area, const Visit& visit) const {
    return near_while(area, [&](const ShapeDef& shape) {
      visit(shape);
      return true;
    });
  }
  template <class Visit>
  std::size_t near_while(const Rect& area, const Visit& visit) const {
    std::size_t work = 0;
    bool goes_on = true;
    const auto take = [&](const ShapeDef& shape) {
      work += kShapeWork;
      return goes_on = visit(shape);
    };
    const std::size_t tree_work = tree_.query_while(area, [&](std::uint32_t i) { return take(indexed_[i]); });
    if (goes_on && area.min.x <= bounds_.min.x) take(sides_[0]);
    if (goes_on && area.max.x >= bounds_.max.x) take(sides_[1]);
    if (goes_on && area.min.y <= bounds_.min.y) take(sides_[2]);
    if (goes_on && area.max.y >= bounds_.max.y) take(sides_[3]);
    return work + tree_work;
  }

  // The height of the terrain that `p` is inside, if any.
  std::optional<double> ground_over(Vec2 p) const;
  bool terrain_near(const Rect& area) const;
  // Where a disc ends that slides from `from` towards `to`.
  Vec2 slide(Vec2 from, Vec2 to, double radius, TickMeter* meter = nullptr) const;

 private:
  struct Solid {
    std::vector<ShapeDef> shapes;
    Rect box;
  };

  Rect bounds_;
  std::array<ShapeDef, 4> sides_;
  std::map<ObjectId, Solid> solids_;
  std::map<ObjectId, HeightMap> terrains_;
  bool index_stale_ = false;
  std::vector<ShapeDef> indexed_;
  BoxTree tree_;
};

}  // namespace weft::physics
