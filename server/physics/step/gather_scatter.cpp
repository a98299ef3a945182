#include "physics/step/gather_scatter.hpp"

#include <atomic>

#include "core/limits/bodies.hpp"
#include "core/parallel_collect.hpp"
#include "physics/state/cloth_layout.hpp"
#include "physics/state/rest_offsets.hpp"
#include "physics/step/point_copying.hpp"

namespace weft::physics {
namespace {

// What a thread takes at a time. Where the bodies make one block, threads share the points of each instead.
constexpr std::size_t kCopiedBodies = 128;
constexpr std::uint32_t kCopiedPoints = 2048;

// A body's points as runs. A cloth has two in each row, and other bodies are cut into rows here.
class PointRows {
 public:
  explicit PointRows(const ActiveBody& active)
      : active_(active), count_(static_cast<std::uint32_t>(active.body->points.size())) {
    if (const auto* cloth = active.body->as<ClothDef>()) layout_.emplace(*active.body, *cloth);
    columns_ = layout_ ? layout_->columns : kCopiedPoints;
  }

  std::size_t count() const { return block_count(count_, columns_); }
  std::size_t per_block() const { return block_count(kCopiedPoints, columns_); }

  template <class Visit>
  void for_each_run(Block rows, const Visit& visit) const {
    for (auto row = static_cast<std::uint32_t>(rows.begin); row < rows.end; ++row) {
      const std::uint32_t first = row * columns_;
      Point* points = &active_.body->points[first];
      if (!layout_) {
        visit({points, 1, std::min(columns_, count_ - first), active_.first_slot + first});
        continue;
      }
      const std::uint32_t evens = (columns_ + 1) / 2;
      const Point* next_row = first + columns_ < count_ ? points + columns_ : points;
      visit({points, 2, evens, active_.first_slot + layout_->offset(row, 0), next_row});
      visit({points + 1, 2, columns_ / 2, active_.first_slot + layout_->offset(row, 1), next_row + evens});
    }
  }

