#pragma once

#include "world/outlines/outline.hpp"

namespace weft::world {

// Divides a checked outline into few and stout convex rings, counter-clockwise, of at most `most_corners`.
std::vector<Ring> convex_parts(const Outline& outline, std::size_t most_corners);

}  // namespace weft::world
