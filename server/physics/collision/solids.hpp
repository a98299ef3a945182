#pragma once

#include <array>
#include <limits>
#include <map>
#include <optional>
#include <set>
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
inline Separation<double> sweep_disc(const ShapeDef& shape, Vec2 centre, double radius, Vec2 step) {
  const auto probe = [&](Vec2 offset) { return separation(shape, centre + offset, radius); };
  return first_touch(probe({}), step, probe);
}

bool overlaps(const ShapeDef& shape, const Rect& area);
Rect box_of(const ShapeDef& shape);
// The centres of its rounded corners, each once.
std::vector<Vec2> corners_of(const ShapeDef& shape);

// One convex piece of a solid.
struct SolidPiece : ShapeDef {
  static constexpr std::uint32_t kStill = std::numeric_limits<std::uint32_t>::max();

  // What it is known by in a ContactLoad.
  std::uint64_t key = 0;
  // 0 for a side of the bounds.
  ObjectId id = 0;
  // Its index among `Solids::movers`.
  std::uint32_t mover = kStill;

  bool meets(Layers others) const { return id == 0 || (layers & others) != 0; }
};

// Where a shape has got to since it was defined.
struct ShapeMotion {
  struct Place {
    Vec2 centre;
    Vec2 axis{1, 0};

    WEFT_FIELDS(centre, axis)
  };

  Place now;
  // In radians.
  double turned = 0;
  // An edit has put it where it is, and the next tick sweeps it there from here.
  std::optional<Place> sweep_from;

  WEFT_FIELDS(now, turned, sweep_from)
};

// Everything that nothing can move, as convex shapes: the bounds are four great boxes, and a terrain is its
// outline's segments.
class Solids {
 public:
  // Of measuring a point against a shape; see TickMeter.
  static constexpr std::size_t kShapeWork = 6;

  void set_bounds(const Rect& bounds, double friction, std::optional<double> static_friction);
  void set(ObjectId id, const ShapeDef& shape);
  void set(ObjectId id, const HeightMap& terrain);
  void remove(ObjectId id);
  bool is_shape(ObjectId id) const { return solids_.contains(id) && !terrains_.contains(id); }
  // Of a shape, as it is now.
  const ShapeDef& shape(ObjectId id) const { return solids_.at(id).shapes.front(); }
  Pose pose(ObjectId id) const { return {shape(id).centre, solids_.at(id).turned, shape(id).axis}; }
  // Of each shape that has left its definition or is about to sweep.
  std::map<ObjectId, ShapeMotion> motions() const;
  std::optional<ShapeMotion> motion(ObjectId id) const;
  // False if there is no such shape.
  bool set_motion(ObjectId id, const ShapeMotion& motion);
  // The furthest that this shape, or else any, has to sweep in the next tick.
  double longest_sweep(std::optional<ObjectId> id) const;
  // See Engine::end_sweeps.
  void end_sweeps(double metres);
  std::optional<Rect> box(ObjectId id) const;
  std::vector<ObjectId> overlapping(const Rect& area) const;

  // Calls `visit(id, piece)` for those of each shape and terrain near the area, as the next tick will find
  // them.
  template <class Visit>
  void before_sweeps(const Rect& area, const Visit& visit) const {
    for (const auto& [id, solid] : solids_) {
      if (!solid.sweep_from && !overlap(solid.box, area)) continue;
      for (ShapeDef piece : solid.shapes) {
        if (solid.sweep_from) std::tie(piece.centre, piece.axis) = solid.sweep_from->stored_fields();
        visit(id, piece);
      }
    }
  }
  const std::map<ObjectId, HeightMap>& terrains() const { return terrains_; }

  // The searches below see the changes above only after this.
  void index();
  // Indexes them for a tick: each mover is put at its start, has the velocity and the spin that take it to
  // its end, and is found wherever it passes.
  void begin_tick();
  std::span<SolidPiece> movers() { return movers_; }
  std::span<const Rect> mover_paths() const { return mover_paths_; }
  void end_tick();
  // Whether a corner of this piece sticks out of the solids as a whole. One on a flush seam does not.
  bool is_exposed(const SolidPiece& piece, Vec2 corner, TickMeter& meter) const;

  // Each calls `visit(shape)` for those whose box overlaps the area, and gives the work of the search. The
  // first leaves out the bounds. The last ends when `visit` returns false.
  template <class Visit>
  std::size_t shapes_near(const Rect& area, const Visit& visit) const {
    std::size_t work = 0;
    const auto take = [&](const SolidPiece& piece) {
      work += kShapeWork;
      visit(piece);
    };
    const std::size_t mover_work = mover_tree_.query(area, [&](std::uint32_t i) { take(movers_[i]); });
    const std::size_t tree_work = tree_.query(area, [&](std::uint32_t i) { take(indexed_[i]); });
    return work + mover_work + tree_work;
  }
  template <class Visit>
  std::size_t near(const Rect& area, const Visit& visit) const {
    return near_while(area, [&](const SolidPiece& shape) {
      visit(shape);
      return true;
    });
  }
  template <class Visit>
  std::size_t near_while(const Rect& area, const Visit& visit) const {
    std::size_t work = 0;
    bool goes_on = true;
    const auto take = [&](const SolidPiece& shape) {
      work += kShapeWork;
      return goes_on = visit(shape);
    };
    std::size_t tree_work = mover_tree_.query_while(area, [&](std::uint32_t i) { return take(movers_[i]); });
    if (goes_on) tree_work += tree_.query_while(area, [&](std::uint32_t i) { return take(indexed_[i]); });
    if (goes_on && area.min.x <= bounds_.min.x) take(sides_[0]);
    if (goes_on && area.max.x >= bounds_.max.x) take(sides_[1]);
    if (goes_on && area.min.y <= bounds_.min.y) take(sides_[2]);
    if (goes_on && area.max.y >= bounds_.max.y) take(sides_[3]);
    return work + tree_work;
  }

  // The height of the terrain that `p` is inside, if any.
  std::optional<double> ground_over(Vec2 p, Layers layers) const;
  bool has_terrain() const { return !terrains_.empty(); }
  bool terrain_near(const Rect& area) const;
  // Where a disc ends that slides from `from` towards `to`.
  Vec2 slide(Vec2 from, Vec2 to, double radius, Layers layers, TickMeter* meter = nullptr) const;

 private:
  struct Solid {
    std::vector<ShapeDef> shapes;
    Rect box;
    // These are of a shape: where it was defined, and as in ShapeMotion.
    ShapeMotion::Place defined;
    double turned = 0;
    std::optional<ShapeMotion::Place> sweep_from;
  };

  void note_motion(ObjectId id, const Solid& solid);
  void index_movers();

  Rect bounds_;
  std::array<SolidPiece, 4> sides_;
  std::map<ObjectId, Solid> solids_;
  std::map<ObjectId, HeightMap> terrains_;
  bool index_stale_ = false;
  std::vector<SolidPiece> indexed_;
  BoxTree tree_;
  // The shapes that move are kept apart, so that the others need not be indexed again in every tick.
  std::set<ObjectId> moving_;
  bool movers_stale_ = false;
  std::vector<SolidPiece> movers_;
  std::vector<Rect> mover_paths_;
  BoxTree mover_tree_;
};

}  // namespace weft::physics
