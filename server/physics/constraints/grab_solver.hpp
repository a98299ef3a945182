#pragma once

#include <vector>

#include "physics/state/solver_data.hpp"

namespace weft::physics {

// Steers grabbed points towards their pointers. A grab has limited strength and acts before the links and
// contacts, so it cannot force anything through a wall.
class GrabSolver {
 public:
  void begin_tick(SolverData& data);
  void apply(SolverData& data, int substep) const;
  // After the bodies have been copied back.
  void end_tick(SolverData& data) const;

 private:
  std::vector<std::pair<Anchor, Grab*>> held_;
};

}  // namespace weft::physics
