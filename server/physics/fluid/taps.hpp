#pragma once

#include <vector>

#include "physics/state/model.hpp"

namespace weft::physics {

// Adds a tick's particles from each tap, and gives those that have just stopped at the limit.
std::vector<ObjectId> run_taps(Model& model, TickMeter& meter);

}  // namespace weft::physics
