#pragma once

#include <span>

#include "physics/fluid/occupancy.hpp"
#include "physics/fluid/particle_hash.hpp"

namespace weft::physics {

// Whether a particle fits there without pressure.
bool is_free(Vec2 place, const WaterDef& water, const Occupancy& occupancy, const ParticleHash& others);

// A particle that cannot stay where it is.
struct Homeless {
  Liquid* liquid = nullptr;
  std::size_t index = 0;
  // What it is inside, if anything.
  ObjectId burier = 0;
};

// Puts each at rest on a free place, by a breadth-first search through its burier and the water round that.
// It crosses other walls only out of a vessel that is full. One that finds no place stays, within the bounds.
void move_to_free_places(Model& model, std::span<Homeless> homeless, TickMeter* meter);

}  // namespace weft::physics
