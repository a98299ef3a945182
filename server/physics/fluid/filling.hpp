#pragma once

#include <span>
#include <vector>

#include "physics/state/model.hpp"

// Finding room for water.
namespace weft::physics {

// Rows and columns that fill an area, with a spacing squared for each particle.
struct Lattice {
  Lattice(const Rect& area, double spacing);

  std::size_t count() const { return columns * rows; }

  Vec2 first;
  Vec2 pitch;
  std::size_t columns = 0;
  std::size_t rows = 0;
};

// As `fill_of`, `add_particles` and `in_water` in physics/water.hpp.
std::vector<WaterParticle> fill(const Model& model, const WaterDef& water, const Rect& area);
void add_where_free(Model& model, Liquid& liquid, std::span<const WaterParticle> particles);
std::vector<bool> wet_places(const WaterState& water, std::span<const Vec2f> places);

// Moves each particle that is inside something or outside the bounds to the nearest free place, as a rule the
// surface. Pushed out, it would land on its neighbours and explode. Of cloth, it clears the `placed` ones.
void displace_buried(Model& model, const std::set<ObjectId>& placed, TickMeter& meter);

}  // namespace weft::physics
