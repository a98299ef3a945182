#pragma once

// The chords that a tear makes in the ring of one piece of a soft body, as that is now.

#include <span>

#include "world/soft/chords.hpp"

namespace weft::world {

// Those that a blade completes with the last stroke of its path. Each is straight from where the blade went
// in.
std::vector<Chord> sliced_chords(const Ring& ring, std::span<const Vec2> path);
// Those of an endless line that the stretch between its two points reaches into.
std::vector<Chord> reached_chords(const Ring& ring, Vec2 from, Vec2 to);
// Those that take off what a disc covers of its edge. If it covers none or all, the shortest through its
// centre.
std::vector<Chord> bitten_chords(const Ring& ring, Vec2 at, double radius);
// For a disc that has nothing to take off, as on a flat side: the one straight in from the nearest edge, if
// the disc reaches well past that.
std::vector<Chord> cleaving_chords(const Ring& ring, Vec2 at, double radius);

}  // namespace weft::world
