#pragma once

#include "physics/fluid/water_gather_scatter.hpp"

// When water counts as still. step/sleep.hpp puts it to sleep, with the bodies in it.
namespace weft::physics {

// A few particles go on finding new places, faster than this, for long after the whole has come to rest. A
// flow moves many.
double shifting_speed(const Parameters& parameters);

void count_still_ticks(WaterState& water, const Parameters& parameters, const WaterMotion& motion);

}  // namespace weft::physics
