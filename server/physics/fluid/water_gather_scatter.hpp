#pragma once

#include "physics/fluid/particle_arrays.hpp"
#include "physics/state/water_state.hpp"

// Copies water between the model and the arrays of a tick.
namespace weft::physics {

// In the model's order. A step lasts so many seconds.
void gather_water(const WaterState& water, double seconds, ParticleArrays& particles);

// How the water moved in a tick.
struct WaterMotion {
  // In metres a second. The mean is the root of that of the squares.
  double top_speed = 0;
  double mean_speed = 0;
  // Of the particles: those faster than `shifting_speed`.
  double shifting_share = 0;
  // The mean of WaterParticle::strain.
  double strain = 0;
  Vec2 centre;
};

// The particles whose `drained` flag is set are removed. The flags go by ParticleArrays::source, and may be
// none.
WaterMotion scatter_water(const ParticleArrays& particles, double seconds, const Rect& bounds,
                          double shifting_speed, const std::vector<bool>& drained, WaterState& water);

}  // namespace weft::physics
