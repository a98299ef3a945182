#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "physics/water_definitions.hpp"
#include "snapshot/codec/water_grid.hpp"

namespace weft::snapshot {

// Spreads particles over a grid with the quadratic B-spline, which hides their lattice and reaches only one
// and a half spacings. The sums are whole numbers, so a drop can be taken out again without a trace.
class WaterRasteriser {
 public:
  struct Source {
    std::uint32_t owner = 0;
    std::span<const physics::WaterParticle> particles;
  };

  WaterGrid rasterise(std::span<const Source> sources, const Rect& bounds, double spacing);

 private:
  struct Tally {
    std::uint32_t key = 0;
    std::uint32_t owner = 0;
    std::uint32_t lead = 0;
    std::uint32_t particles = 0;
    Vec2f velocities;
  };
  struct Recent {
    // No tile has this key.
    std::uint32_t key = ~0U;
    std::uint32_t first_node = 0;
  };

  Vec2 place_of(const physics::WaterParticle& particle) const;
  std::uint32_t first_node_of(std::uint32_t column, std::uint32_t row);
  std::uint32_t find_tile(std::uint32_t key);
  // Calls `visit(sum, weight)` for the nine nodes round a particle, and gives the nearest.
  template <class Visit>
  std::uint32_t visit_nodes(const physics::WaterParticle& particle, Visit visit);
  void add(const physics::WaterParticle& particle);
  std::vector<WaterDrop> take_out_drops(std::span<const Source> sources);
  std::vector<WaterTile> tiles() const;
  void clear();

  Rect bounds_;
  double per_metre_ = 1;
  std::uint32_t owner_ = 0;
  std::vector<Tally> tallies_;
  // `kTileNodes` for each tally.
  std::vector<std::uint32_t> sums_;
  // For each particle.
  std::vector<std::uint32_t> nearest_nodes_;
  std::unordered_map<std::uint32_t, std::uint32_t> first_nodes_;
  // A direct-mapped cache of that, which takes most of the time out of four look-ups a particle.
  std::vector<Recent> recent_;
};

}  // namespace weft::snapshot
