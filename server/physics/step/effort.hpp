#pragma once

#include "physics/state/solver_data.hpp"

// How hard the solver works at contacts and joints. Their stiffness goes with the sweeps and with the square
// of the substeps, and each level of effort doubles it. A small world starts high, since that costs little. A
// large one starts low, and any goes up while some contact or joint yields more than it may.
namespace weft::physics {

// Sets the substeps, the sweeps and the softness of this tick.
void plan_effort(SolverData& data);

// After the tick, from `data.strain`.
void adapt_effort(const SolverData& data);

}  // namespace weft::physics
