#pragma once

#include "world/kinds/body_part.hpp"

namespace weft::world {

// The shapes of each piece that a blade leaves of a body's `shapes`, or none if the body stays whole. All is
// in the body's frame. The last two points of `path` are the blade's newest stroke. If that leaves the body,
// the cut runs straight from where the path went in.
std::vector<std::vector<BodyPart>> slice_shapes(const std::vector<BodyPart>& shapes,
                                                std::span<const Vec2> path);

}  // namespace weft::world
