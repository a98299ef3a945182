#pragma once

#include <cstdint>
#include <vector>

#include "physics/state/model.hpp"

// What a body's intact links make of it.
namespace weft::physics {

// The points of each connected part, in index order. Erased points are in none.
std::vector<std::vector<std::uint32_t>> pieces_of(const Body& body);

// A cloth's intact links along rows and columns, each by its first point.
struct IntactGrid {
  explicit IntactGrid(const Body& cloth);

  // A cell goes by its top left point. An index before the first has wrapped round, and fails the first test.
  bool whole(std::uint32_t cell) const {
    return cell < across.size() && across[cell] && down[cell] && down[cell + 1] && across[cell + columns];
  }

  std::uint32_t columns;
  std::vector<bool> across;
  std::vector<bool> down;
};

// A line of points along which a body collides. A closed one runs counter-clockwise and is solid inside.
struct Contour {
  std::vector<std::uint32_t> points;
  bool closed = false;
};

// The piece of a soft body's form that has this point. Torn links may have parted it since.
const SoftBodyDef::Piece& made_piece(const Body& body, std::uint32_t point);
// The boundary of one piece of a soft body, with the faces that cuts have opened.
Contour soft_body_contour(const Body& body, const std::vector<std::uint32_t>& piece);
std::vector<Contour> contours_of(const Body& body);

}  // namespace weft::physics
