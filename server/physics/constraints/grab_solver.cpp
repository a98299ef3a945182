#include "physics/constraints/grab_solver.hpp"

namespace weft::physics {
namespace {

// In m/s: enough to keep up with a pointer, and well below the engine's limit.
constexpr double kGrabSpeed = 50;
// Accelerations of all that is joined to the point, in m/s². The pull grows with the pointer's distance, like
// a spring's, so pulling further tears what a short pull only lifts.
constexpr double kGrabAccelerationPerMetre = 500;
constexpr double kLeastGrabAcceleration = 100;
constexpr double kMostGrabAcceleration = 1000;
// The least is raised by this many times gravity and wind, so that a grab lifts its load at any setting.
constexpr double kGrabWeights = 2;
// A hand damps the swing of what hangs from it at this rate a second.
constexpr double kGrabSpinDamping = 5;

// Changes the step of a place on a slot that turns.
void change_step(Points& points, const Anchor& anchor, Vec2 change) {
  const double linear = points.inverse_mass[anchor.slot];
  const double angular = points.inverse_inertia[anchor.slot];
  const Vec2 across = perpendicular(wide(points.arm(anchor)));
  // The inverse of `linear + angular * across acrossᵀ`, by the Sherman-Morrison formula.
  const Vec2 impulse =
      (change - across * (angular * dot(across, change) / (linear + angular * length_squared(across)))) /
      linear;
  points.push(anchor, narrow(impulse));
}

}  // namespace

void GrabSolver::begin_tick(SolverData& data) {
  held_.clear();
  for (auto& [id, grab] : data.model->grabs) {
    if (!data.model->point(grab.point).erased) held_.emplace_back(data.anchor(grab.point), &grab);
    if (data.model->bodies.at(grab.point.id).material.fixed)
      data.points.step.set(data.slot(grab.point), narrow(wide(grab.velocity) * data.substep_seconds));
    if (grab.history.size() == kGrabHistoryTicks) grab.history.erase(grab.history.begin());
    grab.history.push_back(grab.target);
  }
}

void GrabSolver::apply(SolverData& data, int substep) const {
  const Parameters& parameters = data.parameters();
  const double least =
      kLeastGrabAcceleration + kGrabWeights * (std::abs(parameters.gravity) + std::abs(parameters.wind));
  const double seconds = data.substep_seconds;
  Points& points = data.points;
  for (const auto& [anchor, grab] : held_) {
    const bool turns = points.inverse_inertia[anchor.slot] > 0;
    if (turns) {
      const float lost = points.spin[anchor.slot] * static_cast<float>(kGrabSpinDamping * seconds);
      points.spin[anchor.slot] -= lost;
      points.step.add(anchor.slot, perpendicular(points.arm(anchor)) * lost);
    }
    const Vec2 way = grab->target - points.position(anchor);
    const Vec2 wanted = capped(way / (data.substeps - substep), kGrabSpeed * seconds);
    const Vec2 before = wide(points.step_of(anchor));
    // Braking is free, so the point never overshoots.
    Vec2 step = capped(before, length(wanted));
    step -= way * std::min(0.0, along(step, way));
    const double strength = std::clamp(length(way) * kGrabAccelerationPerMetre, least, kMostGrabAcceleration);
    step += capped(wanted - step, strength * seconds * seconds);
    if (turns) {
      change_step(points, anchor, step - before);
    } else {
      points.step.set(anchor.slot,
                      narrow(step) - perpendicular(points.arm(anchor)) * points.spin[anchor.slot]);
    }
  }
}

void GrabSolver::end_tick(SolverData& data) const {
  for (const auto& [anchor, grab] : held_) {
    Body& body = *data.bodies[data.owners[anchor.slot]].body;
    if (body.material.fixed)
      grab->velocity = narrow(capped(wide(data.points.step[anchor.slot]) / data.substep_seconds, kGrabSpeed));
    const auto pin = std::ranges::find(body.rigid_pins, grab->point.offset, &RigidPin::offset);
    if (pin != body.rigid_pins.end()) *pin = {pin->offset, data.model->position(grab->point)};
  }
}

}  // namespace weft::physics
