#include "physics/fluid/taps.hpp"

#include "physics/fluid/occupancy.hpp"
#include "physics/fluid/particle_hash.hpp"

namespace weft::physics {
namespace {

// A jet is its rate over its speed wide, in whole spacings. So that a slow one is no wider than this, its
// particles leave faster.
constexpr double kWidestJetMetres = 2;
// In m/s. Slower particles would be born on each other.
constexpr double kLeastJetSpeed = 0.5;
// A jet that was packed as tightly as water at rest would burst at each birth.
constexpr double kLooseness = 1.15;

struct Jet {
  Jet(const TapDef& tap, double spacing)
      : speed(std::max({length(tap.velocity), kLeastJetSpeed, tap.rate / kWidestJetMetres})),
        way(unit_or(tap.velocity, {0, -1})),
        columns(static_cast<std::uint32_t>(std::max(std::ceil(tap.rate / (speed * spacing) - 1e-6), 1.0))),
        width(kLooseness * std::max(tap.rate / speed, spacing * (columns - 0.5))) {}

  Rect box(Vec2 at) const { return around(at, width + speed * kTickSeconds); }

  double speed;
  Vec2 way;
  std::uint32_t columns;
  double width;
};

Liquid* liquid_of(WaterState& water, const TapDef& tap) {
  if (tap.rate == 0 || water.liquids.empty()) return nullptr;
  const auto named = water.liquids.find(tap.water);
  return &(named != water.liquids.end() ? named : water.liquids.begin())->second;
}

// Each particle is born as far along the jet as it has come since it was due.
TapState pour(WaterState& water, Tap& tap, Liquid& liquid, const Occupancy& occupancy, ParticleHash& others) {
  // Under water, a place this full is as empty as any. What is born there makes room by its pressure.
  constexpr double kMostFullness = 1.05;
  const TapDef& definition = tap.definition;
  const WaterDef& material = liquid.definition;
  const Jet jet(definition, material.spacing);
  const double area = material.spacing * material.spacing;
  TapState state = tap.state;
  bool any_born = false;
  for (tap.owed += definition.rate * kTickSeconds; tap.owed >= area; tap.owed -= area) {
    if (water.count >= water.capacity) {
      tap.owed = 0;
      return TapState::at_limit;
    }
    // The even columns, then the odd ones, so that a row is not born on a slant.
    const std::uint32_t turn = 2 * (tap.poured++ % jet.columns);
    const std::uint32_t column = turn < jet.columns ? turn : turn - (jet.columns - 1) / 2 * 2 - 1;
    const double late = std::min((tap.owed - area) / definition.rate, kTickSeconds);
    const Vec2 mouth =
        definition.at + perpendicular(jet.way) * (jet.width * ((column + 0.5) / jet.columns - 0.5));
    const Vec2 place = mouth + jet.way * (jet.speed * (late - kTickSeconds));
    if (!occupancy.is_clear(place, 0, material.layers) || others.fullness(place, material) > kMostFullness) {
      if (!any_born) state = TapState::blocked;
      continue;
    }
    liquid.particles.push_back({place, narrow(jet.way * jet.speed)});
    others.add(place, material);
    ++water.count;
    any_born = true;
    state = TapState::running;
  }
  return state;
}

// So that a tap which only makes up for a drain does not tell of the limit again and again.
bool is_near_limit(const WaterState& water, const TapDef& tap, const WaterDef& material) {
  const auto in_half_a_second =
      static_cast<std::size_t>(tap.rate / (material.spacing * material.spacing) / 2);
  return water.count + std::min(in_half_a_second, water.capacity / 10) >= water.capacity;
}

}  // namespace

std::vector<ObjectId> run_taps(Model& model, TickMeter& meter) {
  constexpr double kParticleWork = 300;
  WaterState& water = model.water;
  Rect area = kNowhere;
  double due = 0;
  std::vector<ObjectId> stopped;
  for (auto& [id, tap] : water.taps) {
    const Liquid* liquid = liquid_of(water, tap.definition);
    if (liquid == nullptr) {
      const bool is_stopped = tap.definition.rate > 0 && water.capacity == 0;
      if (is_stopped && tap.state != TapState::at_limit) stopped.push_back(id);
      tap = {.definition = tap.definition, .state = is_stopped ? TapState::at_limit : TapState::running};
    } else if (tap.state != TapState::at_limit || water.count < water.capacity) {
      const double spacing = liquid->definition.spacing;
      area = joined(area, Jet(tap.definition, spacing).box(tap.definition.at));
      due += tap.definition.rate * kTickSeconds / (spacing * spacing);
    }
  }
  if (area == kNowhere) return stopped;

  const std::size_t before = water.count;
  const Occupancy occupancy(model, area, &meter);
  ParticleHash others(water, area, 0, std::min(static_cast<std::size_t>(due), water.capacity));
  for (auto& [id, tap] : water.taps) {
    Liquid* liquid = liquid_of(water, tap.definition);
    if (liquid == nullptr || (tap.state == TapState::at_limit && water.count >= water.capacity)) continue;
    meter.spend(Load::water,
                static_cast<std::uint64_t>(kParticleWork * due / static_cast<double>(water.taps.size())));
    const TapState was = std::exchange(tap.state, pour(water, tap, *liquid, occupancy, others));
    if (was == TapState::at_limit && is_near_limit(water, tap.definition, liquid->definition))
      tap.state = was;
    if (tap.state == TapState::at_limit && was != tap.state) stopped.push_back(id);
  }
  if (water.count == before) return stopped;
  water.measure();
  water.wake();
  return stopped;
}

}  // namespace weft::physics
