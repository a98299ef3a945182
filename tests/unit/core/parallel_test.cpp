#include "core/parallel.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <atomic>
#include <latch>
#include <numeric>
#include <stdexcept>
#include <thread>
#include <vector>

#include "core/parallel_collect.hpp"
#include "support/scoped_threads.hpp"

namespace weft {
namespace {

using testing::ScopedThreads;

std::size_t size_of_team_on_another_thread(std::size_t useful) {
  std::size_t size = 0;
  std::jthread([&] {
    const ThreadTeam team(useful);
    size = ThreadTeam::size();
  }).join();
  return size;
}

TEST(ParallelFor, RunsEachItemOnceInEachOfManyLoops) {
  for (const std::size_t threads : {1, 2, 3, 8}) {
    const ScopedThreads limits(threads);
    const ThreadTeam team(threads);
    std::vector<std::size_t> counts(500);
    for (std::size_t items = 0; items <= counts.size(); ++items) {
      parallel_for(items, 7, [&](Block block) {
        for (std::size_t i = block.begin; i < block.end; ++i) ++counts[i];
      });
    }
    for (std::size_t i = 0; i < counts.size(); ++i) ASSERT_EQ(counts[i], counts.size() - i);
  }
}

TEST(ParallelFor, RunsBlocksAtTheSameTime) {
  const ScopedThreads limits(3);
  const ThreadTeam team(3);
  std::latch all_begun(3);
  std::vector<std::thread::id> threads(3);
  parallel_for(3, [&](std::size_t block) {
    all_begun.arrive_and_wait();
    threads[block] = std::this_thread::get_id();
  });
  EXPECT_EQ(std::ranges::count(threads, std::this_thread::get_id()), 1);
}

TEST(ParallelFor, PassesOnTheFirstBlocksExceptionAndGoesOn) {
  const ScopedThreads limits(4);
  const ThreadTeam team(4);
  const auto throw_late = [](std::size_t block) {
    if (block >= 37) throw std::runtime_error(std::to_string(block));
  };
  for (int i = 0; i < 20; ++i)
    EXPECT_THAT([&] { parallel_for(100, throw_late); }, ::testing::ThrowsMessage<std::runtime_error>("37"));
  EXPECT_EQ(ThreadTeam::size(), 4);
  EXPECT_NO_THROW(parallel_for(37, throw_late));
}

TEST(ParallelFor, IsPlainWithinABlock) {
  const ScopedThreads limits(2);
  const ThreadTeam team(2);
  std::vector<std::size_t> sizes(64);
  parallel_for(8, [&](std::size_t outer) {
    parallel_for(8, [&](std::size_t inner) { sizes[8 * outer + inner] = ThreadTeam::size(); });
  });
  EXPECT_THAT(sizes, ::testing::Each(1));
}

TEST(ParallelCollect, KeepsTheOrderOfTheBlocks) {
  const ScopedThreads limits(3);
  const ThreadTeam team(3);
  std::vector<std::size_t> all;
  parallel_collect(5000, 16, all, [](Block block, std::vector<std::size_t>& list) {
    for (std::size_t i = block.begin; i < block.end; ++i) list.push_back(i);
  });
  std::vector<std::size_t> expected(5000);
  std::iota(expected.begin(), expected.end(), 0);
  EXPECT_EQ(all, expected);
}

TEST(ThreadTeams, HaveNoMoreThanIsUsefulAllowedAndFree) {
  const ScopedThreads limits({.team = 3, .cores = 4});
  EXPECT_EQ(size_of_team_on_another_thread(0), 1);
  EXPECT_EQ(size_of_team_on_another_thread(2), 2);
  EXPECT_EQ(size_of_team_on_another_thread(9), 3);
  const ThreadTeam first(2);
  EXPECT_EQ(size_of_team_on_another_thread(9), 2);
}

// Takes up a core while it lives.
class OtherRoom {
 public:
  OtherRoom() { is_busy_.wait(); }
  OtherRoom(const OtherRoom&) = delete;
  OtherRoom& operator=(const OtherRoom&) = delete;
  ~OtherRoom() { is_done_.count_down(); }

 private:
  std::latch is_busy_{1};
  std::latch is_done_{1};
  std::jthread thread_{[this] {
    const BusyThread busy;
    is_busy_.count_down();
    is_done_.wait();
  }};
};

TEST(ThreadTeams, GetNoHelperWhileEveryCoreIsBusy) {
  const ScopedThreads limits(2);
  const OtherRoom other;
  EXPECT_EQ(size_of_team_on_another_thread(2), 1);
}

TEST(ThreadTeams, LoseTheirHelperWhileAnotherRoomNeedsItsCore) {
  const ScopedThreads limits(2);
  const ThreadTeam team(2);
  const OtherRoom other;
  const std::thread::id leader = std::this_thread::get_id();
  std::atomic<int> helped_blocks = 0;
  for (int i = 0; i < 20; ++i) {
    parallel_for(2, [&](std::size_t /*block*/) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
      if (std::this_thread::get_id() != leader) ++helped_blocks;
    });
  }
  // It looks between loops, so it may take both blocks of one.
  EXPECT_LE(helped_blocks, 2);
}

}  // namespace
}  // namespace weft
