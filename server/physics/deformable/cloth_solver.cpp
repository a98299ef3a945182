#include "physics/deformable/cloth_solver.hpp"

#include <utility>

#include "physics/deformable/cloth_bounds.hpp"

namespace weft::physics {
namespace {

using ClothPass = ClothPasses::Pass;

// A cloth with no cell near its limit, and nothing to crush it, has its cells looked at only in these passes.
bool looks_at_cells(int substep, int pass) {
  constexpr int kQuietSubsteps = 8;
  return pass == 0 && substep % kQuietSubsteps == 0;
}

}  // namespace

ClothSolver::Cloth::Cloth(const SolverData& data, std::uint32_t owner)
    : arrays(data, owner), links(arrays), bulk_and_links(arrays), tear_check(arrays), pending(arrays) {
  links.add(arrays, ClothPass::relax);
  bulk_and_links.add(arrays, ClothPass::keep_areas).add(arrays, ClothPass::relax);
  tear_check.add(arrays, ClothPass::find_overstretched);
}

void ClothSolver::lay_out(const SolverData& data) {
  cloths_.clear();
  all_lanes_ = most_lanes_ = 0;
  for (std::uint32_t i = 0; i < data.bodies.size(); ++i) {
    if (data.bodies[i].is_compact() || data.bodies[i].body->as<ClothDef>() == nullptr) continue;
    const std::size_t lanes = cloths_.emplace_back(data, i).arrays.layout.used;
    all_lanes_ += lanes;
    most_lanes_ = std::max(most_lanes_, lanes);
  }
}

template <class Visit>
void ClothSolver::for_each_cloth(const Visit& visit) {
  if (cloths_.size() > 1 && most_lanes_ * ThreadTeam::size() <= all_lanes_) {
    parallel_for(cloths_.size(), [&](std::size_t i) { visit(cloths_[i]); });
  } else {
    std::ranges::for_each(cloths_, visit);
  }
}

void ClothSolver::begin_tick(const SolverData& data) {
  for (Cloth& cloth : cloths_) {
    cloth.arrays.bulk.begin_tick(data);
    cloth.arrays.links.begin_tick();
  }
}

void ClothSolver::solve(SolverData& data, int substep, int pass) {
  for (Cloth& cloth : cloths_) {
    cloth.arrays.bulk.follow_tears(data);
    cloth.arrays.links.shrink_rest_offsets(data);
  }
  for_each_cloth([&](Cloth& cloth) {
    const bool looks =
        looks_at_cells(substep, pass) || (pass == 0 && data.bodies[cloth.arrays.owner].near_solid);
    const bool keeps_areas = (looks || cloth.bunched) && cloth.arrays.bulk.acts_in(pass);
    const auto found = (keeps_areas ? cloth.bulk_and_links : cloth.links).run(data, cloth.arrays);
    if (looks) cloth.bunched = found.bunched;
    cloth.strained |= found.overstretched;
  });
  for (const Cloth& cloth : cloths_) stop_at_bounds(data, cloth.arrays.owner);
}

void ClothSolver::tear(SolverData& data, int substep) {
  if (data.parameters().tear_ratio == 0) return;
  for (Cloth& cloth : cloths_) {
    const bool strained = std::exchange(cloth.strained, false);
    if (cloth.arrays.links.rips()) {
      if (substep + 1 == data.substeps) cloth.arrays.links.rip(data);
    } else if (strained && cloth.tear_check.run(data, cloth.arrays).overstretched) {
      cloth.arrays.links.tear_overstretched(data);
    }
  }
}

std::optional<float> ClothSolver::solve_tick(SolverData& data, const kernels::StepLimits& limits) {
  ClothPasses::Findings all;
  for (Cloth& cloth : cloths_) all.add(solve_tick(data, cloth, limits));
  return all.overstretched ? std::nullopt : std::optional(all.longest_step);
}

ClothPasses::Findings ClothSolver::solve_tick(SolverData& data, Cloth& cloth,
                                              const kernels::StepLimits& limits) {
  constexpr std::uint64_t kLaneWork = 40;
  ClothArrays& arrays = cloth.arrays;
  arrays.bulk.follow_tears(data);
  const int iterations = data.parameters().iterations;
  ClothPasses::Findings all;
  ClothPasses& passes = cloth.pending;
  passes.clear();
  for (int i = 0, count = data.substeps * iterations; i < count && !all.overstretched; ++i) {
    const int pass = i % iterations;
    const bool looks = looks_at_cells(i / iterations, pass) && arrays.bulk.acts_in(pass);
    const bool is_last = i + 1 == count;
    if (i == 0) passes.add(arrays, ClothPass::accelerate);
    if ((looks || cloth.bunched) && arrays.bulk.acts_in(pass)) passes.add(arrays, ClothPass::keep_areas);
    passes.add(arrays, ClothPass::relax);
    if (pass + 1 == iterations)
      passes.add(arrays, is_last ? ClothPass::advance : ClothPass::advance_and_accelerate);
    data.meter->pace(kLaneWork * arrays.layout.used);

    // A look goes by itself, since what it finds decides the passes after it.
    const bool next_looks = looks_at_cells((i + 1) / iterations, (i + 1) % iterations) && cloth.bunched;
    if (!looks && !next_looks && !is_last && !passes.is_full()) continue;
    const auto found = passes.run(data, arrays, limits);
    passes.clear();
    if (looks) cloth.bunched = found.bunched;
    all.add(found);
  }
  return all;
}

}  // namespace weft::physics
