#include "world/kinds/tap.hpp"

#include "physics/queries.hpp"
#include "physics/water.hpp"
#include "world/kinds/points.hpp"

namespace weft::world {

Tap::State::State(const LiveObject& live) {
  constexpr std::array kNames{"running", "blocked", "at_limit"};
  const auto state = static_cast<std::size_t>(physics::tap_state(live.engine, live.id));
  status = physics::tap_rate(live.engine, live.id) == 0 ? "off" : kNames.at(state);
}

void Tap::complete(const physics::Engine& /*engine*/) const {
  if (length(velocity) <= limits::kMaxTapSpeed) return;
  refuse(ErrorCode::invalid_params, "velocity is {:.6g} m/s; it must be at most {}", length(velocity),
         limits::kMaxTapSpeed);
}

void Tap::check_placement(const Rect& bounds) const { check_inside("at", at, bounds); }

void Tap::check_change(const Tap& before, const Rect& bounds) const {
  if (at != before.at) check_placement(bounds);
}

bool Tap::overlaps(const LiveObject& /*live*/, const Rect& area) const {
  constexpr double kSpoutMetres = 0.1;
  return distance(area.clamp(at), at) <= kSpoutMetres;
}

void Tap::describe(Packer& out, const Appearance& /*appearance*/) const {
  out.vec2(at);
  out.vec2(velocity);
  out.f64(rate);
}

Readings Tap::readings(const LiveObject& live, const ReadingTime& /*when*/) {
  return {static_cast<double>(physics::tap_state(live.engine, live.id)), 0, 0, 0};
}

}  // namespace weft::world
