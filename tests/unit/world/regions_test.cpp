#include "physics/collision/regions.hpp"

#include <gtest/gtest.h>

#include <map>
#include <set>

#include "core/random.hpp"
#include "physics/state/disjoint_sets.hpp"
#include "support/heavy_worlds.hpp"
#include "support/scoped_threads.hpp"

namespace weft::physics {
namespace {

TEST(Regions, ShareNoSlotWithinARound) {
  constexpr Slot kSlots = 30;
  Regions regions;
  // One of them is empty.
  for (const Slot end : {3U, 4U, 9U, 9U, 15U, 22U, 29U, kSlots}) regions.add(end);
  // By round and slot, the regions whose constraints act on it.
  std::map<std::pair<std::uint32_t, Slot>, std::set<std::uint32_t>> users;
  for (Slot low = 0; low < kSlots; ++low) {
    for (Slot high = low + 1; high < kSlots; ++high) {
      const std::uint32_t region = regions.of(low);
      const std::uint32_t round = regions.round(region, high, low);
      ASSERT_LT(round, regions.size());
      for (const Slot slot : {low, high}) users[{round, slot}].insert(region);
    }
  }
  for (const auto& [place, those] : users) EXPECT_EQ(those.size(), 1U) << place.first << " " << place.second;
}

TEST(DisjointSets, ComeOutTheSameWhenThreadsJoinThemAtOnce) {
  constexpr std::uint32_t kMembers = 20'000;
  Random random(1);
  const auto any = [&] { return static_cast<std::uint32_t>(random.next() % kMembers); };
  std::vector<std::pair<std::uint32_t, std::uint32_t>> joins(kMembers * 3 / 4);
  DisjointSets alone(kMembers);
  for (auto& [a, b] : joins) {
    a = any();
    b = any();
    alone.join(a, b);
  }
  const testing::ScopedThreads limits(4);
  const ThreadTeam team(4);
  DisjointSets shared(kMembers);
  parallel_for(joins.size(),
               [&](std::size_t i) { shared.join_concurrently(joins[i].first, joins[i].second); });
  for (std::uint32_t i = 0; i < kMembers; ++i) ASSERT_EQ(shared.find_concurrently(i), alone.find(i)) << i;
}

// Touching balls, hinged in twos, that a heavy one falls on. The hinges join balls that are far apart in id.
TEST(Regions, LetACrowdBounceAndBreakAlikeWithAnyTeamAndFromAnyTick) {
  constexpr int kBalls = 2000;
  constexpr int kColumns = 100;
  world::World alone = testing::world_with_each(kBalls, [](int i) {
    return world::Ball{
        .at = testing::grid_cell(i * 3 % kBalls, kColumns, 0.1), .radius = 0.05, .restitution = 0.8};
  });
  // The ball in the next cell is so many further on, since three times this is one more than kBalls.
  constexpr int kNextCell = 667;
  std::vector<ObjectId> hinges;
  for (int i = 0; i < kBalls; i += 2) {
    const auto id = static_cast<ObjectId>(i) + 1;
    const auto next = static_cast<ObjectId>((i + kNextCell) % kBalls) + 1;
    const Vec2 between = (alone.engine().position({id}) + alone.engine().position({next})) / 2.0;
    hinges.push_back(alone.spawn(
        {world::Joint{.a = {{id}}, .b = world::ObjectOrPoint{{next}}, .at = between, .break_force = 200}}));
  }
  alone.spawn({world::Ball{.at = {-3, 2.5}, .radius = 0.45, .velocity = {0, -10}, .mass = 200}});

  world::World shared = alone;
  for (const std::size_t threads : {2, 3, 8}) {
    for (int tick = 0; tick < 4; ++tick) alone.step();
    const testing::ScopedThreads limits(threads);
    for (int tick = 0; tick < 4; ++tick) shared.step();
    ASSERT_EQ(shared.hash(), alone.hash()) << threads << " threads";
    shared = world::World::load(shared.save());
  }
  const auto broken =
      std::ranges::count_if(hinges, [&](ObjectId id) { return alone.engine().joint(id).broken; });
  EXPECT_GT(broken, 10);
  EXPECT_LT(broken, std::ssize(hinges));
}

}  // namespace
}  // namespace weft::physics
