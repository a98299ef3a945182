#pragma once

// Where a straight line runs inside a ring, in terms of the ring's own points. So a chord that is found on a
// squashed piece can be laid on the same piece at rest.

#include "world/outlines/split.hpp"

namespace weft::world {

struct RingPlace {
  // It is `share` of the way from this point to the next. With 0 it is the point itself.
  std::size_t edge = 0;
  double share = 0;
  // In metres along the line.
  double along = 0;

  Vec2 on(const Ring& ring) const {
    return ring[edge] + (ring[(edge + 1) % ring.size()] - ring[edge]) * share;
  }
};

struct Chord {
  RingPlace from;
  RingPlace to;
};

// In their order along the endless line. It goes through the points that are within `snap` metres of it.
std::vector<Chord> chords_of(const Ring& ring, const Line& line, double snap = kSamePlaceMetres);

}  // namespace weft::world
