#include <gmock/gmock.h>

#include <numbers>

#include "core/exact_math.hpp"
#include "core/limits/bodies.hpp"
#include "core/random.hpp"
#include "world/outlines/convex_parts.hpp"
#include "world/outlines/split.hpp"

namespace weft::world {
namespace {

Ring star_ring(Random& random, Vec2 centre, std::uint32_t corners, double least, double most) {
  Ring ring;
  for (std::uint32_t i = 0; i < corners; ++i)
    ring.push_back(centre +
                   exact::direction(2 * std::numbers::pi * i / corners) * random.between(least, most));
  return ring;
}

// Corners on a coarse grid put many in one line, with each other and with a cut.
std::optional<Outline> random_outline(Random& random, bool coarse) {
  std::vector<Ring> rings{star_ring(random, {}, 3 + random.below(40), 5, random.between(5, 12))};
  for (std::uint32_t holes = random.below(5); holes > 0; --holes)
    rings.push_back(
        star_ring(random, {random.between(-4, 4), random.between(-4, 4)}, 3 + random.below(4), 0.5, 1.5));
  for (Ring& ring : rings) {
    for (Vec2& corner : ring)
      corner = coarse ? Vec2{std::round(corner.x), std::round(corner.y)} * 0.1 : corner * 0.1;
  }
  const Outline outline = tidy_outline(rings[0], std::span(rings).subspan(1));
  try {
    check_outline(outline, "");
  } catch (const Refusal&) {
    return std::nullopt;
  }
  return outline;
}

void expect_same_moments(const Moments& sum, const Moments& whole, double tolerance) {
  EXPECT_NEAR(sum.area, whole.area, tolerance);
  EXPECT_NEAR(distance(sum.first, whole.first), 0, tolerance);
  EXPECT_NEAR(sum.second, whole.second, tolerance);
}

std::size_t expect_filled(const Outline& outline) {
  const std::vector<Ring> parts = convex_parts(outline, 8);
  Moments sum;
  for (const Ring& part : parts) {
    EXPECT_THAT(part.size(), ::testing::AllOf(::testing::Ge(3), ::testing::Le(8)));
    for (std::size_t i = 0; i < part.size(); ++i) {
      const Vec2 corner = part[(i + 1) % part.size()];
      EXPECT_GT(cross(corner - part[i], part[(i + 2) % part.size()] - corner), 0);
    }
    EXPECT_EQ(distance_to(outline, moments_of(part).centre()), 0);
    sum += moments_of(part);
  }
  expect_same_moments(sum, moments_of(outline), 1e-4);
  return parts.size();
}

TEST(Outlines, AreFilledExactlyByConvexParts) {
  int with_holes = 0;
  for (std::uint64_t seed = 0; seed < 3000 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const auto outline = random_outline(random, seed % 2 == 0);
    if (!outline) continue;
    expect_filled(*outline);
    with_holes += outline->size() > 2 ? 1 : 0;
  }
  EXPECT_GT(with_holes, 300);
}

TEST(Outlines, TakeFewParts) {
  Random random(1);
  EXPECT_EQ(expect_filled({star_ring(random, {}, 8, 1, 1)}), 1);
  EXPECT_EQ(expect_filled({star_ring(random, {}, 48, 1, 1)}), 8);
  EXPECT_EQ(expect_filled({{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}}), 2);
  EXPECT_EQ(expect_filled({{{0, 0}, {3, 0}, {3, 3}, {2.9, 3}, {2.9, 0.1}, {0.1, 0.1}, {0.1, 3}, {0, 3}}}), 3);
  const Ring hole{{1, 1}, {2, 1}, {2, 2}, {1, 2}};
  EXPECT_EQ(expect_filled(tidy_outline({{0, 0}, {3, 0}, {3, 3}, {0, 3}}, {&hole, 1})), 4);
}

TEST(Outlines, AreFilledAtTheLimitsOfCornersAndHoles) {
  Random random(2);
  expect_filled({star_ring(random, {}, limits::kMaxBodyCorners, 1, 2)});
  std::vector<Ring> holes;
  for (std::size_t i = 0; i < limits::kMaxPolygonHoles; ++i) {
    const std::size_t row = i / 8;
    holes.push_back(
        star_ring(random, {0.5 + static_cast<double>(i % 8), 0.5 + static_cast<double>(row)}, 4, 0.25, 0.25));
  }
  expect_filled(tidy_outline({{0, 0}, {8, 0}, {8, 8}, {0, 8}}, holes));
}

TEST(Outlines, SplitIntoSimplePiecesThatAddUpAndAreNoSlivers) {
  int cuts = 0;
  for (std::uint64_t seed = 0; seed < 3000 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const auto outline = random_outline(random, seed % 2 == 0);
    if (!outline) continue;
    // Through two corners, or through the middle.
    const Ring& outer = outline->front();
    const bool through_middle = seed % 3 == 0;
    const Vec2 from = outer[random.below(outer.size())];
    const Vec2 to = through_middle ? Vec2{} : outer[random.below(outer.size())];
    if (from == to) continue;
    const std::vector<Outline> pieces = split(*outline, Line(from, to), {-10, 10}, 0.005);
    if (through_middle && outer.size() > 4) {
      EXPECT_GE(pieces.size(), 2);
    }
    if (pieces.empty()) continue;
    Moments sum;
    for (const Outline& piece : pieces) {
      EXPECT_GE(thickness_of(piece), 0.0049);
      expect_filled(piece);
      sum += moments_of(piece);
    }
    expect_same_moments(sum, moments_of(*outline), 1e-4);
    ++cuts;
  }
  EXPECT_GT(cuts, 1000);
}

}  // namespace
}  // namespace weft::world
