#pragma once

#include <algorithm>
#include <cassert>

#include "core/limits/bodies.hpp"
#include "physics/state/model.hpp"
#include "physics/state/points.hpp"

// Copies points between the model and the solver's slots. Each takes a run: every `stride`-th point of a
// body, whose slots are consecutive.
namespace weft::physics::kernels {

struct PointRun {
  Point* points = nullptr;
  std::uint32_t stride = 1;
  std::uint32_t count = 0;
  Slot first = 0;
  // As many points in a row, to bring into the cache meanwhile.
  const Point* upcoming = points;
};

// What all points of a body have in common in a tick.
struct Copying {
  double substep_seconds = 0;
  // It keeps its velocity, though nothing can move it.
  bool is_fixed = false;
  // What gravity and wind add to a step.
  Vec2f external;
  // Is added to each position that comes back, which is then kept within the bounds.
  Vec2 shift;
  Rect bounds;
};

// Of the points that have come back and are not erased.
struct PointExtremes {
  Rect box = kNowhere;
  double move_squared = 0;
  float speed_squared = 0;

  void add(const PointExtremes& more) {
    box = joined(box, more.box);
    move_squared = std::max(move_squared, more.move_squared);
    speed_squared = std::max(speed_squared, more.speed_squared);
  }
};

inline void gather_point(const Point& point, Points& points, Slot slot, const Copying& copying) {
  const bool moves = points.inverse_mass[slot] > 0;
  points.put(slot, point.position);
  points.step.set(slot, moves || copying.is_fixed
                            ? point.velocity * static_cast<float>(copying.substep_seconds)
                            : Vec2f{});
  points.external.set(slot, moves ? copying.external : Vec2f{});
  points.load_overlap[slot] = point.load_overlap;
}

// `shifted(position)` stands in for `Copying::shift`.
template <class Shift>
PointExtremes scatter_point(Point& point, const Points& points, Slot slot, const Copying& copying,
                            const Shift& shifted) {
  point.load_overlap = points.load_overlap[slot];
  if (!copying.is_fixed) {
    const Vec2f velocity = points.step[slot] * static_cast<float>(1 / copying.substep_seconds);
    point.velocity =
        points.inverse_mass[slot] == 0 ? Vec2f{} : capped(velocity, static_cast<float>(limits::kMaxSpeed));
  }
  const Vec2 before = point.position;
  if (points.inverse_mass[slot] > 0 || point.velocity != Vec2f{})
    point.position = copying.bounds.clamp(shifted(points.position(slot)));
  assert(std::isfinite(length_squared(point.position)));
  if (point.erased) return {};
  return {{point.position, point.position},
          length_squared(point.position - before),
          length_squared(point.velocity)};
}

// These do the same for several at a time.
void gather_run(const PointRun& run, Points& points, const Copying& copying);
void scatter_run(const PointRun& run, const Points& points, const Copying& copying, PointExtremes& extremes);

}  // namespace weft::physics::kernels
