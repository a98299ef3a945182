#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "physics/collision/box_tree.hpp"
#include "physics/collision/row_sweep.hpp"

namespace weft::physics {

// Finds the boxes that overlap once they are rounded to floats, in the order of their indices. How it goes
// about that depends on earlier calls, but the result and what the meter is charged depend on nothing but the
// boxes.
class BroadPhase {
 public:
  class Pair {
   public:
    Pair() = default;
    Pair(std::uint32_t a, std::uint32_t b) : low_(std::min(a, b)), high_(std::max(a, b)) {}

    std::uint32_t low() const { return low_; }
    std::uint32_t high() const { return high_; }
    friend auto operator<=>(Pair, Pair) = default;

   private:
    std::uint32_t low_ = 0;
    std::uint32_t high_ = 0;
  };

  // In all three lists, with their room to grow.
  static constexpr std::size_t kPairBytes = 4 * sizeof(Pair);

  std::span<const Pair> find(std::span<const Rect> boxes, TickMeter& meter);
  std::size_t bytes() const { return footprint::of(candidates_, pairs_) + found_.bytes(); }

 private:
  // Tells whether each is still within its padded box.
  bool take_boxes(std::span<const Rect> boxes);
  // Each gives false if there are more than `most`.
  bool find_padded(std::size_t most, TickMeter& meter);
  bool find_in_tree(std::span<const FloatBox> boxes, std::size_t most, TickMeter& meter);
  void sort_found();
  std::span<const Pair> filter_candidates();
  void find_some(TickMeter& meter);

  std::vector<FloatBox> boxes_;
  // While every box stays within its padded one, the pairs are among the candidates, as in a
  // Verlet list.
  std::vector<FloatBox> padded_;
  std::vector<Pair> candidates_;
  std::vector<Pair> pairs_;

  RowSweep sweep_;
  BoxTree tree_;
  IndexPairs found_;
  std::vector<std::uint32_t> starts_;
};

}  // namespace weft::physics
