#include "physics/state/water_state.hpp"

#include "core/limits/water.hpp"

namespace weft::physics {

void WaterState::measure() {
  // A particle bears on what is this many spacings away, or nearer.
  constexpr double kReach = 2.5;
  box = kNowhere;
  count = 0;
  finest_spacing = limits::kWaterSpacing.max;
  float fastest = 0;
  for (const auto& [id, liquid] : liquids) {
    if (liquid.particles.empty()) continue;
    Rect own = kNowhere;
    for (const WaterParticle& particle : liquid.particles) {
      own = joined(own, {particle.position, particle.position});
      fastest = greater(fastest, length_squared(particle.velocity));
    }
    finest_spacing = std::min(finest_spacing, liquid.definition.spacing);
    box = joined(box, grown(own, kReach * liquid.definition.spacing));
    count += liquid.particles.size();
  }
  top_speed = std::sqrt(fastest);
  ++revision;
}

void WaterState::fall_asleep() {
  for (auto& [id, liquid] : liquids) {
    for (WaterParticle& particle : liquid.particles) particle.velocity = {};
  }
  top_speed = 0;
  trembling_ticks = 0;
  asleep = true;
  ++revision;
}

double WaterState::coarsest_spacing() const {
  double spacing = 0;
  for (const auto& [id, liquid] : liquids) spacing = std::max(spacing, liquid.definition.spacing);
  return spacing;
}

}  // namespace weft::physics
