#pragma once

#include <vector>

#include "physics/fluid/sph.hpp"
#include "physics/fluid/wall_finder.hpp"

namespace weft::physics {

// Two neighbours with something between them. The kernels count them as any others, and that is taken back.
// Else pressure would pass through what is thin.
struct PartedPair {
  struct Side {
    std::uint32_t particle = 0;
    // Where its wall is among those of its band.
    std::uint32_t band = 0;
    std::uint32_t wall = 0;
  };

  // Takes back their fullness and their viscosity.
  void take_back(ParticleArrays& particles) const;

  Side a;
  Side b;
  // What is taken back of their fullness for a unit of area, and how fast that grows: as `b` moves, and as
  // the normals turn apart.
  float weight = 0;
  Vec2f slope;
  float fading = 0;
  // Their viscous force, over their offset and their areas.
  float drag = 0;
};

// Sets `pairs` to those whose first particle is in the band of the lists.
void find_parted_pairs(const ParticleArrays& particles, const BandNeighbours& lists, const WallFinder& finder,
                       const sph::Material& material, std::vector<PartedPair>& pairs);

}  // namespace weft::physics
