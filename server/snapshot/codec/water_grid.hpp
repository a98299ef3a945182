#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/vec2.hpp"

// Water as the stream shows it: how full the nodes of a sparse grid are. Lengths are in spacings, which is
// also how far apart the nodes are, from an origin one tile below and left of the bounds.
namespace weft::snapshot {

inline constexpr std::uint32_t kTileSide = 8;
inline constexpr std::uint32_t kTileNodes = kTileSide * kTileSide;
// A tile's key is its row times this, plus its column.
inline constexpr std::uint32_t kTileColumns = 1U << 16U;
// The level of a node in the midst of water.
inline constexpr int kFullLevel = 15;
inline constexpr int kFillsPerLevel = 16;

struct WaterTile {
  std::uint32_t key = 0;
  // Row by row from the bottom.
  std::array<std::uint8_t, kTileNodes> fills{};
  // The mean of its particles.
  Vec2f velocity;
  // The place among the world's waters of the one that has most of them.
  std::uint32_t owner = 0;
};

// A particle that is too far from others for the grid to show it.
struct WaterDrop {
  Vec2f position;
  Vec2f velocity;
};

struct WaterGrid {
  std::size_t particles = 0;
  // By rising key.
  std::vector<WaterTile> tiles;
  // In the order of the particles.
  std::vector<WaterDrop> drops;
};

}  // namespace weft::snapshot
