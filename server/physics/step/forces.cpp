#include "physics/step/forces.hpp"

#include <numbers>

#include "core/exact_math.hpp"
#include "core/limits/bodies.hpp"
#include "core/random.hpp"
#include "physics/measuring/ledger.hpp"

namespace weft::physics {
namespace {

// In m/s². It keeps any sum of fields and forces within what a float holds.
constexpr double kStrongestAcceleration = 1e6;
constexpr std::uint64_t kProbeWork = 10;
constexpr std::uint64_t kCallWork = 20;

bool takes_forces(const SolverData& data, Slot slot) {
  // As with gravity, a rigid body hangs from where it is held.
  return data.points.inverse_mass[slot] > 0 &&
         (data.points.inverse_inertia[slot] > 0 || !data.is_grabbed(slot));
}

Vec2f gain_of(const SolverData& data, Vec2 acceleration) {
  if (!std::isfinite(length_squared(acceleration))) return {};
  return narrow(capped(acceleration, kStrongestAcceleration) * (data.substep_seconds * data.substep_seconds));
}

// What the gust adds to a step along x. It changes slowly, so one sample lasts a tick.
class Gust {
 public:
  Gust(const SolverData& data, double time)
      : peak_(gain_of(data, {data.parameters().gust, 0}).x),
        turns_(static_cast<float>(time / kTurn - std::floor(time / kTurn))) {}

  // The sine is a Taylor series over a quarter turn, which the compiler can work out in vectors.
  float at(float height) const {
    // Adding this rounds a float to a whole number.
    constexpr float kRounder = 0x1.8p23F;
    const float turns = turns_ - height * static_cast<float>(1 / kTurn);
    const float phase = turns - ((turns + kRounder) - kRounder);
    const float x =
        std::copysign(0.25F - std::abs(0.25F - std::abs(phase)), phase) * static_cast<float>(kTurn);
    float series = 1;
    for (const float divisor : {110.0F, 72.0F, 42.0F, 20.0F, 6.0F})
      series = 1 - series * (x * x * (1 / divisor));
    return peak_ * x * series;
  }

 private:
  static constexpr double kTurn = 2 * std::numbers::pi;

