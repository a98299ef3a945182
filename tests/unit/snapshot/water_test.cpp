#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "snapshot/codec/water_delta_encoder.hpp"
#include "snapshot/water_rasteriser.hpp"

namespace weft::testing {
namespace {

using Particles = std::vector<physics::WaterParticle>;

constexpr double kWaterSpacing = 0.05;
constexpr Rect kWaterBounds{{-8, 0}, {8, 9}};

// `noise` moves each particle by up to that share of a spacing, in a way that `seed` chooses.
Particles water_block(Vec2 corner, int columns, int rows, double noise = 0, int seed = 0) {
  Particles particles;
  for (int i = 0; i < columns * rows; ++i) {
    const int row = i / columns;
    const Vec2 off{std::sin(12.9898 * i * i + seed), std::sin(78.233 * i * i + seed)};
    particles.push_back({corner + (Vec2{i % columns + 0.5, row + 0.5} + off * noise) * kWaterSpacing});
  }
  return particles;
}

snapshot::WaterGrid grid_of(const Particles& particles, const Rect& bounds = kWaterBounds,
                            double spacing = kWaterSpacing) {
  const std::array<snapshot::WaterRasteriser::Source, 1> sources{{{0, particles}}};
  return snapshot::WaterRasteriser().rasterise(sources, bounds, spacing);
}

// Nodes count from the corner of the bounds.
double level_at(const snapshot::WaterGrid& grid, std::uint32_t x, std::uint32_t y) {
  const auto tile = std::ranges::find(grid.tiles, (y / 8 + 1) * snapshot::kTileColumns + x / 8 + 1,
                                      &snapshot::WaterTile::key);
  return tile == grid.tiles.end() ? 0 : tile->fills.at(y % 8 * 8 + x % 8) / 16.0;
}

TEST(WaterGrid, IsFullInsideDespiteNoise) {
  const snapshot::WaterGrid grid = grid_of(water_block({-8, 0}, 50, 50, 0.15));
  for (std::uint32_t i = 0; i < 40 * 40; ++i) ASSERT_EQ(level_at(grid, 8 + i % 40, 8 + i / 40), 15) << i;
  EXPECT_EQ(level_at(grid, 20, 52), 0);
}

TEST(WaterGrid, ShowsAFilmOrADropWhereverItLiesBetweenNodes) {
  for (int eighths = 0; eighths < 8; ++eighths) {
    const double shift = kWaterSpacing * eighths / 8;
    const snapshot::WaterGrid film = grid_of(water_block({-7 + shift, 1 + shift}, 30, 1));
    EXPECT_LE(film.drops.size(), 2U);
    for (std::uint32_t x = 23; x < 48; ++x)
      EXPECT_GE(std::max(level_at(film, x, 20), level_at(film, x, 21)), 9.5) << eighths;

    const snapshot::WaterGrid drop = grid_of(water_block({-7 + shift, 1 + shift}, 1, 1));
    ASSERT_EQ(drop.drops.size(), 1U);
    EXPECT_NEAR(drop.drops[0].position.x, 28.5 + eighths / 8.0, 1e-4);
    EXPECT_TRUE(drop.tiles.empty());
  }
}

TEST(WaterGrid, GrowsWithTheParticlesAndNotWithTheBounds) {
  Particles particles;
  for (const Vec2 corner : {Vec2{-1000, -1000}, Vec2{999.99, 999.99}}) {
    for (const Vec2 offset : {Vec2{0, 0}, Vec2{0.01, 0}, Vec2{0, 0.01}, Vec2{0.01, 0.01}})
      particles.push_back({corner + offset});
  }
  const snapshot::WaterGrid grid = grid_of(particles, {{-1000, -1000}, {1000, 1000}}, 0.01);
  EXPECT_LE(grid.tiles.size(), 8U);
  EXPECT_EQ(grid.tiles.back().key, 25'001 * snapshot::kTileColumns + 25'001);
}

TEST(WaterStream, SendsNoNodeOfWaterThatOnlyTrembles) {
  snapshot::WaterDeltaEncoder encoder;
  const auto bytes_of = [&](const Particles& particles) {
    snapshot::Snapshot snapshot;
    snapshot.pools = {{1, std::make_shared<const snapshot::WaterGrid>(grid_of(particles))}};
    Packer out;
    encoder.advance(snapshot, 1, out);
    return out.view().size();
  };
  const auto trembling = [](int seed) { return water_block({-7.99, 0.02}, 100, 40, 0.01, seed); };
  EXPECT_GT(bytes_of(trembling(0)), 200U);
  for (int seed = 1; seed < 20; ++seed) bytes_of(trembling(seed));
  // The id, the count of particles, and that there are no tiles, nodes or runs of drops.
  for (int seed = 1; seed < 20; ++seed) EXPECT_EQ(bytes_of(trembling(seed)), 6U);
}

}  // namespace
}  // namespace weft::testing
