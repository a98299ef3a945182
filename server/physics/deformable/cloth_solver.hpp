#pragma once

#include <optional>
#include <vector>

#include "physics/deformable/rip_finder.hpp"
#include "physics/state/solver_data.hpp"
#include "physics/step/kernels.hpp"

namespace weft::physics {

// Relaxes the links of cloths and tears them. It is Gauss-Seidel by graph colouring: the links of one colour
// share no point, so a kernel solves them at once.
class ClothSolver {
 public:
  void lay_out(const SolverData& data);
  void begin_tick();
  void solve(SolverData& data);
  // After a substep's last pass.
  void tear(SolverData& data, int substep);

 private:
  // Per lane: where there is no link, or a torn one, the rest length is too long to ever pull.
  struct Colour {
    Slot a = 0;
    Slot b = 0;
    FloatArray rest;
    FloatArray impulse;

    kernels::Run run() {
      return {a, b, static_cast<std::uint32_t>(rest.size()), rest.data(),
              impulse.empty() ? nullptr : impulse.data()};
    }
  };
  struct LinkLane {
    std::uint32_t colour = 0;
    std::uint32_t lane = 0;
  };
  struct Cloth {
    std::uint32_t owner = 0;
    kernels::TearLimit limit;
    std::vector<Colour> colours;
    // Of each link.
    std::vector<LinkLane> link_lanes;
    std::uint32_t slots = 0;
    // A pass of this substep met an overstretched link.
    bool strained = false;
    // While it is grabbed, itself or through links.
    std::optional<RipFinder> rips;
  };

  static void shrink_rest_offsets(const SolverData& data, Cloth& cloth);
  // For thousands of points that lie on the floor, a contact each would cost many times what their links do.
  static void stop_at_bounds(SolverData& data, const Cloth& cloth);
  static Cloth make_cloth(const SolverData& data, std::uint32_t owner, const ClothDef& definition);
  // A link's stretch, as a share of what tears it.
  static float stretch_share(const Points& points, const Cloth& cloth, std::uint32_t link);
  static void sever(SolverData& data, Cloth& cloth, std::uint32_t link);
  static void rip(SolverData& data, Cloth& cloth);

  std::vector<Cloth> cloths_;
};

}  // namespace weft::physics
