#pragma once

#include <bit>
#include <vector>

#include "physics/footprint.hpp"
#include "physics/state/points.hpp"

namespace weft::physics {

// Greedy graph colouring. Constraints of one colour share no slot that moves, so lanes or threads can solve
// them at once. A soft constraint's state of rest does not depend on the order of solving, so colours need
// not last.
class Colouring {
 public:
  // A constraint on a slot that has all of these already is given this number, and is solved on its own.
  static constexpr std::uint32_t kColours = 16;

  void clear(const Points& points) {
    slots_.resize(points.count);
    for (Slot i = 0; i < slots_.size(); ++i) slots_[i] = points.yields(i) ? kAll << kColours : 0;
  }

  [[gnu::always_inline]] std::uint32_t take(Slot a, Slot b) {
    const std::uint32_t of_a = slots_[a];
    const std::uint32_t of_b = slots_[b];
    const std::uint32_t taken = (of_a | of_b) & kAll;
    const std::uint32_t first_free = taken + 1;
    slots_[a] = of_a | (first_free & ~taken & of_a >> kColours);
    slots_[b] = of_b | (first_free & ~taken & of_b >> kColours);
    return static_cast<std::uint32_t>(std::countr_zero(first_free));
  }

  std::size_t bytes() const { return footprint::of(slots_); }

 private:
  static constexpr std::uint32_t kAll = (1U << kColours) - 1;

  // The low half has a bit for each colour that a slot has, and the high half for each that it can have.
  std::vector<std::uint32_t> slots_;
};

}  // namespace weft::physics
