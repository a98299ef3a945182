#include "physics/fluid/water_gather_scatter.hpp"

#include <cassert>
#include <numeric>

#include "core/limits/bodies.hpp"

namespace weft::physics {
namespace {

void gather_materials(const WaterState& water, ParticleArrays& particles) {
  std::optional<WaterDef> first;
  particles.mixed = false;
  for (const auto& [id, liquid] : water.liquids) {
    if (liquid.particles.empty()) continue;
    const WaterDef& own = liquid.definition;
    if (!first) first = particles.common = own;
    particles.mixed |= own != *first;
    particles.common.spacing = std::min(particles.common.spacing, own.spacing);
    particles.common.density = std::min(particles.common.density, own.density);
  }
  for (FloatArray* values : {&particles.spacing, &particles.density, &particles.viscosity}) values->clear();
  particles.layers.clear();
  if (!particles.mixed) return;
  for (const auto& [id, liquid] : water.liquids) {
    const std::size_t end = particles.layers.size() + liquid.particles.size();
    particles.spacing.resize(end, static_cast<float>(liquid.definition.spacing));
    particles.density.resize(end, static_cast<float>(liquid.definition.density));
    particles.viscosity.resize(end, static_cast<float>(liquid.definition.viscosity));
    particles.layers.resize(end, mixing_layers(liquid.definition.layers));
  }
}

}  // namespace

void gather_water(const WaterState& water, double seconds, ParticleArrays& particles) {
  particles.origin = (water.box.min + water.box.max) / 2.0;
  for (FloatArray* values : {&particles.position.x, &particles.position.y, &particles.step.x,
                             &particles.step.y, &particles.strain, &particles.compression})
    values->resize(water.count);
  particles.external.x.clear();
  particles.external.y.clear();
  particles.source.resize(water.count);
  std::iota(particles.source.begin(), particles.source.end(), 0U);
  gather_materials(water, particles);
  std::uint32_t i = 0;
  for (const auto& [id, liquid] : water.liquids) {
    for (const WaterParticle& particle : liquid.particles) {
      particles.position.set(i, narrow(particle.position - particles.origin));
      particles.step.set(i, particle.velocity * static_cast<float>(seconds));
      particles.strain[i++] = particle.strain;
    }
  }
}

WaterMotion scatter_water(const ParticleArrays& particles, double seconds, const Rect& bounds,
                          double shifting_speed, const std::vector<bool>& drained, WaterState& water) {
  std::vector<std::uint32_t> lanes(water.count);
  for (std::uint32_t i = 0; i < particles.size(); ++i) {
    if (particles.source[i] != ParticleArrays::kUnused) lanes[particles.source[i]] = i;
  }
  const auto per_second = static_cast<float>(1 / seconds);
  double furthest = 0;
  double squares = 0;
  double shifting = 0;
  double strain = 0;
  Vec2 centre;
  const double shift = shifting_speed * kTickSeconds;
  std::uint32_t source = 0;
  for (auto& [id, liquid] : water.liquids) {
    std::size_t kept = 0;
    for (const WaterParticle& particle : liquid.particles) {
      const std::uint32_t i = lanes[source];
      const bool stays = drained.empty() || !drained[source];
      ++source;
      const Vec2 position = bounds.clamp(particles.place(i));
      assert(std::isfinite(length_squared(position)));
      const double moved = length_squared(position - particle.position);
      furthest = std::max(furthest, moved);
      squares += moved;
      centre += position;
      shifting += moved > shift * shift ? 1 : 0;
      strain += particles.strain[i];
      // What squirts from under a fast body could pass what a saved world may hold.
      const Vec2f velocity = capped(particles.step[i] * per_second, static_cast<float>(limits::kMaxSpeed));
      if (stays) liquid.particles[kept++] = {position, velocity, particles.strain[i]};
    }
    liquid.particles.resize(kept);
  }
  water.measure();
  return {std::sqrt(furthest) / kTickSeconds, std::sqrt(squares / source) / kTickSeconds, shifting / source,
          strain / source, centre / static_cast<double>(source)};
}

}  // namespace weft::physics
