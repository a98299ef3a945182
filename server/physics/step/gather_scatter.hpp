#pragma once

#include <span>

#include "physics/step/islands.hpp"

// The copy from the model into the solver's arrays, and back.
namespace weft::physics {

// Also works out what gravity and wind do to each point in this tick.
void gather(SolverData& data);
// Leaves the bodies of an island that is not awake as they were. Notes how far each other body moved.
void scatter(SolverData& data, std::span<BodyOutcome> outcomes);

}  // namespace weft::physics
