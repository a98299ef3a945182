#pragma once

#include <span>
#include <vector>

#include "physics/deformable/soft_piece.hpp"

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
  // Of four cells, in their own axes and as complex numbers. The rates are for each substep.
  struct Strains {
    CellVectors axis;
    // One over the length of `size`, or 0 if the piece has one axis for all.
    CellFloats inverse_size;
    CellVectors size;
    CellVectors shear;
    CellVectors size_rate;
    CellVectors shear_rate;
  };

  void measure(const SoftPiece& piece);
  void turn_each(const SoftPiece& piece);
  void turn_as_one(const SoftPiece& piece);
  void push(SoftPiece& piece);
  void keep_area(const SoftPiece& piece);

  std::vector<SoftPiece> pieces_;
  // Of the piece that is being solved. A node has its place from the first node, and then its step.
  std::vector<CellFloats> nodes_;
  std::vector<Vec2f> impulses_;
  std::vector<Strains> strains_;
};

}  // namespace weft::physics
