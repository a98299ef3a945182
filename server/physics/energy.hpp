#pragma once

#include "core/ids.hpp"

namespace weft::physics {

class Engine;

struct Energy {
  double kinetic = 0;
  double potential = 0;
};

// Of the bodies, springs and water. Pinned points cannot rise or fall, so their weight is left out.
Energy energy_of(const Engine& engine);
// Of one body, spring or water; none for anything else.
Energy energy_of(const Engine& engine, ObjectId id);

struct Momentum {
  Vec2 linear;
  // About the world's origin.
  double angular = 0;

  void add(Vec2 at, Vec2 momentum) {
    linear += momentum;
    angular += cross(at, momentum);
  }
};

// Like the energy, it leaves out what is fixed.
Momentum momentum_of(const Engine& engine);
Momentum momentum_of(const Engine& engine, ObjectId id);

}  // namespace weft::physics
