#pragma once

#include "physics/engine.hpp"

// Saved state leaves out what the definitions say, and it is the same whatever the layout inside. To restore,
// configure a new engine, add the same objects in id order, then load.
namespace weft::physics {

void save_state(const Engine& engine, Writer& out);
void load_state(Engine& engine, Reader& in);
void save_grabs(const Engine& engine, Writer& out);
void load_grabs(Engine& engine, Reader& in);
// The state of one body, joint or shape, to bring it back after a removal.
void save_object(const Engine& engine, ObjectId id, Writer& out);
void load_object(Engine& engine, ObjectId id, Reader& in);

}  // namespace weft::physics
