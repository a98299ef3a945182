#pragma once

#include <span>

#include "physics/state/model.hpp"

// How stiff the water is. Its speed of sound goes with `WaterState::steps`, which is kept just high enough
// for it to lose no more than 2.7% of its volume under its load.
namespace weft::physics {

// In the finest spacing, a step. Past 1.8 the steps cannot follow the sound, and the water boils.
inline constexpr double kSoundSpeed = 1.6;
// This share of a compression relaxes within some ticks (Zener 1948). That damps sound, which would make a
// pool bounce, and takes nothing from a flow.
inline constexpr float kRelaxingShare = 0.2F;

// Of the next tick. Water that is fast beside its sound takes more, since it may be packed tightly at any
// moment.
int steps_of(const WaterState& water);
// Raises it for particles that are being added, as if they stood on the floor.
void stiffen_for(Model& model, const WaterDef& added, std::span<const WaterParticle> particles);
// After a tick, from the mean strain. It is slow, since stiffening what is compressed adds energy.
void adapt_stiffness(WaterState& water, double strain);

}  // namespace weft::physics
