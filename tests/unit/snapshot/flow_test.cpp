#include <gtest/gtest.h>

#include "snapshot/flow/window.hpp"
#include "snapshot/limits.hpp"
#include "snapshot/stream_simulator.hpp"
#include "support/refusals.hpp"

namespace weft::testing {
namespace {

using namespace std::chrono_literals;

// A world that never rests.
class Flow : public ::testing::Test, public StreamSimulator {
 protected:
  Flow() { spawn(world::Emitter{.at = {0, 4}, .lifetime = 0.5, .rate = 120}); }

  // Gives the time at which it began.
  Time watch(Duration duration) {
    const Time start = now;
    run(duration);
    return start;
  }
};

class FlowByAcks : public Flow, public ::testing::WithParamInterface<std::uint64_t> {};
INSTANTIATE_TEST_SUITE_P(Every, FlowByAcks, ::testing::Values(1, 3, 6));

TEST_P(FlowByAcks, EachRateGetsItsFramesAfterOneKeyframe) {
  std::vector<SimulatedViewer*> viewers;
  viewers.reserve(limits::kStreamRates.size());
  for (const int rate : limits::kStreamRates)
    viewers.push_back(&add_viewer({.rate = rate, .ack_every = GetParam()}));
  const Time start = watch(10s);
  for (const SimulatedViewer* viewer : viewers) {
    EXPECT_NEAR(viewer->frames_since(start), 10 * viewer->profile.rate, 2);
    EXPECT_TRUE(viewer->seen.front().keyframe());
    EXPECT_EQ(viewer->keyframes_since(start), 1U);
  }
  EXPECT_EQ(totals.skipped, 0U);
}

TEST_P(FlowByAcks, TheWindowGrowsWithTheRoundTrip) {
  const SimulatedViewer& wifi = add_viewer({.latency = 75ms, .jitter = 30ms, .ack_every = GetParam()});
  const SimulatedViewer& satellite = add_viewer({.latency = 350ms, .jitter = 30ms, .ack_every = GetParam()});
  const Time start = watch(5s);
  const Time settled = watch(20s);
  EXPECT_EQ(wifi.keyframes_since(start), 1U);
  EXPECT_NEAR(wifi.frames_since(settled), 1200, 6);
  EXPECT_NEAR(satellite.frames_since(settled), 1200, 6);
}

TEST_P(FlowByAcks, APathThatGrowsLongerIsMeasuredAgain) {
  SimulatedViewer& viewer = add_viewer({.ack_every = GetParam()});
  run(2s);
  viewer.profile.latency = 100ms;
  run(6s);
  EXPECT_NEAR(viewer.frames_since(watch(10s)), 600, 2);
}

TEST_P(FlowByAcks, ASlowReaderStaysCurrentAndDelaysNobody) {
  const SimulatedViewer& quick = add_viewer();
  std::vector<const SimulatedViewer*> slow;
  for (const Duration pace : {20ms, 32ms, 33ms, 34ms, 36ms})
    slow.push_back(&add_viewer({.time_per_message = pace, .ack_every = GetParam()}));
  const Time start = watch(5s);
  const Time settled = watch(55s);
  for (const SimulatedViewer* viewer : slow) {
    SCOPED_TRACE(viewer->profile.time_per_message / 1ms);
    EXPECT_LT(viewer->worst_age_since(settled) / 1ms, 300);
    EXPECT_GT(viewer->frames_since(settled), 55U * 14);
  }
  EXPECT_NEAR(quick.frames_since(start), 3600, 2);
  EXPECT_GT(totals.skipped, 0U);
}

TEST_P(FlowByAcks, AReaderThatRecoversGetsItsRateBack) {
  SimulatedViewer& viewer = add_viewer({.time_per_message = 150ms, .ack_every = GetParam()});
  run(30s);
  EXPECT_LT(viewer.worst_age_since(watch(20s)) / 1ms, 1500);
  EXPECT_LT(broadcast.rate(viewer.id), 30);
  viewer.profile.time_per_message = 0ms;
  run(12s);
  EXPECT_EQ(broadcast.rate(viewer.id), 60);
  EXPECT_NEAR(viewer.frames_since(watch(5s)), 300, 1);
}

TEST_P(FlowByAcks, AStalledClientGetsNoBacklogButAKeyframeOfThePresent) {
  SimulatedViewer& viewer = add_viewer({.ack_every = GetParam()});
  run(2s);
  viewer.frozen = true;
  run(30s);
  EXPECT_LE(viewer.on_the_way.size(), 14U);
  viewer.frozen = false;
  const Time thawed = watch(300ms);
  EXPECT_EQ(viewer.keyframes_since(thawed), 1U);
  EXPECT_GE(viewer.seen.back().tick() + 1, world_session.world().tick());
  EXPECT_EQ(broadcast.rate(viewer.id), 60);
}

TEST_P(FlowByAcks, HiccupsDoNotLowerTheRate) {
  SimulatedViewer& viewer = add_viewer({.ack_every = GetParam()});
  for (int hiccup = 0; hiccup < 20; ++hiccup) {
    run(1010ms);
    viewer.frozen = true;
    run(250ms);
    viewer.frozen = false;
    ASSERT_EQ(broadcast.rate(viewer.id), 60) << hiccup;
  }
}

TEST_F(Flow, InACrowdAViewerThatWasHeldUpResumesInAPausedWorld) {
  for (int i = 0; i < 400; ++i) add_viewer();
  SimulatedViewer& viewer = add_viewer();
  run(200ms);
  viewer.frozen = true;
  run(500ms);
  edit(world::edit::SetPaused{true});
  viewer.frozen = false;
  const Time thawed = watch(300ms);
  EXPECT_EQ(viewer.keyframes_since(thawed), 1U);
  EXPECT_EQ(viewer.seen.back().tick(), world_session.world().tick());
}

TEST_F(Flow, ACrowdWaitsTogetherForTheServersBacklog) {
  std::vector<SimulatedViewer*> crowd(100);
  for (SimulatedViewer*& viewer : crowd) viewer = &add_viewer();
  run(200ms);
  write_delay = 50ms;
  const Time held = watch(200ms);
  write_delay = 0ms;
  run(500ms);
  for (const SimulatedViewer* viewer : crowd) {
    EXPECT_NEAR(viewer->frames_since(held), 30, 2);
    EXPECT_EQ(viewer->keyframes_since(held), 0U);
  }
}

TEST_F(Flow, ABacklogThatNeverEndsLeavesACrowdSomeFrames) {
  write_delay = 50ms;
  for (int i = 0; i < 100; ++i) add_viewer();
  run(100ms);
  const SimulatedViewer& newcomer = add_viewer();
  const Time joined = watch(2s);
  EXPECT_EQ(newcomer.keyframes_since(joined), 1U);
  EXPECT_NEAR(newcomer.frames_since(joined), 8, 1);
}

TEST_F(Flow, AViewerIsNotBlamedForTheServersBacklog) {
  SimulatedViewer& viewer = add_viewer();
  run(1s);
  const auto keyframes_after_hiccup = [&](Duration delay) {
    viewer.frozen = true;
    write_delay = delay;
    const Time start = watch(300ms);
    viewer.frozen = false;
    write_delay = 0ms;
    run(3s);
    return viewer.keyframes_since(start);
  };
  EXPECT_EQ(keyframes_after_hiccup(300ms), 0U);
  EXPECT_EQ(keyframes_after_hiccup(0ms), 1U);
}

TEST_F(Flow, AClientThatNeverAcknowledgesGetsLittle) {
  const SimulatedViewer& viewer = add_viewer({.ack_every = 0});
  run(20s);
  EXPECT_GE(viewer.seen.size(), limits::kMessagesPerAck);
  EXPECT_LE(viewer.seen.size(), 45U);
}

TEST_F(Flow, ALargeKeyframeOnAThinLineIsNotAnsweredWithAnother) {
  spawn(world::Emitter{.at = {0, 4}, .lifetime = 3, .rate = 2500});
  run(3s);
  const SimulatedViewer& viewer = add_viewer({.latency = 20ms, .time_per_byte = 8us, .ack_every = 3});
  const Time start = watch(6s);
  EXPECT_GT(viewer.seen.front().frame->size(), 100'000U);
  EXPECT_EQ(viewer.keyframes_since(start), 1U);
  EXPECT_LT(viewer.worst_age_since(now - 2s) / 1ms, 100);
}

TEST_F(Flow, LateJoinersShareOneKeyframeAndThenTheFrames) {
  const SimulatedViewer& early = add_viewer();
  run(1s);
  const SimulatedViewer& first = add_viewer();
  const SimulatedViewer& second = add_viewer();
  const Time joined = watch(1s);
  EXPECT_TRUE(first.seen.front().keyframe());
  EXPECT_EQ(first.seen.front().frame, second.seen.front().frame);
  EXPECT_EQ(first.seen.back().frame, early.seen.back().frame);
  EXPECT_EQ(early.keyframes_since(joined), 0U);
}

TEST_F(Flow, TheCountOfMessagesRunsOnAcrossAStop) {
  SimulatedViewer& viewer = add_viewer();
  run(1040ms);
  broadcast.stop(viewer.id);
  EXPECT_EQ(viewer.frames_since(watch(30s)), 0U);
  EXPECT_EQ(broadcast.rate(viewer.id), 0);
  restart(viewer);
  const Time restarted = watch(5s);
  EXPECT_NEAR(viewer.frames_since(restarted), 300, 2);
  EXPECT_EQ(viewer.keyframes_since(restarted), 1U);
}

TEST_F(Flow, NonsenseAcknowledgementsDoNoHarm) {
  const SimulatedViewer& viewer = add_viewer();
  run(1s);
  broadcast.acknowledge(viewer.id, 0, now);
  broadcast.acknowledge(viewer.id, ~0ULL, now);
  broadcast.acknowledge(999, 5, now);
  EXPECT_NEAR(viewer.frames_since(watch(2s)), 120, 1);
}

TEST_F(Flow, NobodyIsMovedBelowFiveFramesASecond) {
  const SimulatedViewer& viewer = add_viewer({.time_per_message = 700ms});
  int lowest = limits::kStreamRates.front();
  for (int second = 0; second < 60; ++second) {
    run(1s);
    lowest = std::min(lowest, broadcast.rate(viewer.id));
  }
  EXPECT_EQ(lowest, 5);
}

TEST_F(Flow, RefusesOtherRates) {
  EXPECT_THAT([&] { add_viewer({.rate = 59}); }, refuses(ErrorCode::invalid_params, "60, 30, 15, 5"));
}

TEST(Window, HoldsItsLimitsHoweverQuicklyItFills) {
  const Time now = Time{} + 1h;
  const auto messages_until_full = [&](std::size_t bytes) {
    snapshot::Window window;
    std::size_t count = 0;
    for (; !window.behind(now, 80ms); ++count) window.sent(bytes, false, now);
    return count;
  };
  EXPECT_EQ(messages_until_full(1), limits::kMaxUnackedMessages);
  EXPECT_EQ(messages_until_full(limits::kMaxUnackedBytes / 16), 16U);
  EXPECT_EQ(messages_until_full(limits::kMaxUnackedBytes), limits::kMessagesPerAck);
}

}  // namespace
}  // namespace weft::testing
