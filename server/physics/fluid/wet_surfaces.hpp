#pragma once

#include <optional>
#include <vector>

#include "physics/fluid/obstacle.hpp"
#include "physics/fluid/particle_columns.hpp"
#include "physics/state/solver_data.hpp"
#include "physics/state/topology.hpp"

namespace weft::physics {

// A solid, a part of a body, an edge of an outline or a solid link.
struct WetSurface {
  // As in Wall.
  Slot a = 0;
  Slot b = 0;
  ObjectId id = 0;
  // The bounds have none, and meet all.
  std::optional<Layers> layers;
  bool is_closed = false;
  // How far off a particle meets it, in the particle's spacings.
  float spacings = 0;
  // More than it is expected to move in the step.
  float travel = 0;
  // No particle that is further off meets it in the step.
  float reach = 0;
};

// Lists all that water may meet in one step.
class WetSurfaces {
 public:
  void lay_out(const SolverData& data);
  void begin_tick(const SolverData& data);
  // For a step of so many substeps. `spacing` is the coarsest, and the meter holds `other_bytes` for the
  // water.
  void find(const SolverData& data, const ParticleArrays& particles, const ParticleColumns& columns,
            int substeps, float spacing, std::size_t other_bytes);

  std::size_t size() const { return surfaces_.size(); }
  const WetSurface& surface(std::size_t i) const { return surfaces_[i]; }
  const Obstacle& obstacle(std::size_t i) const { return obstacles_[i]; }
  // Round the obstacle and its reach.
  const Rect& box(std::size_t i) const { return boxes_[i]; }
  // With the room that the lists have to grow.
  std::size_t bytes() const { return 2 * size() * (sizeof(WetSurface) + sizeof(Obstacle) + sizeof(Rect)); }

 private:
  class Search;

  // By owner. They are traced in the first tick of a layout that has water awake.
  std::vector<std::optional<std::vector<Contour>>> contours_;
  std::vector<WetSurface> surfaces_;
  std::vector<Obstacle> obstacles_;
  // Apart, since every band reads them all.
  std::vector<Rect> boxes_;
};

}  // namespace weft::physics
