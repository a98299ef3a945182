#pragma once

// The points round each shape of soft body, in its own frame. Stored worlds name them by index, so their
// number and their order never change.

#include "world/outlines/outline.hpp"

namespace weft::world {

struct Skin {
  // Counter-clockwise.
  Ring ring;
  // Where it is drawn sharp, as indices in `ring`.
  std::vector<std::uint32_t> corners;
  // Well inside it.
  Vec2 hub;
};

Skin blob_skin(double radius);
Skin box_skin(Vec2 size);
// Takes points that `check_outline` has passed, either way round.
Skin polygon_skin(const Ring& points);

}  // namespace weft::world
