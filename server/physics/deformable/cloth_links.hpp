#pragma once

#include <optional>
#include <vector>

#include "physics/deformable/cloth_kernels.hpp"
#include "physics/deformable/rip_finder.hpp"
#include "physics/state/solver_data.hpp"

namespace weft::physics {

// Relaxes the links of one cloth and tears them. It is Gauss-Seidel by graph colouring: the links of one
// colour share no point, so a kernel solves them at once.
class ClothLinks {
 public:
  // As in kernels::LinkRun. Where there is no link, or a torn one, the rest length is too long to ever pull.
  struct Colour {
    std::array<Slot, 2> ends{};
    FloatArray rest_squared;
    std::vector<std::uint32_t> uneven;
    float tear_squared = 0;
    FloatArray impulse;

    kernels::LinkRun run() {
      return {ends[0], ends[1],      rest_squared.data(),
              uneven,  tear_squared, impulse.empty() ? nullptr : impulse.data()};
    }
  };

  ClothLinks(const SolverData& data, std::uint32_t owner);

  // In the order of solving. Some are empty.
  const std::vector<Colour>& colours() const { return colours_; }

  void begin_tick();
  void shrink_rest_offsets(const SolverData& data);
  // Each tells whether it met an overstretched link.
  bool relax(Points& points, std::size_t colour, kernels::LaneRange lanes, float stiffness) {
    return kernels::relax(points, colours_[colour].run(), lanes, stiffness);
  }
  bool any_overstretched(const Points& points, std::size_t colour, kernels::LaneRange lanes) {
    return kernels::any_overstretched(points, colours_[colour].run(), lanes);
  }

  // While it is grabbed, itself or through links, it tears only by `rip`, at the end of the tick.
  bool rips() const { return rips_.has_value(); }
  void rip(SolverData& data);
  void tear_overstretched(SolverData& data);

 private:
  struct LinkLane {
    std::uint32_t colour = 0;
    std::uint32_t lane = 0;
  };

  void set_rest(std::uint32_t link, float metres);
  // A link's stretch, as a share of what tears it.
  float stretch_share(const Points& points, std::uint32_t link) const;
  void sever(SolverData& data, std::uint32_t link);

  std::uint32_t owner_;
  // A link is overstretched beyond `tear_ratio_ * rest + tear_allowance_`.
  float tear_ratio_;
  float tear_allowance_;
  std::vector<Colour> colours_;
  // Of each link.
  std::vector<LinkLane> link_lanes_;
  std::optional<RipFinder> rips_;
};

}  // namespace weft::physics
