#include "world/particles/formula_particle.hpp"

#include <algorithm>
#include <cmath>

#include "core/archive.hpp"
#include "core/limits/particles.hpp"
#include "world/particles/force_law.hpp"
#include "world/particles/ticks.hpp"

namespace weft::world {
namespace {

static_assert(limits::kMaxEvents <= 32, "each event has a bit of FormulaParticle::triggered_");

bool within_reach(const Vec3& vector) {
  return std::ranges::all_of(vector, [](double part) { return limits::kParticleReach.contains(part); });
}
bool within_reach(const Motion& motion) {
  return within_reach(motion.position) && within_reach(motion.velocity);
}

double squared_speed(const Motion& motion) {
  const Vec3& v = motion.velocity;
  return v[0] * v[0] + v[1] * v[1] + v[2] * v[2];
}

// In the order of Condition::Variable.
using Readings = std::array<double, 8>;

Readings readings(double time, const Motion& motion) {
  const auto& [p, v] = motion;
  return {time, p[0], p[1], p[2], v[0], v[1], v[2], std::sqrt(squared_speed(motion))};
}

bool holds(const Condition& condition, const Readings& before, const Readings& after) {
  const double was = before[static_cast<std::size_t>(condition.variable)];
  const double now = after[static_cast<std::size_t>(condition.variable)];
  const double value = condition.value;
  switch (condition.comparison) {
    case Condition::Comparison::equal:
      return now == value || (was < value && value < now) || (now < value && value < was);
    case Condition::Comparison::unequal:
      return now != value;
    case Condition::Comparison::less:
      return now < value;
    case Condition::Comparison::at_most:
      return now <= value;
    case Condition::Comparison::greater:
      return now > value;
    case Condition::Comparison::at_least:
      return now >= value;
  }
  return false;
}

bool fires(const Trigger& trigger, const Readings& before, const Readings& after) {
  if (!trigger.enabled || trigger.conditions.empty()) return false;
  const auto met = [&](const Condition& condition) { return holds(condition, before, after); };
  return trigger.logic == Trigger::Logic::all ? std::ranges::all_of(trigger.conditions, met)
                                              : std::ranges::any_of(trigger.conditions, met);
}

Fired outcome(const Trigger& trigger) {
  Fired fired{.name = trigger.name};
  for (const Action& action : trigger.actions) {
    if (action.type == Action::Type::pause) fired.pauses = true;
    if (action.type == Action::Type::change_color) fired.color = action.payload;
  }
  return fired;
}

}  // namespace

Trail::Trail() : ring_(limits::kTrailPoints) {}

void Trail::save(Writer& out) const {
  std::vector<double> parts;
  parts.reserve(3 * size());
  for (std::size_t index = 0; index < size(); ++index) {
    parts.insert(parts.end(), (*this)[index].begin(), (*this)[index].end());
  }
  out(appended_, parts);
}

void Trail::load(Reader& in) {
  in(appended_);
  const auto parts = in.get<std::vector<double>>();
  Reader::require(parts.size() == 3 * size(), "a trail has the wrong length");
  appended_ -= size();
  for (std::size_t at = 0; at < parts.size(); at += 3) {
    const Vec3 point{parts[at], parts[at + 1], parts[at + 2]};
    Reader::require(within_reach(point), "a trail is out of range");
    append(point);
  }
}

FormulaParticle::FormulaParticle(ObjectId id, const Particle& definition)
    : id_(id),
      definition_(std::make_shared<const Particle>(definition)),
      law_(std::make_shared<const ForceLaw>(definition)),
      motion_{definition.p0_fis, definition.v0_fis} {}

void FormulaParticle::change(const Particle& definition) {
  FormulaParticle next(id_, definition);
  if (definition.p0_fis == definition_->p0_fis && definition.v0_fis == definition_->v0_fis) {
    next.motion_ = motion_;
    next.time_ = time_;
    next.checked_time_ = checked_time_;
    next.trail_ = std::move(trail_);
    for (std::size_t old = 0; old < definition_->events.size(); ++old) {
      for (std::size_t index = 0; triggered(old) && index < definition.events.size(); ++index) {
        if (definition.events[index] == definition_->events[old]) next.triggered_ |= 1U << index;
      }
    }
  }
  *this = std::move(next);
}

void FormulaParticle::step(const Settings& settings, std::vector<Event>& events) {
  if (!failure_.empty()) return;
  const Motion before = motion_;
  const Motion after = definition_->massless ? coast(motion_, settings) : pushed(settings);
  if (failure_.empty() && !within_reach(after)) {
    failure_ = fmt::format("its position or velocity grew past {:g} at t = {:.6g}",
                           limits::kParticleReach.max, time_);
  }
  if (!failure_.empty()) {
    motion_.velocity = {};
    events.push_back({id_, FormulaFailed{failure_}});
    return;
  }

  motion_ = after;
  trail_.append(motion_.position);
  check_events(before, events);
  checked_time_ = time_;
  time_ += settings.particle_dt;
}

Motion FormulaParticle::pushed(const Settings& settings) {
  Random random = chance(settings.seed, id_, trail_.appended());
  const std::string* culprit = nullptr;
  const auto acceleration = [&](double time, const Motion& motion) {
    Vec3 total = law_->sum(time, motion, random, culprit);
    for (std::size_t axis = 0; axis < 3; ++axis)
      total[axis] = total[axis] / definition_->mass + definition_->a0_fis[axis];
    total[up_index(settings)] -= settings.acting_gravity();
    return total;
  };
  // Passed by reference, it fits inside the std::function, which then allocates nothing.
  const Motion after = integrate(motion_, time_, std::cref(acceleration), settings);
  if (culprit != nullptr) failure_ = fmt::format("{} is not finite at t = {:.6g}", *culprit, time_);
  return after;
}

void FormulaParticle::check_events(const Motion& before, std::vector<Event>& events) {
  const std::vector<Trigger>& triggers = definition_->events;
  if (triggers.empty()) return;
  const Readings was = readings(checked_time_, before);
  const Readings now = readings(time_, motion_);
  for (std::size_t index = 0; index < triggers.size(); ++index) {
    if (triggered(index) || !fires(triggers[index], was, now)) continue;
    triggered_ |= 1U << index;
    events.push_back({id_, outcome(triggers[index])});
  }
}

physics::Energy FormulaParticle::energy(const Settings& settings) const {
  if (definition_->massless) return {};
  return {definition_->mass * squared_speed(motion_) / 2,
          definition_->mass * settings.acting_gravity() * motion_.position[up_index(settings)]};
}

void FormulaParticle::save(Writer& out) const {
  out(motion_, time_, checked_time_, triggered_, trail_, failure_);
}

void FormulaParticle::load(Reader& in) {
  in(motion_, time_, checked_time_, triggered_, trail_, failure_);
  Reader::require(within_reach(motion_) && time_ >= 0 && failure_.size() <= limits::kMaxLabelBytes,
                  "a particle is out of range");
}

}  // namespace weft::world
