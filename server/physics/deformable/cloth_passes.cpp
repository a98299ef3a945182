#include "physics/deformable/cloth_passes.hpp"

namespace weft::physics {

ClothPasses& ClothPasses::add(const ClothArrays& cloth, Pass pass) {
  const auto add_stage = [&](std::uint32_t colour, std::span<const Slot> slots) {
    stages_.push_back({pass, colour});
    tiling_.add_stage(slots);
  };
  if (pass == Pass::accelerate || pass == Pass::advance || pass == Pass::advance_and_accelerate) {
    for (std::uint32_t i = 0; i < ClothLayout::kSubgrids; ++i)
      add_stage(i, std::array{cloth.first + i * cloth.layout.size});
  } else if (pass == Pass::keep_areas) {
    for (std::uint32_t i = 0; i < cloth.bulk.colours().size(); ++i)
      add_stage(i, cloth.bulk.colours()[i].corners);
  } else {
    for (std::uint32_t i = 0; i < cloth.links.colours().size(); ++i) {
      if (const auto& colour = cloth.links.colours()[i]; !colour.rest_squared.empty())
        add_stage(i, colour.ends);
    }
  }
  return *this;
}

bool ClothPasses::is_full() const {
  // A third of a tile. More saves no time, and leaves threads fewer bands.
  constexpr std::uint32_t kMostDepth = 900;
  return tiling_.depth() > kMostDepth;
}

ClothPasses::Findings ClothPasses::run(SolverData& data, ClothArrays& cloth,
                                       const kernels::StepLimits& limits) const {
  Points& points = data.points;
  const auto stiffness = static_cast<float>(data.parameters().stiffness);
  const auto run_stage = [&](Stage stage, kernels::LaneRange lanes, Findings& found) {
    const Slot subgrid = cloth.first + stage.colour * cloth.layout.size;
    const SlotRange range{subgrid + lanes.begin, subgrid + lanes.end};
    switch (stage.pass) {
      case Pass::accelerate:
        kernels::accelerate(points, range, limits);
        break;
      case Pass::keep_areas:
        found.bunched |= cloth.bulk.solve(points, stage.colour, lanes);
        break;
      case Pass::relax:
        found.overstretched |= cloth.links.relax(points, stage.colour, lanes, stiffness);
        break;
      case Pass::find_overstretched:
        found.overstretched |= cloth.links.any_overstretched(points, stage.colour, lanes);
        break;
      case Pass::advance:
        found.longest_step = std::max(found.longest_step, kernels::advance_and_measure(points, range));
        break;
      case Pass::advance_and_accelerate:
        found.longest_step =
            std::max(found.longest_step, kernels::advance_and_measure(points, range, limits.keep));
        break;
    }
  };
  Findings all;
  const std::uint32_t bands = tiling_.bands();
  std::vector<Findings> others(bands - 1);
  tiling_.sweep(bands, [&](std::size_t stage, kernels::LaneRange lanes, std::size_t band) {
    run_stage(stages_[stage], lanes, band == 0 ? all : others[band - 1]);
  });
  for (const Findings& each : others) all.add(each);
  return all;
}

}  // namespace weft::physics
