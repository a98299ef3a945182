#pragma once

#include <span>
#include <vector>

#include "physics/fluid/wet_surfaces.hpp"

namespace weft::physics {

// A surface near a particle, which a step takes to be a plane.
struct Wall {
  std::uint32_t particle = 0;
  // Towards the particle.
  Vec2f normal;
  float gap = 0;
  // What is added to the gap of a small disc, which fills less than its tangent plane would.
  float bulge = 0;
  // As in Obstacle::Nearest.
  float curvature = 0;
  // 1, less what nearer walls already stand for.
  float share = 1;
  // The part of the particle's surroundings that it fills, and how fast that falls along the normal and along
  // the tangent.
  float weight = 0;
  float slope = 0;
  float tangent_slope = 0;
  // The surface moves as `along` of the way from slot `a` to slot `b`. `lever` is the torque on `a` of a unit
  // force along the normal, and `tangent_lever` that of one at right angles to it.
  Slot a = 0;
  Slot b = 0;
  float along = 0;
  float lever = 0;
  float tangent_lever = 0;
  // The body, solid or link; 0 for the bounds.
  ObjectId id = 0;
  // The particle is behind the edge of a closed outline.
  bool is_behind = false;
  // The particle has a wall of something else too.
  bool is_hemmed_in = false;

  Vec2f tangent() const { return perpendicular(normal); }
};

// Finds the walls of each particle: for each direction the nearest surface, so that the links of a rope and
// the parts of a body make one wall, and a corner two.
class WallFinder {
 public:
  // Where a particle's walls are among those of its band.
  struct Range {
    std::uint32_t first = 0;
    std::uint16_t count = 0;
    std::uint16_t band = 0;
  };

  // The meter holds `other_bytes` for the water.
  void find(const SolverData& data, const ParticleArrays& particles, const ParticleColumns& columns,
            const WetSurfaces& surfaces, std::size_t other_bytes);

  // In the order of their particles, and each one's nearest first.
  std::span<const Wall> walls(const Band& band) const { return bands_[band.index].walls; }
  bool has_walls(std::uint32_t particle) const {
    return (touched_[particle / kCluster] & lane_bit(particle)) != 0;
  }
  Range range_of(std::uint32_t particle) const { return has_walls(particle) ? ranges_[particle] : Range{}; }
  std::span<const Wall> walls_of(std::uint32_t particle) const {
    if (!has_walls(particle)) return {};
    const Range& range = ranges_[particle];
    return std::span(bands_[range.band].walls).subspan(range.first, range.count);
  }

 private:
  static constexpr std::uint32_t kNoCandidate = ~0U;

  struct Candidate {
    Wall wall;
    // The same particle's one before.
    std::uint32_t earlier = kNoCandidate;
  };
  struct alignas(kLineBytes) BandWalls {
    // How far the search has got, and its work in the last round.
    std::size_t next_surface = 0;
    std::uint64_t work = 0;
    std::vector<Candidate> candidates;
    std::vector<Wall> walls;
    // Those of one particle that are yet to be chosen.
    std::vector<Wall> open;
  };
  class Search;

  static std::uint32_t lane_bit(std::uint32_t particle) { return 1U << particle % kCluster; }

  std::vector<BandWalls> bands_;
  // By cluster, a bit for each lane that has walls. Only those have a range, whose `first` is its last
  // candidate until they are chosen.
  std::vector<std::uint32_t> touched_;
  std::vector<Range> ranges_;
};

}  // namespace weft::physics
