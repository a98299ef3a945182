#include "physics/fluid/filling.hpp"

namespace weft::physics {

Lattice::Lattice(const Rect& area, double spacing) {
  const Vec2 size = area.size();
  const double across = std::round(size.x / spacing);
  if (across < 1) return;
  // The columns fit the width, and the rows make up for that.
  pitch = {size.x / across, spacing * spacing * across / size.x};
  first = area.min + pitch / 2.0;
  columns = static_cast<std::size_t>(across);
  rows = static_cast<std::size_t>(std::round(size.y / pitch.y));
}

std::vector<WaterParticle> fill(const Model& model, const WaterDef& water, const Rect& area) {
  const Lattice lattice(area, water.spacing);
  std::vector<WaterParticle> particles;
  for (std::size_t row = 0; row < lattice.rows; ++row) {
    for (std::size_t column = 0; column < lattice.columns; ++column) {
      const Vec2 place = lattice.first + Vec2{lattice.pitch.x * static_cast<double>(column),
                                              lattice.pitch.y * static_cast<double>(row)};
      if (model.parameters.bounds.contains(place)) particles.push_back({place});
    }
  }
  return particles;
}

void add_where_free(Model& /*model*/, Liquid& liquid, std::span<const WaterParticle> particles) {
  liquid.particles.insert(liquid.particles.end(), particles.begin(), particles.end());
}

std::vector<bool> wet_places(const WaterState& water, std::span<const Vec2f> places) {
  std::vector<bool> wet(places.size());
  for (std::size_t i = 0; i < places.size(); ++i) {
    for (const auto& [id, liquid] : water.liquids) {
      for (const WaterParticle& particle : liquid.particles)
        wet[i] = wet[i] || distance(particle.position, wide(places[i])) < liquid.definition.spacing;
    }
  }
  return wet;
}

}  // namespace weft::physics
