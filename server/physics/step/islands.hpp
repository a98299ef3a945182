#pragma once

#include <vector>

#include "physics/state/solver_data.hpp"

// An island is the bodies that touch or are joined in a tick. They wake and fall asleep together.
namespace weft::physics {

// What a tick came to for one body.
struct BodyOutcome {
  // Its island goes by the lowest owner in it.
  std::uint32_t island = 0;
  // Whether any body of the island is awake, and whether something static bears any.
  bool awake = false;
  bool supported = false;
  // The furthest that a point of this body moved.
  double moved = 0;
  // In free flight, how far fields, forces and air have taken it past its true path; see Forces::end_tick.
  Vec2 overshoot;
  // The share of its island's weight that buoyancy leaves. It is negative for what rises.
  double weight_share = 1;
};

// Starts from the joints. The contacts add to that through `SolverData::connect`.
void start_islands(SolverData& data);
// By owner.
std::vector<BodyOutcome> finish_islands(SolverData& data);

}  // namespace weft::physics
