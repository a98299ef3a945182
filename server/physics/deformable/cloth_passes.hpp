#pragma once

#include <vector>

#include "physics/deformable/cloth_bulk.hpp"
#include "physics/deformable/cloth_links.hpp"
#include "physics/deformable/skewed_tiling.hpp"
#include "physics/step/kernels.hpp"

namespace weft::physics {

// What the passes over one cloth work with.
struct ClothArrays {
  ClothArrays(const SolverData& data, std::uint32_t of_owner)
      : owner(of_owner),
        first(data.bodies[owner].first_slot),
        layout(*data.bodies[owner].body, *data.bodies[owner].body->as<ClothDef>()),
        bulk(data, owner),
        links(data, owner) {}

  std::uint32_t owner;
  Slot first;
  ClothLayout layout;
  ClothBulk bulk;
  ClothLinks links;
};

// A row of passes over one cloth, which go through its memory together.
class ClothPasses {
 public:
  enum class Pass : std::uint8_t {
    accelerate,
    keep_areas,
    relax,
    find_overstretched,
    advance,
    advance_and_accelerate
  };

  struct alignas(kLineBytes) Findings {
    bool bunched = false;
    bool overstretched = false;
    // Along either axis.
    float longest_step = 0;

    void add(const Findings& more) {
      bunched |= more.bunched;
      overstretched |= more.overstretched;
      longest_step = std::max(longest_step, more.longest_step);
    }
  };

  explicit ClothPasses(const ClothArrays& cloth) : tiling_(cloth.first, cloth.layout) {}

  ClothPasses& add(const ClothArrays& cloth, Pass pass);
  void clear() {
    stages_.clear();
    tiling_.clear();
  }
  // Whether more would no longer stay in cache together.
  bool is_full() const;
  Findings run(SolverData& data, ClothArrays& cloth, const kernels::StepLimits& limits = {}) const;

 private:
  struct Stage {
    Pass pass = Pass::relax;
    // Or the subgrid, for a pass over points.
    std::uint32_t colour = 0;
  };

  std::vector<Stage> stages_;
  SkewedTiling tiling_;
};

}  // namespace weft::physics
