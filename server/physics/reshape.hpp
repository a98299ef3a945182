#pragma once

#include "physics/definitions.hpp"

namespace weft::physics {

class Engine;

// Gives a rigid body another shape. Its frame stays where it is, and so do its joints and its pins.
void reshape(Engine& engine, ObjectId id, RigidDef rigid);

}  // namespace weft::physics