 private:
  const ActiveBody& active_;
  std::uint32_t count_;
  std::uint32_t columns_;
  std::optional<ClothLayout> layout_;
};

void gather_body(SolverData& data, ActiveBody& active, Vec2f external) {
  Points& points = data.points;
  const Body& body = *active.body;
  active.supported = active.has_pins || active.grabbed;
  active.near_solid = active.near_edge = false;
  active.asleep = body.asleep;
  active.angle = body.angle;
  const kernels::Copying copying{data.substep_seconds, active.material.fixed, external};
  if (active.is_compact()) {
    kernels::gather_point(body.points[0], points, active.first_slot, copying);
  } else {
    active.corners.clear();
    for (const Wrap& wrap : body.wraps) active.corners.push_back({wrap});
    const PointRows rows(active);
    parallel_for(rows.count(), rows.per_block(), [&](Block block) {
      rows.for_each_run(block,
                        [&](const kernels::PointRun& run) { kernels::gather_run(run, points, copying); });
    });
  }
  points.turned[active.first_slot] = 0;
  const bool turns = points.inverse_inertia[active.first_slot] > 0 || active.material.fixed;
  points.spin[active.first_slot] = turns ? body.spin * static_cast<float>(data.substep_seconds) : 0;
  points.axis.set(active.first_slot, narrow(body.axis));
}

bool may_hit_solid(const ActiveBody& active, Vec2 shift) { return active.near_solid && shift != Vec2{}; }

kernels::PointExtremes scatter_points(const SolverData& data, const ActiveBody& active, Vec2 shift) {
  const kernels::Copying copying{
      data.substep_seconds, active.material.fixed, {}, shift, data.parameters().bounds};
  std::vector<Point>& points = active.body->points;
  kernels::PointExtremes all;
  if (may_hit_solid(active, shift)) {
    const auto slide = [&](Vec2 from) {
      return data.model->solids.slide(from, from + shift, active.material.radius, active.material.layers,
                                      data.meter);
    };
    for (std::size_t i = 0; i < points.size(); ++i)
      all.add(
          kernels::scatter_point(points[i], data.points, data.slots[active.first_point + i], copying, slide));
    return all;
  }
  if (active.is_compact())
    return kernels::scatter_point(points[0], data.points, active.first_slot, copying,
                                  [&](Vec2 from) { return from + shift; });
  const PointRows rows(active);
  const auto scatter_rows = [&](Block block) {
    kernels::PointExtremes some;
    rows.for_each_run(
        block, [&](const kernels::PointRun& run) { kernels::scatter_run(run, data.points, copying, some); });
    return some;
  };
  if (rows.count() <= rows.per_block()) return scatter_rows({.end = rows.count()});
  std::vector<kernels::PointExtremes> blocks(block_count(rows.count(), rows.per_block()));
  parallel_for(rows.count(), rows.per_block(),
               [&](Block block) { blocks[block.index] = scatter_rows(block); });
  for (const kernels::PointExtremes& some : blocks) all.add(some);
  return all;
}

// Gives the furthest that a point moved.
double scatter_body(const SolverData& data, ActiveBody& active, Vec2 shift) {
  constexpr auto kFastestSpin = static_cast<float>(limits::kMaxSpin);
  const Points& points = data.points;
  Body& body = *active.body;
  const kernels::PointExtremes extremes = scatter_points(data, active, shift);
  double furthest = std::sqrt(extremes.move_squared);
  if (const float turn = points.turned[active.first_slot]; turn != 0) {
    // One that is fixed keeps time exactly.
    const double radians = active.material.fixed ? body.spin * kTickSeconds : turn;
    body.angle += radians;
    body.axis = turned(body.axis, radians);
    furthest += std::abs(radians) * active.extent;
  }
  const float spin = points.spin[active.first_slot] * static_cast<float>(1 / data.substep_seconds);
  if (!active.material.fixed) body.spin = std::clamp(spin, -kFastestSpin, kFastestSpin) + 0.0F;
  std::swap(body.contact_loads, active.contact_loads);
  if (active.is_compact()) {
    body.measure();
    return furthest;
  }
  body.measure(extremes.box, extremes.speed_squared);
  prune_rest_offsets(body);
  body.wraps.clear();
  for (const Corner& corner : active.corners) {
    if (corner.is_wrapped()) body.wraps.push_back(corner.wrap);
  }
  return furthest;
}

}  // namespace

void gather(SolverData& data) {
  Points& points = data.points;
  const Vec2f external =
      narrow(uniform_acceleration(data.parameters()) * (data.substep_seconds * data.substep_seconds));
  std::atomic<bool> any_interpenetration = false;
  data.last_loads.resize(data.bodies.size());
  parallel_for(data.bodies.size(), kCopiedBodies, [&](Block block) {
    for (std::size_t owner = block.begin; owner < block.end; ++owner) {
      data.prefetch_after(owner, false);
      ActiveBody& active = data.bodies[owner];
      data.last_loads[owner] = active.body->contact_loads;
      if (!active.body->interpenetrations.empty()) any_interpenetration = true;
      gather_body(data, active, external);
    }
  });
  data.any_interpenetration = any_interpenetration;
  // A rigid body hangs from where it is held.
  for (const Slot i : data.grabbed_slots) {
    if (points.inverse_inertia[i] == 0) points.external.set(i, {});
  }
  for (const SolidPiece& mover : data.model->solids.movers()) {
    const Slot i = data.slot(mover);
    points.put(i, mover.centre);
    points.axis.set(i, narrow(mover.axis));
    points.step.set(i, narrow(mover.velocity * data.substep_seconds));
    points.spin[i] = static_cast<float>(mover.spin * data.substep_seconds);
    points.turned[i] = 0;
    points.lever[i] = static_cast<float>(length(mover.half_size));
  }
  start_islands(data);
}

void scatter(SolverData& data, std::span<BodyOutcome> outcomes) {
  // Symplectic Euler adds each substep's whole gain of speed to its move, where a true parabola has half.
  // What flies freely is put back on the parabola.
  const Vec2 overshoot = uniform_acceleration(data.parameters()) * (data.substep_seconds * kTickSeconds / 2);
  const auto shift_of = [&](std::size_t i) {
    return outcomes[i].supported ? Vec2{} : -overshoot - outcomes[i].overshoot;
  };
  const auto scatter_owner = [&](std::size_t i) {
    outcomes[i].moved = scatter_body(data, data.bodies[i], shift_of(i));
  };
  // Only this thread may tell the meter of a search among the solids.
  std::vector<std::size_t> near_solids;
  parallel_collect(outcomes.size(), kCopiedBodies, near_solids,
                   [&](Block block, std::vector<std::size_t>& left) {
                     for (std::size_t i = block.begin; i < block.end; ++i) {
                       data.prefetch_after(i, true);
                       if (!outcomes[i].awake) continue;
                       if (may_hit_solid(data.bodies[i], shift_of(i))) {
                         left.push_back(i);
                       } else {
                         scatter_owner(i);
                       }
                     }
                   });
  std::ranges::for_each(near_solids, scatter_owner);
}

}  // namespace weft::physics
