#include "physics/collision/broad_phase.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <functional>

#include "core/random.hpp"
#include "support/scoped_threads.hpp"

namespace weft::physics {
namespace {

using BoxPairs = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

BoxPairs pairs_by_brute_force(const std::vector<Rect>& boxes) {
  std::vector<Rect> rounded;
  rounded.reserve(boxes.size());
  for (const Rect& box : boxes) rounded.push_back({wide(narrow(box.min)), wide(narrow(box.max))});
  BoxPairs pairs;
  for (std::uint32_t a = 0; a < boxes.size(); ++a) {
    for (std::uint32_t b = a + 1; b < boxes.size(); ++b) {
      if (overlap(rounded[a], rounded[b])) pairs.emplace_back(a, b);
    }
  }
  return pairs;
}

// And the work that was left.
std::pair<BoxPairs, std::int64_t> pairs_found(BroadPhase& broad_phase, const std::vector<Rect>& boxes) {
  TickMeter meter;
  BoxPairs pairs;
  for (const BroadPhase::Pair pair : broad_phase.find(boxes, meter))
    pairs.emplace_back(pair.low(), pair.high());
  return {pairs, meter.work_left()};
}

Rect box_at(Vec2 corner, Vec2 size) { return {corner, corner + size}; }

// Each gives its i-th box.
std::vector<std::function<Rect(int, Random&)>> box_mixes() {
  const auto within = [](Random& random, double most) {
    return Vec2{random.between(0, most), random.between(0, most)};
  };
  return {
      [=](int, Random& random) { return box_at(within(random, 10), within(random, 0.8)); },
      // Flush with each other.
      [](int i, Random&) {
        return box_at(Vec2{i % 20 * 1.0, std::floor(i / 20.0)} * 0.1, {0.1, 0.1});
      },
      // A few that are huge, or nowhere.
      [=](int i, Random& random) {
        if (i % 100 == 0) return i % 200 == 0 ? around({}, 1e5) : kNowhere;
        return box_at(within(random, 3), within(random, i % 50 == 1 ? 3 : 0.1));
      },
      // Two specks, far apart.
      [=](int i, Random& random) {
        return box_at(Vec2{999, 999} * (i % 2 == 0 ? 1 : -1) + within(random, 0.2), {0.01, 0.01});
      },
      [=](int i, Random& random) {
        return box_at(within(random, 100), i % 2 == 0 ? Vec2{20, 0.01} : Vec2{0.01, 20});
      },
      // In a row, in a column, and of no size.
      [](int i, Random&) {
        return box_at({0.07 * i, 0}, {0.1, 0.1});
      },
      [](int i, Random&) {
        return box_at({0, 0.07 * i}, {0.1, 0.1});
      },
      [](int i, Random&) {
        return box_at({i % 300 * 1.0, i % 7 * 1.0}, {});
      },
  };
}

TEST(BroadPhase, FindsWhatBruteForceDoesWhateverItFoundBefore) {
  BroadPhase used;
  Random random(1);
  for (const auto& make : box_mixes()) {
    for (const int count : {0, 1, 2, 16, 17, 40, 500}) {
      std::vector<Rect> boxes(static_cast<std::size_t>(count));
      for (int i = 0; i < count; ++i) boxes[static_cast<std::size_t>(i)] = make(i, random);
      for (const double move : {0.0, 1e-4, 0.02}) {
        for (Rect& box : boxes) {
          const Vec2 by{random.between(-move, move), random.between(-move, move)};
          box = {box.min + by, box.max + by};
        }
        const auto found = pairs_found(used, boxes);
        ASSERT_EQ(found.first, pairs_by_brute_force(boxes)) << count << " " << move;
        for (const auto target : hwy::SupportedAndGeneratedTargets()) {
          hwy::SetSupportedTargetsForTest(target);
          BroadPhase fresh;
          EXPECT_EQ(pairs_found(fresh, boxes), found) << hwy::TargetName(target);
        }
        hwy::SetSupportedTargetsForTest(0);
      }
    }
  }
}

TEST(BroadPhase, FindsAndChargesTheSameWithAnyTeam) {
  Random random(2);
  for (const auto& make : box_mixes()) {
    std::vector<Rect> boxes(1100);
    for (std::size_t i = 0; i < boxes.size(); ++i) boxes[i] = make(static_cast<int>(i), random);
    BroadPhase alone;
    const auto found = pairs_found(alone, boxes);
    ASSERT_EQ(found.first, pairs_by_brute_force(boxes));
    for (const std::size_t threads : {2, 3, 9}) {
      const testing::ScopedThreads limits(threads);
      BroadPhase shared;
      {
        const ThreadTeam team(threads);
        EXPECT_EQ(pairs_found(shared, boxes), found) << threads;
      }
      EXPECT_EQ(pairs_found(shared, boxes), found) << "once " << threads << " threads have gone";
    }
  }
}

TEST(BroadPhase, FallsBackOnItsTreeWhereRowsDoNotSuit) {
  std::vector<Rect> boxes{box_at({0, 1000}, {1, 1})};
  for (int i = 0; i < 3000; ++i) boxes.push_back(box_at({0, 1e-5 * i}, {10, 1.5e-5}));
  std::vector<FloatBox> rounded;
  rounded.reserve(boxes.size());
  for (const Rect& box : boxes) rounded.push_back({narrow(box.min), narrow(box.max)});
  IndexPairs unused;
  ASSERT_EQ(RowSweep().find(rounded, 1'000'000, unused), RowSweep::Outcome::too_many_tests);
  BroadPhase broad_phase;
  EXPECT_EQ(pairs_found(broad_phase, boxes).first, pairs_by_brute_force(boxes));
}

TEST(BroadPhase, GivesAllPairsUpToItsBoundAndAFewForEachBoxOfACrowd) {
  BroadPhase broad_phase;
  // 70 boxes may have 2,424 pairs, and 71 boxes 2,444.
  EXPECT_EQ(pairs_found(broad_phase, std::vector(70, around({}, 1))).first.size(), 2415U);
  const BoxPairs crowd = pairs_found(broad_phase, std::vector(71, around({}, 1))).first;
  EXPECT_GT(crowd.size(), 5 * 71U);
  EXPECT_LE(crowd.size(), 10 * 71U);
  EXPECT_TRUE(std::ranges::is_sorted(crowd));
}

}  // namespace
}  // namespace weft::physics
