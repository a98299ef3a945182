#include "world/particles/force_field_system.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/archive.hpp"
#include "core/limits/particles.hpp"
#include "core/limits/world.hpp"
#include "world/particles/ticks.hpp"

namespace weft::world {
namespace {

constexpr Rect kEverywhere{{limits::kPointer.min, limits::kPointer.min},
                           {limits::kPointer.max, limits::kPointer.max}};

double tamed(double acceleration, bool& failed) {
  if (std::isfinite(acceleration)) {
    return std::clamp(acceleration, -limits::kMaxFieldAcceleration, limits::kMaxFieldAcceleration);
  }
  failed = true;
  return 0;
}

}  // namespace

ForceFieldSystem::ForceFieldSystem(ObjectId id, const ForceField& definition)
    : id_(id),
      ax_(definition.ax, "ax"),
      ay_(definition.ay, "ay"),
      area_(definition.bounds.value_or(kEverywhere)) {}

physics::Acceleration ForceFieldSystem::acceleration(double time, std::uint64_t seed) {
  time_ = time;
  tick_seed_ = chance(seed, id_, std::bit_cast<std::uint64_t>(time)).next();
  return {area_, [this](const physics::PointSample& point) { return at(point); }, ax_.cost() + ay_.cost()};
}

Vec2 ForceFieldSystem::at(const physics::PointSample& point) {
  // A point has the same draws throughout a tick, so that noise is as strong at any number of substeps.
  Random random(tick_seed_, point.key);
  const formula::Variables variables{point.time, point.position.x, point.position.y,
                                     0,          point.velocity.x, point.velocity.y};
  return {tamed(ax_(variables, random), ax_failed_), tamed(ay_(variables, random), ay_failed_)};
}

void ForceFieldSystem::report(std::vector<Event>& events) {
  if (reported_ || !(ax_failed_ || ay_failed_)) return;
  reported_ = true;
  events.push_back(
      {id_, FormulaFailed{fmt::format("{} is not finite at t = {:.6g}, and does not act where that is so",
                                      ax_failed_ ? "ax" : "ay", time_)}});
}

void ForceFieldSystem::save(Writer& out) const { out(reported_); }
void ForceFieldSystem::load(Reader& in) { in(reported_); }

}  // namespace weft::world
