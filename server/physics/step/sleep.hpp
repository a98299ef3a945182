#pragma once

#include <span>

#include "physics/step/islands.hpp"

namespace weft::physics {

// What is jammed, or hangs on contacts that the sweeps leave unsettled, can flutter in one place for ever.
// Damping would have stilled any true swing in this many ticks.
double trembling_ticks(const Parameters& parameters);

// Puts to sleep each island that has been still for long enough, and wakes the sleepers in the others. The
// water is one island with those of the `wet` owners.
void update_sleep(const SolverData& data, std::span<const BodyOutcome> outcomes,
                  std::span<const std::uint32_t> wet);

}  // namespace weft::physics
