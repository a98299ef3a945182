#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/parallel.hpp"
#include "physics/collision/box_tree.hpp"
#include "physics/collision/row_sweep.hpp"
#include "physics/tick_meter.hpp"

namespace weft::physics {

// Finds the boxes that overlap once they are rounded to floats, in the order of their indices. How it goes
// about that depends on earlier calls and on the threads, but the result and what the meter is charged depend
// on nothing but the boxes.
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
  std::size_t bytes() const;

 private:
  // One thread's work: the pairs whose lower box is from `first` to `end`.
  struct alignas(kLineBytes) Share {
    // Of all boxes, to sweep its own and the later ones that come near them.
    std::span<const FloatBox> with_neighbours(std::span<const FloatBox> all);
    // `found` counts from `first`, and has none past the next so many boxes.
    void sort_found(std::size_t boxes);
    void filter_candidates(std::span<const FloatBox> all);

    std::uint32_t first = 0;
    std::uint32_t end = 0;
    std::vector<FloatBox> near;
    RowSweep sweep;
    RowSweep::Outcome outcome = RowSweep::Outcome::done;
    IndexPairs found;
    std::vector<std::uint32_t> starts;
    // While every box stays within its padded one, the pairs are among these, as in a Verlet list.
    std::vector<Pair> candidates;
    // The first `kept` are its pairs.
    std::vector<Pair> pairs;
    std::size_t kept = 0;
  };

  // Tells whether each is still within its padded box.
  bool take_boxes(std::span<const Rect> boxes);
  void pad_boxes();
  void cut_shares(std::size_t count);
  // Each finds the candidates, or gives false if there are more than `most`.
  bool find_padded(std::size_t most, TickMeter& meter);
  bool find_in_tree(std::span<const FloatBox> boxes, std::size_t most, TickMeter& meter);
  std::span<const Pair> filter_candidates();
  void test_all_pairs();
  void find_some(TickMeter& meter);

  std::vector<FloatBox> boxes_;
  std::vector<FloatBox> padded_;
  std::vector<Share> shares_;
  std::vector<Pair> pairs_;
  BoxTree tree_;
};

}  // namespace weft::physics
