#pragma once

#include "physics/definitions.hpp"

// What it takes to make joints between an engine's objects, and to drive them.
namespace weft::physics {

class Engine;

// Each is null for an object of another sort, and is good until the engine next changes.
const JointDef* find_joint(const Engine& engine, ObjectId id);
const ShapeDef* find_shape(const Engine& engine, ObjectId id);

// A link's, which its drive may have changed.
double rest_length(const Engine& engine, ObjectId id);

// Of a link that is solid.
double beam_radius();

// These change a joint's Coupling and wake nothing. Neither is saved: set them before each tick.
void set_motor_max(Engine& engine, ObjectId id, double most);
void set_gear_origin(Engine& engine, ObjectId id, double origin);

void wake_joint(Engine& engine, ObjectId id);

}  // namespace weft::physics
