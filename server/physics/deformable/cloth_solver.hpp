#pragma once

#include <optional>
#include <vector>

#include "physics/deformable/cloth_passes.hpp"

namespace weft::physics {

// Solves the bulk and the links of every cloth, and stops its inner points at the bounds.
class ClothSolver {
 public:
  void lay_out(const SolverData& data);
  void begin_tick(const SolverData& data);
  void solve(SolverData& data, int substep, int pass);
  // After a substep's last pass.
  void tear(SolverData& data, int substep);

  // All substeps of a tick in which nothing else acts on any cloth, several in each pass over memory. Gives
  // the longest step along either axis; or nothing if a link may tear, and the points are then of no use.
  std::optional<float> solve_tick(SolverData& data, const kernels::StepLimits& limits);

 private:
  struct Cloth {
    Cloth(const SolverData& data, std::uint32_t owner);

    ClothArrays arrays;
    ClothPasses links;
    ClothPasses bulk_and_links;
    ClothPasses tear_check;
    // Those that `solve_tick` has yet to run.
    ClothPasses pending;
    // Whether the last look at its cells found one that is bunched.
    bool bunched = false;
    // A pass of this substep met an overstretched link.
    bool strained = false;
  };

  static ClothPasses::Findings solve_tick(SolverData& data, Cloth& cloth, const kernels::StepLimits& limits);
  // Threads share the cloths if that is even, and else the bands of one after another.
  template <class Visit>
  void for_each_cloth(const Visit& visit);

  std::vector<Cloth> cloths_;
  std::size_t all_lanes_ = 0;
  std::size_t most_lanes_ = 0;
};

}  // namespace weft::physics
