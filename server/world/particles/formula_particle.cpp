#include "world/particles/formula_particle.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/archive.hpp"
#include "core/limits/particles.hpp"
#include "core/limits/world.hpp"
#include "world/particles/comparison.hpp"
#include "world/particles/force_law.hpp"
#include "world/particles/ticks.hpp"

namespace weft::world {
namespace {

static_assert(Particle::kMaxEvents <= 32, "each event has a bit of FormulaParticle::triggered_");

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
using Observed = std::array<double, 8>;

Observed observe(double time, const Motion& motion) {
  const auto& [p, v] = motion;
  return {time, p[0], p[1], p[2], v[0], v[1], v[2], std::sqrt(squared_speed(motion))};
}

bool holds(const Condition& condition, const Observed& before, const Observed& after) {
  const auto variable = static_cast<std::size_t>(condition.variable);
  return compares(condition.comparison, before[variable], after[variable], condition.value);
}

bool all_hold(const Trigger& trigger, const Observed& before, const Observed& after) {
  return std::ranges::all_of(trigger.conditions,
                             [&](const Condition& each) { return holds(each, before, after); });
}

bool fires_first(const Trigger& trigger, const Observed& before, const Observed& after) {
  if (trigger.logic == Trigger::Logic::all)
    return !trigger.conditions.empty() && all_hold(trigger, before, after);
  return std::ranges::any_of(trigger.conditions,
                             [&](const Condition& each) { return holds(each, before, after); });
}

// Conditions joined by AND turn true together, and those joined by OR each on its own.
bool fires_again(const Trigger& trigger, const Observed& before, const Observed& after) {
  return std::ranges::any_of(trigger.conditions, [&](const Condition& each) {
    if (each.trigger_mode != Condition::TriggerMode::multi) return false;
    return trigger.logic == Trigger::Logic::all
               ? all_hold(trigger, before, after) && !all_hold(trigger, before, before)
               : holds(each, before, after) && !holds(each, before, before);
  });
}

// The start of a stored particle. Its first form had no colour.
struct SavedHead {
  Vec3 position{};
  Vec3 velocity{};
  std::string event_color;

  WEFT_FIELDS(position, velocity, event_color)
};

}  // namespace

Trail::Trail() : ring_(limits::kTrailPoints) {}

void Trail::save(Writer& out) const {
  std::vector<double> parts(3 * size());
  for (std::size_t index = 0; index < size(); ++index)
    std::memcpy(&parts[3 * index], &(*this)[index], sizeof(Vec3));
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
      work_(definition.step_work(*law_)),
      motion_{definition.p0_fis, definition.v0_fis} {}

void FormulaParticle::change(const Particle& definition) {
  FormulaParticle next(id_, definition);
  if (definition.p0_fis == definition_->p0_fis && definition.v0_fis == definition_->v0_fis) {
    next.motion_ = motion_;
    next.time_ = time_;
    next.checked_time_ = checked_time_;
    next.event_color_ = std::move(event_color_);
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
  const Motion after = advanced(settings);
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

Motion FormulaParticle::advanced(const Settings& settings) {
  const Particle& particle = *definition_;
  if (particle.massless && !particle.is_driven()) return coast(motion_, settings);

  Random random = chance(settings.seed, id_, trail_.appended());
  const std::string* culprit = nullptr;
  const auto formulas = [&](double time, const Motion& motion) {
    return law_->sum(time, motion, random, culprit);
  };
  const auto acceleration = [&](double time, const Motion& motion) {
    Vec3 total = formulas(time, motion);
    for (std::size_t axis = 0; axis < 3; ++axis)
      total[axis] = total[axis] / particle.mass + particle.a0_fis[axis];
    total[up_index(settings)] -= settings.acting_gravity();
    return total;
  };

  // Passed by reference, each fits inside the std::function, which then allocates nothing.
  Motion after;
  if (!particle.massless) {
    after = integrate(motion_, time_, std::cref(acceleration), settings);
  } else if (particle.kinematic_mode == Particle::KinematicMode::position) {
    after = follow_position(motion_, time_, std::cref(formulas), law_->of_time_alone(), settings);
  } else if (particle.kinematic_mode == Particle::KinematicMode::velocity) {
    after = follow_velocity(motion_, time_, std::cref(formulas), settings);
  } else {
    after = follow_acceleration(motion_, time_, std::cref(formulas), settings);
  }
  if (culprit != nullptr && particle.non_finite != Particle::NonFinite::zero) {
    failure_ = fmt::format("{} is not finite at t = {:.6g}", *culprit, time_);
  }
  return after;
}

void FormulaParticle::check_events(const Motion& before, std::vector<Event>& events) {
  const std::vector<Trigger>& triggers = definition_->events;
  if (triggers.empty()) return;
  const Observed was = observe(checked_time_, before);
  const Observed now = observe(time_, motion_);
  for (std::size_t index = 0; index < triggers.size(); ++index) {
    const Trigger& trigger = triggers[index];
    if (!trigger.enabled || !(triggered(index) ? fires_again : fires_first)(trigger, was, now)) continue;
    triggered_ |= 1U << index;
    Fired fired{.name = trigger.name};
    for (const Action& action : trigger.actions) {
      if (action.type == Action::Type::pause) fired.pauses = true;
      if (action.type == Action::Type::change_color) event_color_ = action.payload;
    }
    events.push_back({id_, std::move(fired)});
  }
}

physics::Energy FormulaParticle::energy(const Settings& settings) const {
  if (definition_->massless) return {};
  return {definition_->mass * squared_speed(motion_) / 2,
          definition_->mass * settings.acting_gravity() * motion_.position[up_index(settings)]};
}

void FormulaParticle::save(Writer& out) const {
  out(SavedHead{motion_.position, motion_.velocity, event_color_}, time_, checked_time_, triggered_, trail_,
      failure_);
}

void FormulaParticle::load(Reader& in) {
  SavedHead head;
  in(head, time_, checked_time_, triggered_, trail_, failure_);
  motion_ = {head.position, head.velocity};
  event_color_ = std::move(head.event_color);
  Reader::require(within_reach(motion_) && time_ >= 0 && failure_.size() <= limits::kMaxLabelBytes &&
                      event_color_.size() <= limits::kMaxColorBytes,
                  "a particle is out of range");
}

}  // namespace weft::world
