#include "physics/water.hpp"

#include "physics/fluid/filling.hpp"
#include "physics/fluid/stiffness.hpp"
#include "physics/state/model.hpp"

namespace weft::physics {

void set_water(Engine& engine, ObjectId id, const WaterDef& water) {
  WaterState& state = engine.model().water;
  WaterDef& definition = state.liquids[id].definition;
  if (definition == water) return;
  definition = water;
  // Its layers may be new.
  state.note_placed(0, state.box);
  ++state.revision;
  state.wake();
}

void set_tap(Engine& engine, ObjectId id, const TapDef& tap) {
  engine.model().water.taps[id].definition = tap;
  engine.model().water.wake();
}

void set_drain(Engine& engine, ObjectId id, const DrainDef& drain) {
  engine.model().water.drains[id] = drain;
  engine.model().water.wake();
}

void set_water_capacity(Engine& engine, std::size_t particles) { engine.model().water.capacity = particles; }

std::size_t particles_to_fill(const Rect& area, double spacing) { return Lattice(area, spacing).count(); }

std::vector<WaterParticle> fill_of(const Engine& engine, const WaterDef& water, const Rect& area) {
  return fill(engine.model(), water, area);
}

void add_particles(Engine& engine, ObjectId id, std::span<const WaterParticle> particles) {
  if (particles.empty()) return;
  Model& model = engine.model();
  add_where_free(model, model.water.liquids.at(id), particles);
  stiffen_for(model, model.water.liquids.at(id).definition, particles);
  model.water.measure();
  model.water.wake();
}

std::vector<WaterParticle> erase_particles(Engine& engine, ObjectId id, Vec2 at, double radius) {
  Model& model = engine.model();
  std::vector<WaterParticle>& particles = model.water.liquids.at(id).particles;
  const auto is_within = [&](const WaterParticle& particle) {
    return length_squared(particle.position - at) <= radius * radius;
  };
  std::vector<WaterParticle> erased;
  std::ranges::copy_if(particles, std::back_inserter(erased), is_within);
  if (erased.empty()) return erased;
  std::erase_if(particles, is_within);
  model.wake_near(model.water.box);
  model.water.measure();
  return erased;
}

void stir(Engine& engine, GrabId id, Vec2 at) { engine.model().water.stirs[id] = {at, at}; }

bool has_water(const Engine& engine, ObjectId id) { return engine.model().water.liquids.contains(id); }

std::vector<ObjectId> waters_of(const Engine& engine) {
  std::vector<ObjectId> ids;
  ids.reserve(engine.model().water.liquids.size());
  for (const auto& [id, liquid] : engine.model().water.liquids) ids.push_back(id);
  return ids;
}

const WaterDef& water_of(const Engine& engine, ObjectId id) {
  return engine.model().water.liquids.at(id).definition;
}

std::span<const WaterParticle> particles_of(const Engine& engine, ObjectId id) {
  return engine.model().water.liquids.at(id).particles;
}

std::size_t water_particles(const Engine& engine) { return engine.model().water.count; }

bool water_asleep(const Engine& engine) { return engine.model().water.asleep; }

std::uint64_t water_revision(const Engine& engine) { return engine.model().water.revision; }

TapState tap_state(const Engine& engine, ObjectId id) { return engine.model().water.taps.at(id).state; }

std::vector<bool> in_water(const Engine& engine, std::span<const Vec2f> places) {
  return wet_places(engine.model().water, places);
}

}  // namespace weft::physics