  float peak_;
  float turns_;
};

void add_gust(SolverData& data, const Gust& gust) {
  Points& points = data.points;
  parallel_for(points.ranges.size(), [&](std::size_t index) {
    const SlotRange range = points.ranges[index];
    // A copy, which the stores cannot change.
    const Gust own = gust;
    for (std::size_t i = range.begin; i < range.end; ++i)
      points.external.x[i] += own.at(points.base.y[i]) * static_cast<float>(points.inverse_mass[i] > 0);
  });
  for (const Slot slot : data.grabbed_slots) {
    if (!takes_forces(data, slot)) points.external.x[slot] -= gust.at(points.base.y[slot]);
  }
}

}  // namespace

void Forces::begin_tick(SolverData& data, double time, std::span<const Acceleration> fields,
                        std::span<const Vec2f> lifts) {
  fields_ = fields;
  lifts_ = lifts;
  time_ = time;
  if (data.parameters().gust != 0) add_gust(data, Gust(data, time));
  const std::uint64_t work = choose_targets(data);
  if (targets_.empty()) return;

  const auto substeps = static_cast<std::uint64_t>(data.substeps);
  const std::uint64_t samples = std::clamp<std::uint64_t>(kTickWork / work, 1, substeps);
  stride_ = static_cast<int>((substeps + samples - 1) / samples);
  predict_steps(data, 0);
  if (2 * work <= kTickWork) predict_first_steps(data);
  sample(data, 0);
  for (Probe& probe : probes_) probe.first_step = probe.step;
  for (Target& target : targets_) {
    target.first_gain = mean_gain(data, target);
    target.first_spin_gain = target.spin_gain;
    target.first_spin = target.spin;
  }
}

// Gives the work of one sample.
std::uint64_t Forces::choose_targets(const SolverData& data) {
  // For what a body at rest gains within the tick.
  constexpr double kLeastReachMetres = 0.05;
  targets_.clear();
  attracted_.clear();
  masses_.clear();
  const std::vector<AppliedForce>& forces = data.model->forces;
  const bool attracts = data.parameters().attraction != 0;
  if (fields_.empty() && forces.empty() && !attracts) return 0;

  std::uint64_t work = 0;
  std::vector<bool> is_pushed(data.bodies.size());
  for (const AppliedForce& force : forces) {
    const std::uint32_t owner = data.owner_of(force.on.id);
    is_pushed[owner] = true;
    work += kCallWork + force.work + (force.twists ? kProbeWork * data.bodies[owner].body->points.size() : 0);
  }
  std::uint32_t probes = 0;
  for (std::uint32_t owner = 0; owner < data.bodies.size(); ++owner) {
    const Body& body = *data.bodies[owner].body;
    const Rect reach = grown(body.box, body.top_speed * kTickSeconds + kLeastReachMetres);
    data.meter->pace(kProbeWork * fields_.size());
    std::uint64_t field_work = 0;
    for (const Acceleration& field : fields_) {
      if (overlap(reach, field.area)) field_work += kCallWork + field.work;
    }
    if (attracts && Attraction::acts_on(body)) {
      attracted_.push_back(static_cast<std::uint32_t>(targets_.size()));
      masses_.push_back(Attraction::mass_of(body));
    } else if (field_work == 0 && !is_pushed[owner]) {
      continue;
    }
    targets_.push_back({.owner = owner, .first_probe = probes, .in_field = field_work > 0});
    probes += static_cast<std::uint32_t>(body.points.size());
    work += (kProbeWork + field_work) * body.points.size();
  }
  probes_.resize(probes);
  return work + Attraction::work(masses_.size());
}

int Forces::substeps_of_sample(const SolverData& data, int index) const {
  return std::min(stride_, data.substeps - index);
}

// Sampled at a substep's start, a force that turns the velocity would also add to it. So each step is carried
// on to the middle, at the rate at which it last changed.
void Forces::predict_steps(const SolverData& data, int index) {
  const float onward =
      index == 0 ? 0 : static_cast<float>(substeps_of_sample(data, index)) / static_cast<float>(2 * stride_);
  for (Target& target : targets_) {
    const ActiveBody& active = data.bodies[target.owner];
    Probe* probe = &probes_[target.first_probe];
    for (const Slot slot : data.slots_of(active)) {
      const Vec2f step = data.points.step[slot];
      probe->step = index == 0 ? step : step + (step - probe->last_step) * onward;
      probe->last_step = step;
      ++probe;
    }
    const double spin = data.points.spin[active.first_slot];
    target.spin = spin + (spin - target.last_spin) * onward;
    target.last_spin = spin;
  }
}

// The first substep has no such rate, so the midpoint method finds one. That is right only for a point which
// no link holds back.
void Forces::predict_first_steps(SolverData& data) {
  place_targets(data, 0, 0);
  evaluate(data, time_, 0);
  const float half = static_cast<float>(stride_) / 2;
  for (const Target& target : targets_) {
    const ActiveBody& active = data.bodies[target.owner];
    Probe& probe = probes_[target.first_probe];
    if (active.is_lone()) probe.step += (data.points.external[active.first_slot] + probe.gain) * half;
  }
}

void Forces::begin_substep(SolverData& data, int index) {
  if (targets_.empty()) return;
  if (index > 0 && index % stride_ == 0) {
    predict_steps(data, index);
    sample(data, index);
  }
  for (std::size_t i = 0; data.ledger != nullptr && i < exerted_.size(); ++i) {
    const auto& [slot, source, impulse, arm] = exerted_[i];
    data.ledger->add_applied(slot, source, impulse, data.points.position(slot) + arm);
  }
  const double fastest = limits::kMaxSpin * data.substep_seconds;
  for (const Target& target : targets_) {
    if (target.spin_gain == 0) continue;
    float& spin = data.points.spin[data.bodies[target.owner].first_slot];
    spin = static_cast<float>(std::clamp(spin + target.spin_gain, -fastest, fastest));
  }
}

void Forces::sample(SolverData& data, int index) {
  const double substeps = substeps_of_sample(data, index);
  const double ahead = (substeps - 1) / 2;
  place_targets(data, index, ahead);
  evaluate(data, time_ + (index + substeps / 2) * data.substep_seconds, ahead);

  const Vec2f uniform = gain_of(data, uniform_acceleration(data.parameters()));
  const Gust gust(data, time_);
  for (const Target& target : targets_) {
    const ActiveBody& active = data.bodies[target.owner];
    for (std::uint32_t i = 0; i < active.body->points.size(); ++i) {
      const Slot slot = data.slots[active.first_point + i];
      if (!takes_forces(data, slot)) continue;
      const Vec2f blown{gust.at(data.points.base.y[slot]), 0};
      data.points.external.set(slot, uniform + blown + probes_[target.first_probe + i].gain);
      if (!lifts_.empty()) data.points.external.add(slot, lifts_[target.owner]);
    }
  }
}

// A body in free flight is sampled where `end_tick` and `scatter` will have it.
void Forces::place_targets(const SolverData& data, int index, double ahead) {
  const Vec2 uniform = wide(gain_of(data, uniform_acceleration(data.parameters())));
  for (Target& target : targets_) {
    const ActiveBody& active = data.bodies[target.owner];
    const bool may_fly = stride_ == 1 && !active.supported && !active.material.fixed;
    const Vec2 own = active.body->joints.empty() ? target.first_gain : Vec2{};
    target.drift = may_fly ? (uniform + own) * (-index / 2.0) : Vec2{};
    if (data.model->forces.empty()) continue;
    const double turn = data.points.turned[active.first_slot] + target.spin * ahead;
    target.axis = active.body->points.size() == 1 ? turned(active.body->axis, turn)
                                                  : exact::direction(active.body->angle);
  }
}

Vec2 Forces::position_of(const SolverData& data, const Target& target, std::uint32_t point,
                         double ahead) const {
  const Slot slot = data.slots[data.bodies[target.owner].first_point + point];
  return data.points.position(slot) + target.drift + wide(data.points.step[slot]) * ahead;
}

void Forces::evaluate(const SolverData& data, double time, double ahead) {
  data.meter->pace(kProbeWork * probes_.size());
  for (Probe& probe : probes_) probe.gain = {};
  exerted_.clear();
  for (Target& target : targets_) {
    target.spin_gain = 0;
    if (target.in_field) add_fields(data, target, time, ahead);
  }
  for (const AppliedForce& force : data.model->forces) add_force(data, force, time, ahead);
  if (masses_.size() > 1) add_attraction(data, ahead);
}

void Forces::add_fields(const SolverData& data, const Target& target, double time, double ahead) {
  const ActiveBody& active = data.bodies[target.owner];
  const std::uint64_t body_key = Random(active.body->id).next();
  for (std::uint32_t i = 0; i < active.body->points.size(); ++i) {
    if (!takes_forces(data, data.slots[active.first_point + i])) continue;
    Probe& probe = probes_[target.first_probe + i];
    const PointSample point{time, position_of(data, target, i, ahead),
                            wide(probe.step) / data.substep_seconds, body_key + i};
    for (const Acceleration& field : fields_) {
      data.meter->pace(kCallWork);
      if (!field.area.contains(point.position)) continue;
      data.meter->pace(field.work);
      probe.gain += gain_of(data, field.at(point));
    }
  }
}

void Forces::add_force(const SolverData& data, const AppliedForce& force, double time, double ahead) {
  data.meter->pace(kCallWork + force.work);
  Target& target = *std::ranges::lower_bound(targets_, data.owner_of(force.on.id), {}, &Target::owner);
  const ActiveBody& active = data.bodies[target.owner];
  Probe& probe = probes_[target.first_probe + force.on.index];
  const Vec2 arm = rotated(active.body->local_arm(force.on.offset), target.axis);
  const Vec2 step = wide(probe.step) + perpendicular(arm) * target.spin;
  const Wrench wrench =
      force.at({time, position_of(data, target, force.on.index, ahead) + arm, step / data.substep_seconds});
  const Vec2 newtons = force.local ? rotated(wrench.force, target.axis) : wrench.force;
  if (const Slot slot = data.slots[active.first_point + force.on.index]; takes_forces(data, slot)) {
    const double mass = active.body->point_mass(force.on.index);
    const Vec2f gain = gain_of(data, newtons / mass);
    probe.gain += gain;
    exerted_.push_back({slot, force.source, wide(gain) * mass, arm});
  }
  if (const double torque = wrench.torque + cross(arm, newtons); torque != 0)
    add_torque(data, target, torque);
}

// A body of many points gets it as forces round its centre of mass, which add up to none.
void Forces::add_torque(const SolverData& data, Target& target, double torque) {
  const ActiveBody& active = data.bodies[target.owner];
  const std::span<const Slot> slots = data.slots_of(active);
  if (slots.size() == 1) {
    target.spin_gain +=
        torque * data.points.inverse_inertia[slots[0]] * (data.substep_seconds * data.substep_seconds);
    return;
  }
  data.meter->pace(kProbeWork * slots.size());
  // From the first point, so that a body far from the origin loses no digits.
  const auto place = [&](Slot slot) { return wide(data.points.span(slots[0], slot)); };
  Vec2 sum;
  double squares = 0;
  double weights = 0;
  int count = 0;
  for (const Slot slot : slots) {
    if (!takes_forces(data, slot)) continue;
    const double weight = active.body->weight(data.point_indices[slot]);
    sum += place(slot) * weight;
    squares += length_squared(place(slot)) * weight;
    weights += weight;
    ++count;
  }
  if (count < 2) return;
  const Vec2 centre = sum / weights;
  const double inertia = active.body->point_mass() * (squares - weights * length_squared(centre));
  if (inertia <= 0) return;
  for (std::size_t i = 0; i < slots.size(); ++i) {
    if (!takes_forces(data, slots[i])) continue;
    probes_[target.first_probe + i].gain +=
        gain_of(data, perpendicular(place(slots[i]) - centre) * (torque / inertia));
  }
}

void Forces::add_attraction(const SolverData& data, double ahead) {
  for (std::size_t i = 0; i < masses_.size(); ++i)
    masses_[i].at = position_of(data, targets_[attracted_[i]], 0, ahead);
  const std::span<const Attraction::Pull> pulls = attraction_.solve(masses_, data.meter);
  for (std::size_t i = 0; i < masses_.size(); ++i) {
    const Target& target = targets_[attracted_[i]];
    if (!takes_forces(data, data.bodies[target.owner].first_slot)) continue;
    probes_[target.first_probe].gain += gain_of(data, pulls[i].acceleration * data.parameters().attraction);
  }
}

Vec2 Forces::mean_gain(const SolverData& data, const Target& target) const {
  const std::size_t count = data.bodies[target.owner].body->points.size();
  Vec2 sum;
  for (const Probe& probe : std::span(probes_).subspan(target.first_probe, count)) sum += wide(probe.gain);
  return sum / static_cast<double>(count);
}

void Forces::end_tick(SolverData& data, std::span<BodyOutcome> outcomes) {
  const auto flies = [&](const Target& target) { return !outcomes[target.owner].supported; };
  if (std::ranges::none_of(targets_, flies)) return;

  // Only the positions differ from the first sample's: time and velocity were right to second order already.
  if (stride_ == 1) {
    for (Probe& probe : probes_) probe.step = probe.first_step;
    for (Target& target : targets_) target.spin = target.first_spin;
    place_targets(data, data.substeps, 0);
    evaluate(data, time_ + data.substep_seconds / 2, 0);
  }

  struct Island {
    std::uint32_t bodies = 0;
    double mass = 0;
    // Of the gains, each times its mass.
    Vec2 first;
    Vec2 last;
  };
  std::vector<Island> islands(outcomes.size());
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    const ActiveBody& active = data.bodies[i];
    const auto moving =
        std::ranges::count_if(data.slots_of(active), [&](Slot slot) { return takes_forces(data, slot); });
    ++islands[outcomes[i].island].bodies;
    islands[outcomes[i].island].mass += active.body->point_mass() * static_cast<double>(moving);
  }
  const double half_tick = data.substeps / 2.0;
  for (const Target& target : targets_) {
    if (!flies(target)) continue;
    const ActiveBody& active = data.bodies[target.owner];
    Island& island = islands[outcomes[target.owner].island];
    island.first += target.first_gain * active.material.mass;
    island.last += mean_gain(data, target) * active.material.mass;
    if (stride_ > 1 || island.bodies > 1 || !active.is_lone()) continue;
    data.points.turned[active.first_slot] -= static_cast<float>(target.first_spin_gain * half_tick);
    data.points.spin[active.first_slot] +=
        static_cast<float>((target.spin_gain - target.first_spin_gain) / 2);
  }

  const Vec2 uniform = wide(gain_of(data, uniform_acceleration(data.parameters())));
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    const Island& island = islands[outcomes[i].island];
    if (island.mass == 0 || (island.first == Vec2{} && island.last == Vec2{})) continue;
    // Samples that last several substeps keep an orbit only if nothing at all is shifted.
    outcomes[i].overshoot = (stride_ > 1 ? -uniform : island.first / island.mass) * half_tick;
    if (stride_ > 1) continue;
    const Vec2f more = narrow((island.last - island.first) / (2 * island.mass));
    for (const Slot slot : data.slots_of(data.bodies[i])) {
      if (takes_forces(data, slot)) data.points.step.add(slot, more);
    }
  }
}

}  // namespace weft::physics
