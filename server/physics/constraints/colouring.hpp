#pragma once

#include <bit>
#include <vector>

#include "physics/state/points.hpp"

namespace weft::physics {

// Greedy graph colouring. Constraints of one colour share no slot that moves, so lanes or threads can solve
// them at once. A soft constraint's state of rest does not depend on the order of solving, so colours need
// not last.
class Colouring {
 public:
  // A constraint on a slot that has all of these already is given this number, and is solved on its own.
  static constexpr std::uint32_t kColours = 16;

  void clear(const Points& points) { taken_.assign(points.count, 0); }

  std::uint32_t take(const Points& points, Slot a, Slot b) {
    const auto colour =
        static_cast<std::uint32_t>(std::countr_one(static_cast<std::uint16_t>(taken_[a] | taken_[b])));
    const auto mark = [&](Slot slot) {
      taken_[slot] |= static_cast<std::uint16_t>((points.yields(slot) ? 1U : 0U) << colour);
    };
    mark(a);
    mark(b);
    return colour;
  }

 private:
  std::vector<std::uint16_t> taken_;
};

}  // namespace weft::physics
