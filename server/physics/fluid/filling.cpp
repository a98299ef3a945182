#include "physics/fluid/filling.hpp"

#include "core/random.hpp"
#include "physics/fluid/free_places.hpp"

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
  // In spacings. A perfect lattice could stand on its columns for a while, and then topple at once.
  constexpr double kJitter = 0.005;
  const Lattice lattice(area, water.spacing);
  const Occupancy occupancy(model, grown(area, water.spacing));
  const ParticleHash others(model.water, area, water.spacing, 0);
  std::vector<WaterParticle> particles;
  Random random;
  for (std::size_t row = 0; row < lattice.rows; ++row) {
    for (std::size_t column = 0; column < lattice.columns; ++column) {
      Vec2 place = lattice.first + Vec2{lattice.pitch.x * static_cast<double>(column),
                                        lattice.pitch.y * static_cast<double>(row)};
      if (!is_free(place, water, occupancy, others)) continue;
      place.x += water.spacing * random.between(-kJitter, kJitter);
      particles.push_back({place});
    }
  }
  return particles;
}

void add_where_free(Model& model, Liquid& liquid, std::span<const WaterParticle> particles) {
  // One that was taken out of water at rest finds its surroundings 0.62 full.
  constexpr double kTakenFullness = 0.8;
  const WaterDef& water = liquid.definition;
  Rect area = kNowhere;
  for (const WaterParticle& particle : particles)
    area = joined(area, around(particle.position, water.spacing));
  const Occupancy occupancy(model, area);
  const ParticleHash others(model.water, area, water.spacing, 0);
  std::vector<Homeless> homeless;
  for (const WaterParticle& particle : particles) {
    if (others.fullness(particle.position, water) > kTakenFullness ||
        !occupancy.is_clear(particle.position, 0, water.layers))
      homeless.push_back({&liquid, liquid.particles.size()});
    liquid.particles.push_back(particle);
  }
  move_to_free_places(model, homeless, nullptr);
}

std::vector<bool> wet_places(const WaterState& water, std::span<const Vec2f> places) {
  std::vector<bool> wet(places.size());
  Rect area = kNowhere;
  for (const Vec2f place : places) {
    if (water.box.contains(wide(place))) area = joined(area, around(wide(place), 0));
  }
  if (area == kNowhere) return wet;
  const ParticleHash hash(water, area, 0, 0);
  for (std::size_t i = 0; i < places.size(); ++i)
    wet[i] = area.contains(wide(places[i])) && hash.is_wet(wide(places[i]));
  return wet;
}

void displace_buried(Model& model, const std::set<ObjectId>& placed, TickMeter& meter) {
  const Occupancy occupancy(model, model.water.box, &meter);
  std::vector<Homeless> homeless;
  for (auto& [id, liquid] : model.water.liquids) {
    for (std::size_t i = 0; i < liquid.particles.size(); ++i) {
      const Vec2 place = liquid.particles[i].position;
      std::optional<ObjectId> burier;
      if (!model.parameters.bounds.contains(place)) burier = 0;
      occupancy.takers(place, 0, liquid.definition.layers, [&](const Occupancy::Taker& taker) {
        if (!taker.is_cloth_cell || placed.contains(taker.id)) burier = taker.id;
        return !burier;
      });
      if (burier) homeless.push_back({&liquid, i, *burier});
    }
  }
  move_to_free_places(model, homeless, &meter);
}

}  // namespace weft::physics
