#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/parallel.hpp"
#include "physics/deformable/cloth_kernels.hpp"
#include "physics/state/cloth_layout.hpp"

namespace weft::physics {

// Runs a row of stages over a cloth's lanes with the same result as one whole stage after another, but a tile
// at a time, which stays in cache. Each stage lags behind the one before by as far as its links reach: time
// skewing (Wonnacott 2000). Threads take bands, which narrow from stage to stage, and then the seams between.
class SkewedTiling {
 public:
  SkewedTiling(Slot first, const ClothLayout& layout) : first_(first), layout_(layout) {}

  // The stage reads or writes `slot + lane` for each of these.
  void add_stage(std::span<const Slot> slots);
  void clear();
  // The lanes that are in use at one time, between the first stage and the last.
  std::uint32_t depth() const { return depth_; }
  // For this thread's team.
  std::uint32_t bands() const;

  // Calls `run(stage, lanes, band)`. Calls that overlap in time have different bands.
  template <class Run>
  void sweep(std::uint32_t bands, const Run& run) const {
    const auto start_of = [&](std::size_t band) {
      return whole_blocks(static_cast<std::uint32_t>(layout_.used * band / bands));
    };
    parallel_for(bands, [&](std::size_t band) {
      const kernels::LaneRange whole{start_of(band), start_of(band + 1)};
      for (std::uint32_t begin = whole.begin; begin < whole.end; begin += kTileLanes) {
        for (std::size_t stage = 0; stage < skews_.size(); ++stage) {
          const kernels::LaneRange lanes{border(stage, whole, begin),
                                         border(stage, whole, std::min(begin + kTileLanes, whole.end))};
          if (lanes.begin < lanes.end) run(stage, lanes, band);
        }
      }
    });
    parallel_for(bands - 1, [&](std::size_t band) {
      const std::uint32_t seam = start_of(band + 1);
      for (std::size_t stage = 0; stage < skews_.size(); ++stage)
        run(stage, kernels::LaneRange{seam - skews_[stage].lag, seam + skews_[stage].lead}, band);
    });
  }

 private:
  // About 500 kB. Shorter tiles fit the cache better, but end before the processor has learnt to fetch ahead.
  static constexpr std::uint32_t kTileLanes = 3072;

  // How far before a border between tiles a stage must stop, and how far after one between bands it may
  // start.
  struct Skew {
    std::uint32_t lag = 0;
    std::uint32_t lead = 0;
  };

  // Where a stage has got to in this band when the first has got to `lane`.
  std::uint32_t border(std::size_t stage, kernels::LaneRange band, std::uint32_t lane) const {
    if (lane == layout_.used) return lane;
    const std::uint32_t first = band.begin == 0 ? 0 : band.begin + skews_[stage].lead;
    return std::max(lane, first + skews_[stage].lag) - skews_[stage].lag;
  }

  Slot first_;
  ClothLayout layout_;
  std::vector<Skew> skews_;
  // By subgrid, how far from a border the stages so far leave lanes unfinished, before it and after it.
  std::array<int, ClothLayout::kSubgrids> before_{};
  std::array<int, ClothLayout::kSubgrids> after_{};
  std::uint32_t depth_ = 0;
};

}  // namespace weft::physics
