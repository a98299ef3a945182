#include "physics/fluid/water_gather_scatter.hpp"

#include <cassert>

#include "core/limits/bodies.hpp"
#include "core/parallel.hpp"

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

// Over some particles, of their moves in a tick.
struct MotionSums {
  double furthest = 0;
  double squares = 0;
  double shifting = 0;
  double strain = 0;
  Vec2 centre;

  void add(const MotionSums& other) {
    furthest = std::max(furthest, other.furthest);
    squares += other.squares;
    shifting += other.shifting;
    strain += other.strain;
    centre += other.centre;
  }
};

// By ParticleArrays::source.
std::vector<std::uint32_t> lanes_of(const ParticleArrays& particles, std::size_t count) {
  std::vector<std::uint32_t> lanes(count);
  for (std::uint32_t i = 0; i < particles.size(); ++i) {
    if (particles.is_used(i)) lanes[particles.source[i]] = i;
  }
  return lanes;
}

void remove_drained(const std::vector<bool>& drained, WaterState& water) {
  std::size_t source = 0;
  for (auto& [id, liquid] : water.liquids) {
    std::size_t kept = 0;
    for (const WaterParticle& particle : liquid.particles) {
      if (!drained[source++]) liquid.particles[kept++] = particle;
    }
    liquid.particles.resize(kept);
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
  gather_materials(water, particles);
  std::size_t first = 0;
  for (const auto& entry : water.liquids) {
    const std::vector<WaterParticle>& own = entry.second.particles;
    parallel_for(own.size(), kParticlesPerBlock, [&](Block block) {
      for (std::size_t k = block.begin; k < block.end; ++k) {
        const auto i = static_cast<std::uint32_t>(first + k);
        particles.position.set(i, narrow(own[k].position - particles.origin));
        particles.step.set(i, own[k].velocity * static_cast<float>(seconds));
        particles.strain[i] = own[k].strain;
        particles.source[i] = i;
      }
    });
    first += own.size();
  }
}

WaterMotion scatter_water(const ParticleArrays& particles, double seconds, const Rect& bounds,
                          double shifting_speed, const std::vector<bool>& drained, WaterState& water) {
  const std::vector<std::uint32_t> lanes = lanes_of(particles, water.count);
  const auto per_second = static_cast<float>(1 / seconds);
  const double shift = shifting_speed * kTickSeconds;
  const auto scatter = [&](std::uint32_t i, WaterParticle& particle) {
    const Vec2 position = bounds.clamp(particles.place(i));
    assert(std::isfinite(length_squared(position)));
    const double moved = length_squared(position - particle.position);
    // What squirts from under a fast body could pass what a saved world may hold.
    particle = {position, capped(particles.step[i] * per_second, static_cast<float>(limits::kMaxSpeed)),
                particles.strain[i]};
    return MotionSums{moved, moved, static_cast<double>(moved > shift * shift), particle.strain, position};
  };
  MotionSums all;
  std::size_t first = 0;
  for (auto& entry : water.liquids) {
    std::vector<WaterParticle>& own = entry.second.particles;
    std::vector<MotionSums> parts(block_count(own.size(), kParticlesPerBlock));
    parallel_for(own.size(), kParticlesPerBlock, [&](Block block) {
      MotionSums part;
      for (std::size_t k = block.begin; k < block.end; ++k) part.add(scatter(lanes[first + k], own[k]));
      parts[block.index] = part;
    });
    for (const MotionSums& part : parts) all.add(part);
    first += own.size();
  }
  if (std::ranges::find(drained, true) != drained.end()) remove_drained(drained, water);
  water.measure();
  const auto count = static_cast<double>(lanes.size());
  return {std::sqrt(all.furthest) / kTickSeconds, std::sqrt(all.squares / count) / kTickSeconds,
          all.shifting / count, all.strain / count, all.centre / count};
}

}  // namespace weft::physics
