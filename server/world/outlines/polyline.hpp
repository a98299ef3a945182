#pragma once

// Open lines of points: laying them along a path, and hanging them.

#include <cstdint>
#include <span>
#include <vector>

#include "core/vec2.hpp"

namespace weft::world {

double polyline_length(std::span<const Vec2> path);

// The ends of so many links along a path of two or more places. They are about evenly spaced, and one lies on
// each sharp corner.
std::vector<Vec2> points_along(std::span<const Vec2> path, std::uint32_t links);

// The ends of so many equal links that hang at rest, with a `length` of more than the distance. Where they
// cannot all be taut, as in a narrow loop, one is too short.
std::vector<Vec2> hanging_chain(Vec2 from, Vec2 to, double length, std::uint32_t links);

}  // namespace weft::world
