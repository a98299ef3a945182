#include "world/particles/joint_system.hpp"

#include <algorithm>
#include <utility>

#include "core/archive.hpp"
#include "core/limits/bodies.hpp"
#include "physics/joints.hpp"

namespace weft::world {

JointSystem::JointSystem(ObjectId id, const Joint& definition)
    : id_(id),
      type_(definition.type),
      speed_text_(definition.motor_speed),
      speed_(definition.motor_speed, "motor_speed"),
      solver_unit_(definition.solver_unit()),
      motor_max_(definition.motor_max),
      brakes_(definition.brakes()),
      keys_(definition.keys) {}

void JointSystem::change(const Joint& definition) {
  JointSystem changed(id_, definition);
  if (changed.speed_text_ == speed_text_) changed.speed_ = speed_;
  changed.coasting_ = coasting_;
  changed.mesh_ = mesh_;
  *this = std::move(changed);
}

void JointSystem::before_tick(const TickStart& tick) {
  if (type_ == JointType::gear) return mesh_gear(tick.engine);
  if (!tick.engine.joint(id_).broken) run_motor(tick);
}

std::optional<double> JointSystem::wanted_speed(const TickStart& tick) {
  const int direction = keys_ ? keys_->direction(tick.held_keys) : 1;
  if (direction == 0) return brakes_ ? std::optional(0.0) : std::nullopt;
  // The speed at the middle of the tick is its mean, to second order.
  const std::optional<double> speed = speed_.value(tick, id_, physics::find_joint(tick.engine, id_)->a, 0.5,
                                                   "and the motor is off while that is so");
  if (!speed) return std::nullopt;
  const double fastest = type_ == JointType::slider ? limits::kMaxSpeed : limits::kMaxSpin;
  return std::clamp(direction * *speed * solver_unit_, -fastest, fastest);
}

void JointSystem::run_motor(const TickStart& tick) {
  const std::optional<double> speed = wanted_speed(tick);
  if (std::exchange(coasting_, !speed) != !speed) physics::wake_joint(tick.engine, id_);
  physics::set_motor_max(tick.engine, id_, speed ? motor_max_ : 0);
  tick.engine.set_motor_speed(id_, speed.value_or(0));
}

// A new ratio counts from where the hinges are now, or they would jump to where it would have put them.
void JointSystem::mesh_gear(physics::Engine& engine) {
  const physics::Coupling& gear = physics::find_joint(engine, id_)->coupling;
  if (!mesh_) mesh_ = {gear.ratio, gear.origin};
  if (gear.ratio != mesh_->ratio)
    mesh_ = {gear.ratio, mesh_->origin + (gear.ratio - mesh_->ratio) * engine.joint(gear.hinges[1]).position};
  physics::set_gear_origin(engine, id_, mesh_->origin);
}

void JointSystem::save(Writer& out) const { out(speed_, coasting_, mesh_); }

void JointSystem::load(Reader& in) {
  in(speed_, coasting_, mesh_);
  Reader::require(!mesh_ || (Joint::kRatio.contains(mesh_->ratio) &&
                             std::abs(mesh_->origin) <= JointPose::kAngle.max * Joint::kRatio.max),
                  "a gear is out of range");
}

}  // namespace weft::world
