#pragma once

#include <vector>

#include "physics/state/solver_data.hpp"

namespace weft::physics {

// Cuts the slots into the ranges of `Points::ranges`.
std::vector<SlotRange> slot_ranges(const SolverData& data);

}  // namespace weft::physics
