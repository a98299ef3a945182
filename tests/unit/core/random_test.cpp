#include "core/random.hpp"

#include <gtest/gtest.h>

#include <array>

namespace weft {
namespace {

TEST(Random, IsSplitMix64) {
  Random random;
  EXPECT_EQ(random.next(), 0xe220a8397b1dcdafU);
  EXPECT_EQ(random.next(), 0x6e789e6aa1b965f4U);
}

TEST(Random, GivesEachSeedAndStreamItsOwnSequence) {
  EXPECT_EQ(Random(1, 2).next(), Random(1, 2).next());
  EXPECT_NE(Random(1, 2).next(), Random(2, 1).next());
  EXPECT_NE(Random(1, 2).next(), Random(1, 3).next());
}

TEST(Random, SpreadsEvenlyBelowABound) {
  Random random(1);
  std::array<int, 6> counts{};
  for (int draw = 0; draw < 60'000; ++draw) ++counts.at(random.below(6));
  for (const int count : counts) EXPECT_NEAR(count, 10'000, 400);
}

}  // namespace
}  // namespace weft
