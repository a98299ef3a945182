#pragma once

#include "physics/definitions.hpp"
#include "world/soft/mesh.hpp"

namespace weft::world {

// What the solver makes of a mesh that is placed at `at` and turned by `degrees`. Its links are the edges of
// its cells. With `has_spokes` they are its outline and then a spoke from each point to the hub, as stored
// cuts number them, and its points weigh the same.
physics::Form soft_form(const SoftMesh& mesh, Vec2 at, double degrees, bool has_spokes);

}  // namespace weft::world
