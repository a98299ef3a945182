#include "physics/step/slot_ranges.hpp"

#include "physics/state/cloth_layout.hpp"

namespace weft::physics {
namespace {

// Enough for a thread to take, and few enough to share a thousand bodies evenly.
constexpr Slot kRangeSlots = 512;

// A band of rows at a time, so that a thread gets the rows whose links it solves. The padding never moves.
void add_cloth_ranges(Slot first, const ClothLayout& layout, std::vector<SlotRange>& ranges) {
  // Longer ranges are fetched better.
  constexpr Slot kMostBands = 16;
  const Slot bands = std::min(layout.used / kRangeSlots, kMostBands);
  const auto start_of = [&](Slot band) { return whole_blocks(layout.used * band / bands); };
  for (Slot band = 0; band < bands; ++band) {
    for (Slot subgrid = 0; subgrid < ClothLayout::kSubgrids; ++subgrid) {
      const Slot start = first + subgrid * layout.size;
      ranges.push_back({start + start_of(band), start + start_of(band + 1)});
    }
  }
}

}  // namespace

std::vector<SlotRange> slot_ranges(const SolverData& data) {
  const auto may_turn = [&](std::uint32_t owner) {
    return data.points.any_turns && (owner == SolverData::kNoOwner || data.bodies[owner].is_compact());
  };
  std::vector<SlotRange> ranges;
  for (Slot slot = 0; slot < data.points.count;) {
    const Body* body =
        data.owners[slot] == SolverData::kNoOwner ? nullptr : data.bodies[data.owners[slot]].body;
    if (const auto* cloth = body != nullptr ? body->as<ClothDef>() : nullptr) {
      if (const ClothLayout layout(*body, *cloth); layout.used >= kRangeSlots) {
        add_cloth_ranges(slot, layout, ranges);
        slot += ClothLayout::kSubgrids * layout.size;
        continue;
      }
    }
    const bool turns = std::ranges::any_of(std::span(data.owners).subspan(slot, kBlock), may_turn);
    if (ranges.empty() || ranges.back().end != slot || ranges.back().turns != turns ||
        slot - ranges.back().begin >= kRangeSlots)
      ranges.push_back({slot, slot, turns});
    slot += kBlock;
    ranges.back().end = slot;
  }
  return ranges;
}

}  // namespace weft::physics
