#pragma once

#include <array>

#include "physics/deformable/cloth_kernels.hpp"
#include "physics/state/cloth_layout.hpp"
#include "physics/state/solver_data.hpp"

namespace weft::physics {

// Keeps each whole cell of one cloth from being crushed below a share of its area, or turned over.
class ClothBulk {
 public:
  // The cells whose top left points lie in one subgrid, and so share no corner.
  struct Colour {
    std::array<Slot, 4> corners{};
    FloatArray whole;
  };

  ClothBulk(const SolverData& data, std::uint32_t owner);

  // None if it has no bulk to keep.
  const std::vector<Colour>& colours() const { return colours_; }

  void begin_tick(const SolverData& data);
  // Where the cloth meets nothing, only its own links crush it, and the first pass of a substep is enough.
  bool acts_in(int pass) const { return pass < passes_ && !colours_.empty(); }
  // Leaves out the cells that have been torn since.
  void follow_tears(const SolverData& data);
  // Tells whether it met a cell that is bunched.
  bool solve(Points& points, std::size_t colour, kernels::LaneRange lanes) const {
    return kernels::keep_areas(points, {colours_[colour].corners, colours_[colour].whole.data()}, lanes,
                               limit_);
  }

 private:
  void find_whole(const Body& body);

  std::uint32_t owner_;
  std::uint32_t revision_ = 0;
  int passes_ = 1;
  kernels::AreaLimit limit_;
  std::vector<Colour> colours_;
};

}  // namespace weft::physics
