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

}  // namespace weft::physics
