#pragma once

#include <span>

#include "physics/definitions.hpp"

namespace weft::physics {

class Engine;

// Gives a rigid body another shape. Its frame stays where it is, and so do its joints and its pins.
void reshape(Engine& engine, ObjectId id, RigidDef rigid);

struct PointStart {
  Vec2 position;
  Vec2f velocity;
  bool erased = false;
};

// Gives a soft body another form, with all of its links whole. Its first `kept` points stay what they are,
// with their pins, joints and grabs. Nothing may be joined to the rest, and their grabs end.
void reshape(Engine& engine, ObjectId id, Form form, std::span<const PointStart> points, std::size_t kept);

}  // namespace weft::physics
