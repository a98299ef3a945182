#pragma once

#include <cstddef>

#include "core/range.hpp"

namespace weft::limits {

// In metres a second: across the default world in four ticks.
inline constexpr double kMaxSpeed = 250;
// In radians a second: 6,000 turns a minute.
inline constexpr double kMaxSpin = 628.3185307179587;
// Ten fingers each for a hundred people.
inline constexpr std::size_t kMaxGrabs = 1024;

// Checking an outline and filling it with convex parts take time in the square of its corners: a few
// milliseconds at this many. They count over all of a body's outlines and holes.
inline constexpr std::size_t kMaxBodyCorners = 512;
inline constexpr std::size_t kMaxPolygonHoles = 64;
// A slice tests each pair of a compound's parts.
inline constexpr std::size_t kMaxCompoundParts = 64;
// A soft body is built anew from its outline at each cut, and two pieces that touch test each point against
// each edge. A cut across a blob adds 18 points.
inline constexpr std::size_t kMaxSoftCorners = 256;
inline constexpr std::size_t kMaxSoftPoints = 512;
inline constexpr std::size_t kMaxSoftCuts = 128;
// Two hold a body still. Each is a joint to solve, and to look through.
inline constexpr std::size_t kMaxBodyPins = 32;
// Of a point in a body's frame: a pivot may be as far away as the widest bounds are across.
inline constexpr Range kOffset{-3000, 3000};

inline constexpr Range kMass{1e-4, 1e6};

}  // namespace weft::limits
