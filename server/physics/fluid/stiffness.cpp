#include "physics/fluid/stiffness.hpp"

namespace weft::physics {
namespace {

constexpr double kMostCompression = 0.027;
constexpr double kLeastStrain = 0.017;

void set_steps(WaterState& water, double steps) {
  water.steps =
      static_cast<float>(std::clamp<double>(steps, WaterState::kLeastSteps, WaterState::kMostSteps));
}

}  // namespace

int steps_of(const WaterState& water) {
  // The steps of its sound bear an impact at this share of that speed.
  constexpr double kBearableMach = 0.3;
  const double crossing = water.top_speed * kTickSeconds / (kSoundSpeed * water.finest_spacing);
  const double steps = water.steps + std::max(crossing - kBearableMach * water.steps, 0.0);
  return static_cast<int>(std::ceil(std::min(steps, 2.0 * WaterState::kMostSteps)));
}

void stiffen_for(Model& model, const WaterDef& added, std::span<const WaterParticle> particles) {
  WaterDef least = added;
  for (const auto& [id, liquid] : model.water.liquids) {
    if (liquid.particles.empty()) continue;
    least.spacing = std::min(least.spacing, liquid.definition.spacing);
    least.density = std::min(least.density, liquid.definition.density);
  }
  const auto [low, high] =
      std::ranges::minmax(particles, {}, [](const WaterParticle& each) { return each.position.y; });
  const double pressure =
      added.density * std::abs(model.parameters.gravity) * (high.position.y - low.position.y) / 2;
  const double sound = std::sqrt(pressure / (least.density * kMostCompression * (1 - kRelaxingShare)));
  set_steps(model.water,
            std::max<double>(model.water.steps, sound * kTickSeconds / (kSoundSpeed * least.spacing)));
}

void adapt_stiffness(WaterState& water, double strain) {
  constexpr double kRise = 1.005;
  constexpr double kFall = 0.9995;
  if (strain > kMostCompression) set_steps(water, water.steps * kRise);
  if (strain < kLeastStrain) set_steps(water, water.steps * kFall);
}

}  // namespace weft::physics
