#pragma once

#include <optional>
#include <vector>

#include "physics/fluid/obstacle.hpp"
#include "physics/fluid/particle_columns.hpp"
#include "physics/state/solver_data.hpp"
#include "physics/state/topology.hpp"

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

  Vec2f tangent() const { return perpendicular(normal); }
};

// Finds the walls of each particle: for each direction the nearest surface, so that the links of a rope and
// the parts of a body make one wall, and a corner two.
class WallFinder {
 public:
  static constexpr std::uint32_t kNone = ~0U;

  void lay_out(const SolverData& data);
  void begin_tick(const SolverData& data);
  // For a step of so many substeps, in which no particle moves further than `longest_step`. `spacing` is the
  // coarsest.
  void find(const SolverData& data, const ParticleArrays& particles, const ParticleColumns& columns,
            int substeps, float spacing, float longest_step);

  // A particle's come together, nearest first.
  std::span<const Wall> walls() const { return walls_; }
  std::span<const Wall> walls_of(std::uint32_t particle) const {
    return std::span(walls_).subspan(ranges_[particle].first, ranges_[particle].count);
  }

 private:
  struct Candidate {
    Wall wall;
    // The same particle's one before.
    std::uint32_t earlier = kNone;
  };
  struct Range {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };
  class Search;

  void choose(std::uint32_t particle, float spacing);

  // By owner. They are traced in the first tick of a layout that has water awake.
  std::vector<std::optional<std::vector<Contour>>> contours_;
  std::vector<Candidate> candidates_;
  // The particles that have any, and by particle its last.
  std::vector<std::uint32_t> touched_;
  std::vector<std::uint32_t> last_candidates_;
  std::vector<Wall> open_;
  std::vector<Wall> walls_;
  std::vector<Range> ranges_;
};

}  // namespace weft::physics
