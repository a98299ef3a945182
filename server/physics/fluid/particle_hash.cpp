#include "physics/fluid/particle_hash.hpp"

#include <bit>

#include "physics/fluid/particle_arrays.hpp"
#include "physics/fluid/smoothing.hpp"

namespace weft::physics {

ParticleHash::ParticleHash(const WaterState& water, const Rect& area, double spacing, std::size_t more)
    : cell_size_(smoothing::kReach * std::max(spacing, water.coarsest_spacing())) {
  const Rect near = grown(area, cell_size_);
  std::vector<std::pair<Vec2, const WaterDef*>> found;
  for (const auto& [id, liquid] : water.liquids) {
    for (const WaterParticle& particle : liquid.particles) {
      if (near.contains(particle.position)) found.emplace_back(particle.position, &liquid.definition);
    }
  }
  constexpr std::size_t kFewestBuckets = 64;
  heads_.assign(std::bit_ceil(found.size() + more + kFewestBuckets), kEnd);
  entries_.reserve(found.size());
  for (const auto& [position, definition] : found) add(position, *definition);
}

std::size_t ParticleHash::bucket(std::int64_t column, std::int64_t row) const {
  // Neighbours in a row stay neighbours in memory.
  constexpr std::uint64_t kRowStride = 0x9e3779b97f4a7c15U;
  return (static_cast<std::uint64_t>(column) + (static_cast<std::uint64_t>(row) * kRowStride >> 32U)) &
         (heads_.size() - 1);
}

void ParticleHash::add(Vec2 position, const WaterDef& water) {
  std::uint32_t& head = heads_[bucket(cell(position.x), cell(position.y))];
  entries_.push_back({position, water.spacing, water.layers, head});
  head = static_cast<std::uint32_t>(entries_.size() - 1);
}

// A cell holds a few hundred at most, unless stored data has put thousands on one spot. That must not make
// each search slow.
template <class Visit>
void ParticleHash::near(Vec2 place, const Visit& visit) const {
  constexpr int kMostInCell = 400;
  for (std::int64_t row = cell(place.y) - 1; row <= cell(place.y) + 1; ++row) {
    for (std::int64_t column = cell(place.x) - 1; column <= cell(place.x) + 1; ++column) {
      int left = kMostInCell;
      for (std::uint32_t i = heads_[bucket(column, row)]; i != kEnd && left-- > 0; i = entries_[i].next) {
        const Entry& entry = entries_[i];
        if (length_squared(entry.position - place) < cell_size_ * cell_size_ &&
            cell(entry.position.y) == row && cell(entry.position.x) == column)
          visit(entry);
      }
    }
  }
}

double ParticleHash::fullness(Vec2 place, const WaterDef& water) const {
  double sum = 0;
  near(place, [&](const Entry& entry) {
    if ((mixing_layers(entry.layers) & mixing_layers(water.layers)) == 0) return;
    const double spacing = (entry.spacing + water.spacing) / 2;
    const double squared = length_squared(place - entry.position) / (spacing * spacing);
    sum += smoothing::weight(static_cast<float>(squared)) * (entry.spacing * entry.spacing) /
           (spacing * spacing);
  });
  return sum;
}

bool ParticleHash::is_wet(Vec2 place) const {
  bool wet = false;
  near(place, [&](const Entry& entry) { wet |= distance(place, entry.position) <= entry.spacing; });
  return wet;
}

}  // namespace weft::physics
