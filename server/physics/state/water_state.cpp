#include "physics/state/water_state.hpp"

namespace weft::physics {

void WaterState::measure() {
  // A particle bears on what is this many spacings away, or nearer.
  constexpr double kReach = 2.5;
  box = kNowhere;
  count = 0;
  for (const auto& [id, liquid] : liquids) {
    if (liquid.particles.empty()) continue;
    Rect own = kNowhere;
    for (const WaterParticle& particle : liquid.particles)
      own = joined(own, {particle.position, particle.position});
    box = joined(box, grown(own, kReach * liquid.definition.spacing));
    count += liquid.particles.size();
  }
  ++revision;
}

void WaterState::fall_asleep() {
  for (auto& [id, liquid] : liquids) {
    for (WaterParticle& particle : liquid.particles) particle.velocity = {};
  }
  asleep = true;
  ++revision;
}

double WaterState::coarsest_spacing() const {
  double spacing = 0;
  for (const auto& [id, liquid] : liquids) spacing = std::max(spacing, liquid.definition.spacing);
  return spacing;
}

}  // namespace weft::physics
