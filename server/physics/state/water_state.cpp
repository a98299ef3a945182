#include "physics/state/water_state.hpp"

#include "core/limits/water.hpp"
#include "core/parallel.hpp"

namespace weft::physics {
namespace {

struct WaterSpread {
  Rect box = kNowhere;
  // Of the top speed.
  float square = 0;

  void add(const WaterSpread& other) { *this = {joined(box, other.box), greater(square, other.square)}; }
};

WaterSpread spread_of(const std::vector<WaterParticle>& particles) {
  constexpr std::size_t kPerBlock = 1024;
  std::vector<WaterSpread> parts(block_count(particles.size(), kPerBlock));
  parallel_for(particles.size(), kPerBlock, [&](Block block) {
    WaterSpread part;
    for (std::size_t i = block.begin; i < block.end; ++i)
      part.add({{particles[i].position, particles[i].position}, length_squared(particles[i].velocity)});
    parts[block.index] = part;
  });
  WaterSpread all;
  for (const WaterSpread& part : parts) all.add(part);
  return all;
}

}  // namespace

void WaterState::measure() {
  // A particle bears on what is this many spacings away, or nearer.
  constexpr double kReach = 2.5;
  box = kNowhere;
  count = 0;
  finest_spacing = limits::kWaterSpacing.max;
  float fastest = 0;
  for (const auto& [id, liquid] : liquids) {
    if (liquid.particles.empty()) continue;
    const WaterSpread own = spread_of(liquid.particles);
    fastest = greater(fastest, own.square);
    finest_spacing = std::min(finest_spacing, liquid.definition.spacing);
    box = joined(box, grown(own.box, kReach * liquid.definition.spacing));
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
