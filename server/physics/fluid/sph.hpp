#pragma once

#include <span>

#include "physics/fluid/neighbour_lists.hpp"

// The passes of weakly compressible SPH (Monaghan 1994) that run on vectors. A lane sums over its neighbours
// in their order, and one out of reach adds exactly nothing, so every Highway target gives the same bits.
namespace weft::physics::sph {

// `boxes` has all bands'.
void fit_boxes(const ParticleArrays& particles, const Band& band, std::span<ParticleColumns::Box> boxes);

// Writes the windows' particles that are within reach of the box, and tells how many. `out` has room for all,
// and for a cluster more.
std::uint32_t sift(const ParticleArrays& particles, const ParticleColumns::Box& box, float reach,
                   std::span<const ParticleColumns::Window> windows, std::uint32_t* out);

// Pressure is compression, less what has relaxed, plus a share of its rate.
struct Material {
  // The bulk modulus times a step squared, in kg.
  float modulus = 0;
  // The share of a lasting compression that relaxes, and how far it gets in a step.
  float relaxing_share = 0;
  float relaxing_rate = 0;
  float bulk_viscosity = 0;
  // The share of its speed against its neighbours that a step takes from a particle of viscosity 1.
  float shear_viscosity = 0;
  // What two neighbours' viscosity gains, up to 1, for their offset times the difference of their steps
  // (Smagorinsky 1963). It stands for eddies too small to follow. Without it, a splash fizzes.
  float eddy_viscosity = 0;
};

// The first completes `fullness`, and from it sets `pressure`. It adds the neighbours' pressure and viscosity
// to the `push` of the band's inner clusters. The second does that for the others, once all bands have had
// the first.
void interact_within(ParticleArrays& particles, BandNeighbours& lists, const Material& material);
void interact_across(ParticleArrays& particles, BandNeighbours& lists, const Material& material);

struct Motion {
  Vec2f gain;
  // Damping takes the first share of a step, and as much as the second more from one that is well under
  // `slow_step`.
  float loss = 0;
  float slow_loss = 0;
  float slow_step = 0;
  float longest_push = 0;
  float longest_step = 0;
};

// Adds `push` to the steps, and clears the sums for the next.
void accelerate(ParticleArrays& particles, const Band& band, const Motion& motion);
void advance(ParticleArrays& particles, const Band& band);
float longest_step(const ParticleArrays& particles, const Band& band);

}  // namespace weft::physics::sph
