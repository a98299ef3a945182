#pragma once

#include <span>
#include <vector>

#include "physics/deformable/soft_body_kernels.hpp"

namespace weft::physics {

struct BodyOutcome;

// Keeps each piece of a soft body in shape, as a damped elastic solid of corotated triangles (Müller and
// Gross 2004). The shear that all of a piece's cells have in common is soft, and all other strain is stiff. A
// cell's rotation never mirrors, so a piece cannot stay inside out. No force changes a piece's momenta.
class SoftBodySolver {
 public:
  void lay_out(const SolverData& data);
  void begin_tick(SolverData& data);
  // Once in a substep.
  void solve(Points& points);
  void end_tick(SolverData& data, std::span<const BodyOutcome> outcomes);

 private:
  void solve_cells(SoftPiece& piece, Points& points);

  std::vector<SoftPiece> pieces_;
  SoftWorkspace work_;
};

}  // namespace weft::physics
