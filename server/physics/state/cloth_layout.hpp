#pragma once

#include "physics/state/model.hpp"
#include "physics/state/points.hpp"

namespace weft::physics {

// A cloth's points lie in four subgrids, by the parity of their row and column. Each colour of links then
// joins one stretch of slots to another, with no slot twice, and a kernel needs no gathers.
struct ClothLayout {
  static constexpr std::uint32_t kSubgrids = 4;

  // The spare block keeps the two ends of a vector of links apart, even where it runs past the last row.
  ClothLayout(const Body& body, const ClothDef& cloth)
      : columns(cloth.columns),
        stride((columns + 1) / 2),
        used(whole_blocks((static_cast<std::uint32_t>(body.points.size()) / columns + 1) / 2 * stride)),
        size(used + whole_blocks(stride + 1) + kBlock) {}

  static std::uint32_t subgrid(std::uint32_t row, std::uint32_t column) { return row % 2 * 2 + column % 2; }
  std::uint32_t lane(std::uint32_t row, std::uint32_t column) const { return row / 2 * stride + column / 2; }
  // From the body's first slot, which starts a block.
  std::uint32_t offset(std::uint32_t row, std::uint32_t column) const {
    return subgrid(row, column) * size + lane(row, column);
  }
  std::uint32_t offset(std::uint32_t point) const { return offset(point / columns, point % columns); }

  std::uint32_t columns;
  // Slots in a row of a subgrid, in all of its rows, and in the subgrid with its padding.
  std::uint32_t stride;
  std::uint32_t used;
  std::uint32_t size;
};

}  // namespace weft::physics
