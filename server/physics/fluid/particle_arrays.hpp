#pragma once

#include <cstdint>
#include <vector>

#include "physics/state/points.hpp"
#include "physics/water_definitions.hpp"

namespace weft::physics {

// So many particles that lie together share one list of neighbours, and take a lane each.
inline constexpr std::uint32_t kCluster = 8;

// In a shared loop that does little with each. Sums are made block by block, so results depend on it.
inline constexpr std::size_t kParticlesPerBlock = 1024;

// Two waters meet if these share a bit. One that is on no layer must still hold itself up.
constexpr std::int32_t mixing_layers(Layers layers) { return layers == 0 ? 1 << 16 : layers; }

// The water of one tick, in the order of ParticleColumns. Lengths are in metres, and time is in steps.
struct ParticleArrays {
  // Lanes that hold no particle are here, beyond the reach of all others.
  static constexpr float kUnusedPlace = 1e9F;
  static constexpr std::uint32_t kUnused = ~0U;

  // Positions are from here, to keep their digits.
  Vec2 origin;
  Vec2Array position;
  Vec2Array step;
  // What gusts and fields add to `step` in each step. Empty if there are none.
  Vec2Array external;
  // See WaterParticle.
  FloatArray strain;
  // As the last step found it.
  FloatArray compression;
  // Each one's number among all particles of the model.
  std::vector<std::uint32_t> source;

  // These last for a step. Walls begin the sums, and neighbours complete them: how full a particle's
  // surroundings are, and what is added to its step.
  FloatArray fullness;
  Vec2Array push;
  // As a share of the bulk modulus.
  FloatArray pressure;

  // Of the finest spacing and the least density. Only if the waters differ is each particle's own kept.
  WaterDef common;
  bool mixed = false;
  FloatArray spacing;
  FloatArray density;
  FloatArray viscosity;
  std::vector<std::int32_t> layers;

  std::uint32_t size() const { return static_cast<std::uint32_t>(source.size()); }
  bool is_used(std::uint32_t i) const { return source[i] != kUnused; }
  Vec2 place(std::uint32_t i) const { return origin + wide(position[i]); }
  float spacing_of(std::uint32_t i) const { return mixed ? spacing[i] : static_cast<float>(common.spacing); }
  float density_of(std::uint32_t i) const { return mixed ? density[i] : static_cast<float>(common.density); }
  float viscosity_of(std::uint32_t i) const {
    return mixed ? viscosity[i] : static_cast<float>(common.viscosity);
  }
  Layers layers_of(std::uint32_t i) const { return mixed ? static_cast<Layers>(layers[i]) : common.layers; }
  bool meet(std::uint32_t a, std::uint32_t b) const { return !mixed || (layers[a] & layers[b]) != 0; }
  float area_of(std::uint32_t i) const { return spacing_of(i) * spacing_of(i); }
  float mass_of(std::uint32_t i) const { return density_of(i) * area_of(i); }
};

}  // namespace weft::physics
