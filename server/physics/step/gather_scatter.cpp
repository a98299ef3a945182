#include "physics/step/gather_scatter.hpp"

#include <cassert>

#include "core/limits/bodies.hpp"
#include "physics/state/rest_offsets.hpp"

namespace weft::physics {
namespace {

// Gives the furthest that a point moved.
double scatter_body(const SolverData& data, ActiveBody& active, Vec2 shift) {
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
      if (!active.material.fixed) point.velocity = {};
      if (point.velocity == Vec2f{}) continue;
    }
    const Vec2 solved = points.position(i);
    const Vec2 position =
        bounds.clamp(may_hit ? data.model->solids.slide(solved, solved + shift, active.material.radius,
                                                        active.material.layers, data.meter)
                             : solved + shift);
    assert(std::isfinite(length_squared(position)));
    furthest = std::max(furthest, length_squared(position - point.position));
    point.position = position;
    if (active.material.fixed) continue;
    point.velocity = capped(points.step[i] * per_second, static_cast<float>(limits::kMaxSpeed));
  }
  constexpr auto kFastestSpin = static_cast<float>(limits::kMaxSpin);
  Body& body = *active.body;
  furthest = std::sqrt(furthest);
  if (const float turn = points.turned[active.first_slot]; turn != 0) {
    // One that is fixed keeps time exactly.
    const double radians = active.material.fixed ? body.spin * kTickSeconds : turn;
    body.angle += radians;
    body.axis = turned(body.axis, radians);
    furthest += std::abs(radians) * active.extent;
  }
  if (!active.material.fixed)
    body.spin = std::clamp(points.spin[active.first_slot] * per_second, -kFastestSpin, kFastestSpin) + 0.0F;
  std::swap(body.contact_loads, active.contact_loads);
  body.measure();
  if (active.is_compact()) return furthest;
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
  const auto seconds = static_cast<float>(data.substep_seconds);
  const Vec2f external =
      narrow(uniform_acceleration(data.parameters()) * (data.substep_seconds * data.substep_seconds));
  data.any_interpenetration = false;
  data.last_loads.clear();
  for (ActiveBody& active : data.bodies) {
    data.prefetch_after(data.last_loads.size(), false);
    data.last_loads.emplace_back(active.body->contact_loads);
    data.any_interpenetration |= !active.body->interpenetrations.empty();
    active.supported = active.has_pins || active.grabbed;
    active.near_solid = active.near_edge = false;
    active.asleep = active.body->asleep;
    active.angle = active.body->angle;
    if (!active.is_compact()) {
      active.corners.clear();
      for (const Wrap& wrap : active.body->wraps) active.corners.push_back({wrap});
    }
    const Slot* at = &data.slots[active.first_point];
    for (const Point& point : active.body->points) {
      const Slot i = *at++;
      const bool moves = points.inverse_mass[i] > 0;
      points.put(i, point.position);
      points.step.set(i, moves || active.material.fixed ? point.velocity * seconds : Vec2f{});
      points.external.set(i, moves ? external : Vec2f{});
      points.load_overlap[i] = point.load_overlap;
    }
    points.turned[active.first_slot] = 0;
    const bool turns = points.inverse_inertia[active.first_slot] > 0 || active.material.fixed;
    points.spin[active.first_slot] = turns ? active.body->spin * seconds : 0;
    points.axis.set(active.first_slot, narrow(active.body->axis));
  }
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
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    BodyOutcome& outcome = outcomes[i];
    data.prefetch_after(i, true);
    if (!outcome.awake) continue;
    outcome.moved =
        scatter_body(data, data.bodies[i], outcome.supported ? Vec2{} : -overshoot - outcome.overshoot);
  }
}

}  // namespace weft::physics
