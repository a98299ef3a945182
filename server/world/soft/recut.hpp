#pragma once

#include "physics/engine.hpp"
#include "world/soft/mesh.hpp"

namespace weft::world {

// A change of a soft body's cuts.
struct Recutting {
  // With the cuts that it keeps.
  SoftMesh shared;
  // Whether it loses any.
  bool mends = false;
  SoftMesh after;
};

// Gives the body the form of `after`. Pieces that become one are put together, in their shape at rest. A new
// point starts between those that it was made from, and moves with them.
void recut(physics::Engine& engine, ObjectId id, const Recutting& change, physics::Form form);

}  // namespace weft::world
