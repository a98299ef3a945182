// Water is cut into as many bands as suit the threads. Nothing may show where.

#include "core/parallel.hpp"
#include "physics/tick_meter.hpp"
#include "support/refusals.hpp"
#include "world/water/water_lab.hpp"

namespace weft::world {
namespace {

using testing::refuses;

class WaterBands : public ::testing::Test {
 protected:
  static constexpr ObjectId kWater = 1;

  void TearDown() override { set_thread_limits(before_); }

  // With a team of its own, since the solver makes none for so little water.
  static std::vector<physics::WaterParticle> stepped(physics::Engine engine, ObjectId water,
                                                     std::size_t threads, int ticks) {
    set_thread_limits({.team = threads, .cores = threads});
    const ThreadTeam team(threads);
    EXPECT_EQ(ThreadTeam::size(), threads);
    for (int i = 0; i < ticks; ++i) {
      physics::TickMeter meter;
      engine.step(i * kTickSeconds, {}, meter);
    }
    const std::span<const physics::WaterParticle> particles = physics::particles_of(engine, water);
    return {particles.begin(), particles.end()};
  }

  static void expect_alike_at_any_count(const physics::Engine& engine, ObjectId water, int ticks) {
    const std::vector<physics::WaterParticle> alone = stepped(engine, water, 1, ticks);
    EXPECT_FALSE(std::ranges::equal(alone, physics::particles_of(engine, water)));
    for (const std::size_t threads : {2U, 3U, 8U})
      EXPECT_TRUE(stepped(engine, water, threads, ticks) == alone) << threads << " threads";
  }

  // In 30 by 7 cm on the floor, as only stored data could have them.
  static physics::Engine packed(int count) {
    physics::Engine engine = Tank(2).engine();
    physics::set_water(engine, kWater, {.spacing = 0.05, .density = 10});
    std::vector<physics::WaterParticle> particles;
    particles.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) particles.push_back({{0.5 + 0.3 * i / count, 0.02 + 0.01 * (i % 7)}});
    physics::add_particles(engine, kWater, particles);
    return engine;
  }

 private:
  ThreadLimits before_ = thread_limits();
};

TEST_F(WaterBands, MayEndAtThinWallsAndUnderBodies) {
  Tank tank(4, 3);
  tank.add(Rope{{0.5, 0.25}, {3.5, 0.3}, 30});
  tank.add(RigidBody{.at = {1, 0.06}, .size = {0.8, 0.1}});
  tank.add(Ball{.at = {3, 0.12}, .radius = 0.1});
  const ObjectId water = tank.add(Water{{0, 0}, {2, 0.5}});
  tank.add(Water{{2, 0}, {4, 0.5}, 0.08, 6, 0.5});
  expect_alike_at_any_count(tank.engine(), water, 10);
}

TEST_F(WaterBands, MayBeFewerThanTheThreads) {
  Tank tank(0.5);
  const ObjectId water = tank.fill_to(2);
  expect_alike_at_any_count(tank.engine(), water, 10);
}

TEST_F(WaterBands, MayTakeSeveralRoundsToSearch) { expect_alike_at_any_count(packed(2500), kWater, 1); }

TEST_F(WaterBands, AreRefusedIfPackedTooTightly) {
  const physics::Engine engine = packed(20'000);
  for (const std::size_t threads : {1U, 3U})
    EXPECT_THAT([&] { stepped(engine, kWater, threads, 1); },
                refuses(ErrorCode::over_limit, "packed too tightly"));
}

}  // namespace
}  // namespace weft::world
