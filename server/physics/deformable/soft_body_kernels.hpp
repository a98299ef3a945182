#pragma once

#include <vector>

#include "physics/deformable/soft_piece.hpp"

namespace weft::physics {

// What the kernels know of the piece that is being solved.
struct SoftWorkspace {
  // Of a block of cells, in their own axes and as complex numbers. The rates are for each substep.
  struct Strains {
    CellVectors axis;
    // One over the length of `size`, or 0 if the piece has one axis for all.
    CellFloats inverse_size;
    CellVectors size;
    CellVectors shear;
    CellVectors size_rate;
    CellVectors shear_rate;
  };

  void make_room(const SoftPiece& piece);

  // A node's place from the first node, and then its step.
  std::vector<Quad> nodes;
  // Only `x` and `y` of these two count. The second is the gradient of the area, along the outline.
  std::vector<Quad> impulses;
  std::vector<Quad> outward;
  std::vector<Strains> strains;
  // What each cell takes from its second corner and from its third.
  std::vector<Quad> pulls;
};

// One value for all of a piece's cells.
struct EvenStrain {
  Vec2f size;
  Vec2f shear;
  Vec2f size_rate;
  Vec2f shear_rate;
};

// Over the cells, each times its stiffness, or for a rate its viscosity. The size is less that at rest.
struct StrainSums {
  EvenStrain strain;
  float squares = 0;
};

namespace kernels {

// Fills in the nodes and the strains.
StrainSums measure_cells(const SoftPiece& piece, const Points& points, SoftWorkspace& work);
// A cell's stress is its stiffness times `relief` times its strain less the goal, and likewise for the rates.
// The steps get that, and the pressure that keeps the area.
void push_cells(const SoftPiece& piece, const EvenStrain& goal, float relief, SoftWorkspace& work,
                Points& points);

}  // namespace kernels
}  // namespace weft::physics
