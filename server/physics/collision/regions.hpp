#pragma once

#include <array>
#include <cstdint>

#include "core/parallel.hpp"
#include "physics/state/points.hpp"

namespace weft::physics {

// Domain decomposition: a crowd is cut into runs of slots, so that each thread can keep to its own bodies and
// constraints from pass to pass. Things that were made one after another tend to lie together, so most
// constraints are within one region.
//
// A constraint belongs to the region of its lower slot. Its *round* is the exclusive or of its two regions'
// numbers, and 0 if they are one. Within a round, no two regions' constraints share a slot.
//
// The cuts decide the order of solving, so they follow from the model alone, and never from the threads.
class Regions {
 public:
  static constexpr std::uint32_t kMost = 8;

  // None, or a power of two, for so many constraints. Each cut leaves more lanes of batches empty.
  static constexpr std::uint32_t count_for(std::size_t constraints) {
    constexpr std::array<std::size_t, 3> kLeastToDouble{2000, 10'000, 30'000};
    std::uint32_t count = 1;
    for (const std::size_t least : kLeastToDouble) count *= constraints >= least ? 2 : 1;
    return count == 1 ? 0 : count;
  }

  void clear() { count_ = 0; }
  // The next region has the slots up to here.
  void add(Slot end) { ends_[count_++] = end; }

  std::uint32_t size() const { return count_; }

  std::uint32_t of(Slot slot, std::uint32_t least = 0) const {
    while (slot >= ends_[least]) ++least;
    return least;
  }
  // Of a constraint of this region.
  std::uint32_t round(std::uint32_t region, Slot a, Slot b) const {
    return region ^ of(std::max(a, b), region);
  }

  // Calls `visit(region)` for each, in parallel.
  template <class Visit>
  void for_each(const Visit& visit) const {
    parallel_for(count_, [&](std::size_t region) { visit(static_cast<std::uint32_t>(region)); });
  }

  // Calls `visit(region, round)` wherever `has_any(region, round)`, one round after another.
  template <class HasAny, class Visit>
  void for_each_round(const HasAny& has_any, const Visit& visit) const {
    for (std::uint32_t round = 0; round < count_; ++round) {
      std::array<std::uint32_t, kMost> busy{};
      std::size_t count = 0;
      for (std::uint32_t region = 0; region < count_; ++region) {
        if (has_any(region, round)) busy[count++] = region;
      }
      parallel_for(count, [busy, round, &visit](std::size_t i) { visit(busy[i], round); });
    }
  }

 private:
  std::array<Slot, kMost> ends_{};
  std::uint32_t count_ = 0;
};

}  // namespace weft::physics
