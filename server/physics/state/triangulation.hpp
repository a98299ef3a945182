#pragma once

#include <optional>
#include <span>
#include <vector>

#include "physics/definitions.hpp"

namespace weft::physics {

// The constrained Delaunay triangulation of a counter-clockwise ring of `points`, and of one more inside it.
// Where the ring has no area or crosses itself, some of it is left without cells.
std::vector<Triangle> triangulate(std::span<const Vec2> points, std::span<const std::uint32_t> ring,
                                  std::optional<std::uint32_t> inner = {});

}  // namespace weft::physics
