#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/vec2.hpp"
#include "physics/footprint.hpp"

namespace weft::physics {

// A Rect in floats. Rounding keeps order, so two whose Rects overlap do too.
struct FloatBox {
  Vec2f min;
  Vec2f max;
};

// Pairs of indices, the lower first. The arrays may be longer than `count`.
struct IndexPairs {
  std::vector<std::int32_t> lows;
  std::vector<std::int32_t> highs;
  std::size_t count = 0;

  std::size_t bytes() const { return footprint::of(lows, highs); }
};

// Sweep and prune (Baraff 1992), in rows about as high as the boxes. A box is in every row that it crosses,
// and is tested against the next few of that row all at once. Coordinates are whole numbers on a fine grid,
// so that sorting takes linear time.
class RowSweep {
 public:
  enum class Outcome : std::uint8_t { done, too_many_pairs, too_many_tests };

  // Finds each two boxes that overlap, and some that are within a step of the grid of it, in no set order.
  // It gives up if the rows do not suit the boxes, as with thousands of flat ones among tall ones.
  Outcome find(std::span<const FloatBox> boxes, std::size_t most_pairs, IndexPairs& found);

  // The boxes in all rows, each row from left to right. The arrays go on for a vector beyond the last.
  struct Rows {
    std::vector<std::int32_t> left;
    std::vector<std::int32_t> right;
    std::vector<std::int32_t> bottom;
    std::vector<std::int32_t> top;
    std::vector<std::int32_t> index;
    // Where each row ends. Row r starts at a height of `r << shift`.
    std::vector<std::uint32_t> ends;
    int shift = 0;
  };

 private:
  struct GridBox {
    std::int32_t left = 0;
    std::int32_t right = 0;
    std::int32_t bottom = 0;
    std::int32_t top = 0;
    std::int32_t index = 0;
  };

  void put_on_grid(std::span<const FloatBox> boxes);
  void sort_by_left();
  void fill_rows();

  std::vector<GridBox> boxes_;
  std::vector<GridBox> spare_;
  std::int32_t highest_ = 0;
  Rows rows_;
};

namespace kernels {
RowSweep::Outcome sweep_rows(const RowSweep::Rows& rows, std::size_t most_pairs, std::size_t most_tests,
                             IndexPairs& found);
}  // namespace kernels

}  // namespace weft::physics
