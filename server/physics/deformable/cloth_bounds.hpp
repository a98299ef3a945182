#pragma once

#include "physics/state/solver_data.hpp"

namespace weft::physics {

// Stops a cloth's inner points at the bounds. For thousands of points that lie on the floor, a contact each
// would cost many times what their links do.
void stop_at_bounds(SolverData& data, std::uint32_t owner);

}  // namespace weft::physics
