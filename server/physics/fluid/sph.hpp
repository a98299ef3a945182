#pragma once

#include <span>

#include "physics/fluid/particle_columns.hpp"

// The passes of weakly compressible SPH (Monaghan 1994) that run on vectors. A lane sums over its neighbours
// in their order, and one out of reach adds exactly nothing, so every Highway target gives the same bits.
namespace weft::physics::sph {

void fit_boxes(const ParticleArrays& particles, std::span<ParticleColumns::Box> boxes);

// Some clusters of a column, and the end of that column.
struct Window {
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  std::uint32_t end = 0;
};

// Writes the windows' particles that are within reach of the box, and tells how many. `out` has room for all,
// and for a cluster more.
std::size_t sift(const ParticleArrays& particles, const ParticleColumns::Box& box, float reach,
                 std::span<const Window> windows, std::uint32_t* out);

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

// Completes `fullness`, and from it sets `pressure`. It adds the neighbours' pressure and
// viscosity to `push`.
void interact(ParticleArrays& particles, ParticleColumns& columns, const Material& material,
              TickMeter& meter);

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
void accelerate(ParticleArrays& particles, const Motion& motion);
void advance(ParticleArrays& particles);
float longest_step(const ParticleArrays& particles);

}  // namespace weft::physics::sph
