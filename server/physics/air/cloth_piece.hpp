#pragma once

#include <vector>

#include "physics/state/solver_data.hpp"

namespace weft::physics {

// A connected part of a cloth, and how it is held in the air.
struct ClothPiece {
  // One that is intact and runs along a row, with the place of its first point in the grid.
  struct Link {
    Slot a = 0;
    Slot b = 0;
    std::uint16_t column = 0;
    std::uint16_t row = 0;
  };

  std::vector<Slot> slots;
  std::vector<Link> links;
  // By a pin, a grab, a link or a joint.
  bool is_held = false;
  // How much of a flag it is: 1 if it is held at its first column, -1 at its last, and 0 if evenly.
  double hoist = 0;
};

std::vector<ClothPiece> cloth_pieces(const SolverData& data, const ActiveBody& active);

// Whether the air blows a flag back past its pins, so that it shows its other side.
bool is_blown_over(const Body& body, const Parameters& parameters);

}  // namespace weft::physics
