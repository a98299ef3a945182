#include "physics/step/sleep.hpp"

#include <atomic>

#include "physics/state/shares.hpp"

namespace weft::physics {
namespace {

// Slower than this, in m/s, is too slow to see.
constexpr double kStillSpeed = 0.01;
// Weak forces move things slowly, so the speed is at most what they give in this time.
constexpr double kStillFallSeconds = 0.02;
// With no force at all, slow drifting is meant to go on.
constexpr double kWeightlessStillSpeed = 0.004;
// So is a small swing where nothing damps, and the coasting of a ball or a rigid body in faint moving air.
constexpr double kUndampedDivisor = 10;
// What is left of a weight that buoyancy matches, by the rounding of floats.
constexpr double kNeutralShare = 1e-6;

bool air_moves(const Parameters& parameters) {
  return parameters.air_density != 0 && parameters.air_velocity != 0;
}

// Damping does not still a flag, however little it moves.
bool flutters(const Parameters& parameters, const ActiveBody& active) {
  return air_moves(parameters) && active.body->traits().is_surface &&
         (active.has_pins || !active.body->joints.empty());
}

// Gravity, wind and buoyancy together.
double net_acceleration(const Parameters& parameters, const BodyOutcome& outcome) {
  const double share = std::abs(outcome.weight_share) < kNeutralShare ? 0 : outcome.weight_share;
  return length(Vec2{parameters.wind, parameters.gravity * share});
}

double still_speed(const Parameters& parameters, const ActiveBody& active, double acceleration) {
  const double speed =
      acceleration == 0 ? kWeightlessStillSpeed : std::min(kStillSpeed, kStillFallSeconds * acceleration);
  return parameters.damping == 1 || (air_moves(parameters) && active.is_compact()) ? speed / kUndampedDivisor
                                                                                   : speed;
}

// A small steady force moves a body too slowly to see at first, but it does not slow down as what is coming
// to rest does.
bool is_driven(Body& body, double moved) {
  constexpr std::uint8_t kDrivenTicks = 20;
  // A hundredth of a millimetre a second, and what the rounding of floats can take from a steady speed.
  constexpr double kLeastMove = 1e-5 * kTickSeconds;
  constexpr double kUnslowedShare = 0.9999;
  const bool goes_on = moved > kLeastMove && moved >= kUnslowedShare * body.last_move;
  body.last_move = static_cast<float>(moved);
  body.driven_ticks = goes_on ? std::min<std::uint8_t>(body.driven_ticks + 1, kDrivenTicks) : 0;
  return body.driven_ticks == kDrivenTicks;
}

// Tells for how many ticks it has moved slowly, within a small area, and no faster than before.
std::uint32_t follow_tremble(Body& body, double moved) {
  constexpr double kMostSpeed = 0.3;
  constexpr float kMostStrayMetres = 0.03F;
  constexpr double kMostGrowth = 1.25;
  // A point that is pinched twitches faster now and then.
  constexpr std::uint32_t kTicksLostToTwitch = 120;
  Tremble& tremble = body.tremble;
  const Vec2f place = narrow((body.box.min + body.box.max) / 2.0);
  if (moved > kMostGrowth * tremble.longest_move ||
      length_squared(place - tremble.place) > kMostStrayMetres * kMostStrayMetres) {
    tremble = {place, static_cast<float>(moved)};
  }
  if (moved > kMostSpeed * kTickSeconds) tremble.ticks -= std::min(tremble.ticks, kTicksLostToTwitch);
  return ++tremble.ticks;
}

// Tells for how many ticks the body has been still, and not driven.
std::uint8_t follow_stillness(const Parameters& parameters, const ActiveBody& active,
                              const BodyOutcome& outcome, double most_trembling_ticks) {
  Body& body = *active.body;
  const double acceleration = net_acceleration(parameters, outcome);
  const bool may_sleep = parameters.sleep && parameters.gust == 0;
  const bool may_rest = may_sleep && !active.grabbed && (outcome.supported || acceleration == 0);
  if (!may_rest) {
    body.tremble = {};
    return body.still_ticks = 0;
  }
  const bool settles = parameters.damping < 1 && !flutters(parameters, active);
  const bool still = (settles && follow_tremble(body, outcome.moved) > most_trembling_ticks) ||
                     outcome.moved < still_speed(parameters, active, acceleration) * kTickSeconds;
  body.still_ticks = still ? std::min<std::uint8_t>(body.still_ticks + 1, kTicksToSleep) : 0;
  return still && is_driven(body, outcome.moved) ? 0 : body.still_ticks;
}

void lower_atomically(std::uint8_t& least, std::uint8_t value) {
  const std::atomic_ref shared(least);
  for (std::uint8_t now = shared.load(std::memory_order_relaxed); value < now;) {
    if (shared.compare_exchange_weak(now, value, std::memory_order_relaxed)) return;
  }
}

void fall_asleep(Model& model, Body& body) {
  for (Point& point : body.points) point.velocity = {};
  body.top_speed = body.spin = body.last_move = 0;
  body.driven_ticks = 0;
  body.tremble = {};
  body.sleep = ++model.last_sleep;
  body.asleep = model.sleepers_changed = true;
  model.sleeper_index.clear();
}

}  // namespace

double trembling_ticks(const Parameters& parameters) {
  // A swing's speed falls by a factor of e in twice the time that a flight's does.
  constexpr double kDecayTimes = 7;
  constexpr double kLeastTicks = 600;
  return std::max(kDecayTimes / (1 - parameters.damping), kLeastTicks);
}

void update_sleep(const SolverData& data, std::span<const BodyOutcome> outcomes,
                  std::span<const std::uint32_t> wet) {
  const Parameters& parameters = data.parameters();
  const double most_trembling_ticks = parameters.damping < 1 ? trembling_ticks(parameters) : 0;
  // By island, the least of its bodies'.
  std::vector<std::uint8_t> still_ticks(outcomes.size(), kTicksToSleep);
  // In most ticks none wakes or falls asleep.
  std::atomic<bool> any_change = false;
  for_each_share(outcomes.size(), kLeastSharedBodies, [&](Block share) {
    bool any_asleep = false;
    for (std::size_t i = share.begin; i < share.end; ++i) {
      if (!outcomes[i].awake) continue;
      lower_atomically(still_ticks[outcomes[i].island],
                       follow_stillness(parameters, data.bodies[i], outcomes[i], most_trembling_ticks));
      any_asleep |= data.bodies[i].body->asleep;
    }
    if (any_asleep) any_change.store(true, std::memory_order_relaxed);
  });

  if (data.water_steps > 0) {
    WaterState& water = data.model->water;
    std::uint8_t least = water.still_ticks;
    for (const std::uint32_t owner : wet) least = std::min(least, still_ticks[outcomes[owner].island]);
    for (const std::uint32_t owner : wet) still_ticks[outcomes[owner].island] = least;
    if (least == kTicksToSleep) water.fall_asleep();
  }

  for_each_share(outcomes.size(), kLeastSharedBodies, [&](Block share) {
    const auto sleeps = [&](const BodyOutcome& outcome) {
      return outcome.awake && still_ticks[outcome.island] == kTicksToSleep;
    };
    if (std::ranges::any_of(outcomes.subspan(share.begin, share.end - share.begin), sleeps))
      any_change.store(true, std::memory_order_relaxed);
  });
  if (!any_change) return;
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    if (!outcomes[i].awake) continue;
    Body& body = *data.bodies[i].body;
    if (still_ticks[outcomes[i].island] == kTicksToSleep) {
      fall_asleep(*data.model, body);
    } else if (body.asleep) {
      data.model->wake(body);
    }
  }
}

}  // namespace weft::physics
