#include "physics/step/gather_scatter.hpp"

#include <cassert>

#include "core/limits/bodies.hpp"
#include "physics/state/rest_offsets.hpp"

namespace weft::physics {
namespace {

// Gives the furthest that a point moved.
double scatter_body(const SolverData& data, const ActiveBody& active, Vec2 shift) {
  const Points& points = data.points;
  const auto per_second = static_cast<float>(1 / data.substep_seconds);
  const Rect bounds = data.parameters().bounds;
  const bool may_hit = active.near_solid && shift != Vec2{};
  double furthest = 0;
  const Slot* at = &data.slots[active.first_point];
  for (Point& point : active.body->points) {
    const Slot i = *at++;
    point.load_overlap = points.load_overlap[i];
    if (points.inverse_mass[i] == 0) {
      point.velocity = {};
      continue;
    }
    const Vec2 solved = points.position(i);
    const Vec2 position = bounds.clamp(
        may_hit ? data.model->solids.slide(solved, solved + shift, active.material.radius, data.meter)
                : solved + shift);
    assert(std::isfinite(length_squared(position)));
    furthest = std::max(furthest, length_squared(position - point.position));
    point.position = position;
    point.velocity = capped(points.step[i] * per_second, static_cast<float>(limits::kMaxSpeed));
  }
  if (const float turn = points.turned[active.first_slot]; turn != 0) {
    active.body->angle += turn;
    active.body->axis = turned(active.body->axis, turn);
  }
  active.body->spin = points.spin[active.first_slot] * per_second;
  active.body->friction_caches = active.friction_caches;
  active.body->measure();
  prune_rest_offsets(*active.body);
  return std::sqrt(furthest);
}

}  // namespace

void gather(SolverData& data) {
  Points& points = data.points;
  const auto seconds = static_cast<float>(data.substep_seconds);
  const Vec2f external =
      narrow(uniform_acceleration(data.parameters()) * (data.substep_seconds * data.substep_seconds));
  data.any_interpenetration = false;
  for (ActiveBody& active : data.bodies) {
    data.any_interpenetration |= !active.body->interpenetrations.empty();
    active.supported = active.has_pins || active.grabbed;
    active.near_solid = active.near_edge = false;
    active.friction_caches = active.body->friction_caches;
    const Slot* at = &data.slots[active.first_point];
    for (const Point& point : active.body->points) {
      const Slot i = *at++;
      const bool moves = points.inverse_mass[i] > 0;
      points.put(i, point.position);
      points.step.set(i, moves ? point.velocity * seconds : Vec2f{});
      points.external.set(i, moves ? external : Vec2f{});
      points.load_overlap[i] = point.load_overlap;
    }
    points.turned[active.first_slot] = 0;
    points.spin[active.first_slot] = active.body->spin * seconds;
    points.axis.set(active.first_slot, narrow(active.body->axis));
  }
  for (const Slot i : data.grabbed_slots) points.external.set(i, {});
  start_islands(data);
}

void scatter(const SolverData& data, std::span<BodyOutcome> outcomes) {
  // Symplectic Euler adds each substep's whole gain of speed to its move, where a true parabola has half.
  // What flies freely is put back on the parabola.
  const Vec2 overshoot = uniform_acceleration(data.parameters()) * (data.substep_seconds * kTickSeconds / 2);
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    BodyOutcome& outcome = outcomes[i];
    if (!outcome.awake) continue;
    outcome.moved =
        scatter_body(data, data.bodies[i], outcome.supported ? Vec2{} : -overshoot - outcome.overshoot);
  }
}

}  // namespace weft::physics
