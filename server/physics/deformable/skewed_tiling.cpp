#include "physics/deformable/skewed_tiling.hpp"

namespace weft::physics {

void SkewedTiling::add_stage(std::span<const Slot> slots) {
  // A link that runs down to the left starts one slot before its subgrid.
  const auto place_of = [&](Slot slot) {
    std::uint32_t subgrid = 0;
    for (std::uint32_t i = 1; i < ClothLayout::kSubgrids; ++i)
      subgrid += static_cast<std::uint32_t>(slot + 1 >= first_ + i * layout_.size);
    return std::pair(subgrid, static_cast<int>(slot + 1 - first_ - subgrid * layout_.size) - 1);
  };
  int lag = 0;
  int lead = 0;
  for (const Slot slot : slots) {
    const auto [subgrid, offset] = place_of(slot);
    lag = std::max(lag, before_[subgrid] + offset);
    lead = std::max(lead, after_[subgrid] - offset);
  }
  const Skew skew{whole_blocks(static_cast<std::uint32_t>(lag)),
                  whole_blocks(static_cast<std::uint32_t>(lead))};
  skews_.push_back(skew);
  for (const Slot slot : slots) {
    const auto [subgrid, offset] = place_of(slot);
    before_[subgrid] = std::max(before_[subgrid], static_cast<int>(skew.lag) - offset);
    after_[subgrid] = std::max(after_[subgrid], static_cast<int>(skew.lead) + offset);
  }
  depth_ = std::max(depth_, skew.lag);
}

void SkewedTiling::clear() {
  skews_.clear();
  before_ = after_ = {};
  depth_ = 0;
}

std::uint32_t SkewedTiling::bands() const {
  // Several, so that a quicker thread can take over some of a slower one's.
  constexpr std::uint32_t kBandsPerThread = 8;
  constexpr std::uint32_t kLeastBandLanes = 256;
  const auto threads = static_cast<std::uint32_t>(ThreadTeam::size());
  if (threads == 1) return 1;
  // No stage reaches further into a band than this.
  const std::uint32_t seam_width = std::max(depth_, static_cast<std::uint32_t>(std::ranges::max(before_))) +
                                   static_cast<std::uint32_t>(std::ranges::max(after_)) + 2 * kBlock;
  const std::uint32_t most = layout_.used / std::max(seam_width, kLeastBandLanes);
  return most < threads ? std::max(most, 1U) : std::min(most / threads, kBandsPerThread) * threads;
}

}  // namespace weft::physics
