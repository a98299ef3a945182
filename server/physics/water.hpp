#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "physics/engine.hpp"
#include "physics/water_definitions.hpp"

// An engine's water, taps and drains. Engine::remove takes each of them too.
namespace weft::physics {

// Each adds, or replaces what has that id. A new water is empty, and one that is there keeps its spacing.
void set_water(Engine& engine, ObjectId id, const WaterDef& water);
void set_tap(Engine& engine, ObjectId id, const TapDef& tap);
void set_drain(Engine& engine, ObjectId id, const DrainDef& drain);
// Taps stop while all waters together have this many particles. It is not saved: set it before each tick.
void set_water_capacity(Engine& engine, std::size_t particles);

// How many particles fill the area if nothing is in it. It takes constant time.
std::size_t particles_to_fill(const Rect& area, double spacing);
// Those that fill it round the solids, the bodies and the water that are there, within the bounds.
std::vector<WaterParticle> fill_of(const Engine& engine, const WaterDef& water, const Rect& area);
// Whether stored data can hold it.
bool is_possible_particle(const WaterParticle& particle);
// Appends them. One whose place other water has taken goes to the nearest place that is free.
void add_particles(Engine& engine, ObjectId id, std::span<const WaterParticle> particles);
// Takes out and gives those within the radius. The rest keep their order.
std::vector<WaterParticle> erase_particles(Engine& engine, ObjectId id, Vec2 at, double radius);

// A hand in the water. It is a grab to `drag`, `release`, `has_grab`, `grab_count` and `drop_grabs`.
void stir(Engine& engine, GrabId id, Vec2 at);

bool has_water(const Engine& engine, ObjectId id);
// In id order.
std::vector<ObjectId> waters_of(const Engine& engine);
const WaterDef& water_of(const Engine& engine, ObjectId id);
// Oldest first.
std::span<const WaterParticle> particles_of(const Engine& engine, ObjectId id);
// Of all waters.
std::size_t water_particles(const Engine& engine);
bool water_asleep(const Engine& engine);
// Changes whenever any particle moves, comes or goes. It is not saved.
std::uint64_t water_revision(const Engine& engine);
TapState tap_state(const Engine& engine, ObjectId id);
// For each place, whether a particle is within its own spacing of it.
std::vector<bool> in_water(const Engine& engine, std::span<const Vec2f> places);

// The state of all waters and taps. To restore it, add the same objects and load the bodies first.
void save_water(const Engine& engine, Writer& out);
void load_water(Engine& engine, Reader& in);
// That of one water, to bring it back after a removal. Loading adds as `add_particles` does.
void save_particles(const Engine& engine, ObjectId id, Writer& out);
void load_particles(Engine& engine, ObjectId id, Reader& in);
// Like the grabs, these are no part of the hash.
bool has_stirs(const Engine& engine);
void save_stirs(const Engine& engine, Writer& out);
void load_stirs(Engine& engine, Reader& in);

}  // namespace weft::physics
