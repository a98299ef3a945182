#include <algorithm>
#include <cmath>
#include <map>

#include "world/particles/fixture.hpp"
#include "world/particles/terrain.hpp"

namespace weft::world {
namespace {

class VolcanoTest : public ParticleWorld {
 protected:
  static constexpr int kFirstEruption = 375;

  VolcanoTest() {
    set(&Settings::bounds, Rect{{-4.8, 0}, {4.8, 4.7}});
    set(&Settings::gravity, 4.2);
    spawn(Volcano{});
  }

  const VolcanoSystem& volcano() const { return world.systems().volcanoes().at(1); }

  static double ground(double x) {
    const double off = std::abs(x);
    return off < 0.42 ? 2.6 + 0.3 * (off / 0.42) * (off / 0.42) : std::max(0.0, 2.9 * (3.1 - off) / 2.68);
  }

  std::size_t peak_over(int ticks) {
    std::size_t peak = 0;
    for (; ticks > 0; --ticks) {
      run(1);
      peak = std::max(peak, volcano().count());
    }
    return peak;
  }

  double mean_ash_x() const {
    double total = 0;
    for (const Ash& flake : volcano().ash()) total += flake.position.x;
    return total / static_cast<double>(volcano().ash().size());
  }
};

TEST_F(VolcanoTest, EruptsAfterSixAndAQuarterSecondsForThreePointTwo) {
  run(300);
  EXPECT_DOUBLE_EQ(volcano().pressure(), 0.8);
  run(74);
  EXPECT_FALSE(volcano().erupting());
  EXPECT_EQ(volcano().count(), 0);
  run(1);
  EXPECT_TRUE(volcano().erupting());
  run(191);
  EXPECT_TRUE(volcano().erupting());
  EXPECT_EQ(seen<Erupted>().size(), 1);
  run(1);
  EXPECT_FALSE(volcano().erupting());
  EXPECT_EQ(volcano().pressure(), 0);
  run(kFirstEruption);
  EXPECT_EQ(seen<Erupted>().size(), 2);
}

TEST_F(VolcanoTest, ADefaultEruptionPeaksAboveAThousandAndUnderTheCap) {
  const std::size_t peak = peak_over(700);
  EXPECT_GT(peak, 1000);
  EXPECT_LE(peak, 1500);
}

TEST_F(VolcanoTest, PowerScalesEmissionSpeedAndLength) {
  change(1, Volcano{.power = 2});
  set(&Settings::gravity_enabled, false);
  run(kFirstEruption + 59);
  EXPECT_NEAR(static_cast<double>(volcano().lava().size()), 440, 1);
  EXPECT_NEAR(static_cast<double>(volcano().ash().size()), 280, 1);
  for (const Lava& drop : volcano().lava()) {
    EXPECT_NEAR(length(drop.velocity), 3.7 * 1.3, 1.3 * 1.3 + 1e-4);
    EXPECT_LE(std::abs(std::atan2(drop.velocity.x, drop.velocity.y)), 35.001 * std::acos(-1) / 180);
  }
  run(204);
  EXPECT_TRUE(volcano().erupting());
  run(1);
  EXPECT_FALSE(volcano().erupting());
}

TEST_F(VolcanoTest, TheCapHoldsAlsoWhenLowered) {
  change(1, Volcano{.power = 3, .max_particles = 4000});
  EXPECT_EQ(peak_over(600), 4000);
  change(1, Volcano{.power = 3, .max_particles = 200});
  EXPECT_EQ(volcano().count(), 200);
  EXPECT_LE(peak_over(100), 200);
}

TEST_F(VolcanoTest, LavaStaysAboveTheTerrainSlidesDownhillAndStopsOnTheFlat) {
  set(&Settings::wind, 0.9);
  run(kFirstEruption);
  std::map<std::uint32_t, Lava> before;
  int slid = 0;
  int stopped = 0;
  for (int tick = 0; tick < 500; ++tick) {
    run(1);
    for (const Lava& drop : volcano().lava()) {
      ASSERT_GE(drop.position.y, ground(drop.position.x) - 1e-5);
      ASSERT_LE(std::abs(drop.position.x), 5.3001);
      const Lava last = std::exchange(before[drop.serial], drop);
      if (!last.landed) continue;
      ASSERT_LE(drop.position.y, last.position.y);
      if (last.position.y > 0 && std::abs(last.position.x) > 0.45) {
        ASSERT_GT(std::abs(drop.position.x), std::abs(last.position.x));
        ++slid;
      }
      stopped += drop.position == last.position && drop.position.y == 0 ? 1 : 0;
    }
  }
  EXPECT_GT(slid, 1000);
  EXPECT_GT(stopped, 1000);
}

TEST_F(VolcanoTest, LavaLandsOnANeighbouringCone) {
  spawn(Volcano{.at = {3, 0}});
  run(kFirstEruption + 200);
  for (const Lava& drop : volcano().lava()) ASSERT_GE(drop.position.y, ground(drop.position.x - 3) - 1e-5);
}

TEST_F(VolcanoTest, LavaFallsFromARaisedConeToTheFloor) {
  change(1, Volcano{.at = {0, 1}});
  run(kFirstEruption + 300);
  EXPECT_GT(std::ranges::count_if(volcano().lava(), [](const Lava& drop) { return drop.position.y == 0; }),
            50);
}

TEST_F(VolcanoTest, AshFollowsTheWindAndItsSwitch) {
  run(kFirstEruption);
  const World start = world;
  for (const double wind : {0.135, -0.135}) {
    world = start;
    set(&Settings::wind, wind);
    run(300);
    EXPECT_GT(mean_ash_x() / wind, 2);
  }
  world = start;
  set(&Settings::wind, 0.9);
  set(&Settings::wind_enabled, false);
  run(300);
  EXPECT_NEAR(mean_ash_x(), 0, 0.05);
}

TEST_F(VolcanoTest, ABallRestsInTheCraterAndARopeOnTheSlopes) {
  const ObjectId ball = spawn(Ball{.at = {0.05, 3.3}, .radius = 0.1});
  const ObjectId rope = spawn(Rope{.from = {0.6, 3}, .to = {2.6, 3}});
  run(kFirstEruption - 1);
  EXPECT_NEAR(world.engine().position({ball, 0}).y, 2.7, 0.05);
  for (std::uint32_t index = 0; index < world.engine().point_count(rope); ++index) {
    const Vec2 point = world.engine().position({rope, index});
    EXPECT_GE(point.y, ground(point.x) - 1e-3);
  }
}

TEST_F(VolcanoTest, HotLavaBurnsRopeAndClothThatItTouchesButNoSoftBody) {
  const ObjectId rope = spawn(Rope{.from = {-1, 3.8}, .to = {1, 3.8}, .pin = RopePins::both});
  const ObjectId cloth = spawn(Cloth{.from = {1.2, 4.6}, .to = {2.2, 4}});
  const ObjectId blob = spawn(SoftBody{.at = {-4, 0.5}});
  run(kFirstEruption - 1);
  EXPECT_TRUE(seen<Tore>().empty());
  run(200);
  EXPECT_GT(world.engine().pieces(rope), 1);
  EXPECT_GT(std::ranges::count(world.engine().links(cloth), false, &physics::LinkState::intact), 0);
  EXPECT_EQ(std::ranges::count(world.engine().links(blob), false, &physics::LinkState::intact), 0);
  EXPECT_FALSE(seen<Tore>().empty());
}

TEST_F(VolcanoTest, ARopeOutOfLavasReachStaysWhole) {
  set(&Settings::bounds, Rect{{-8, 0}, {8, 9}});
  const ObjectId rope = spawn(Rope{.from = {-1, 8}, .to = {1, 8}, .pin = RopePins::both});
  run(kFirstEruption + 200);
  EXPECT_EQ(world.engine().pieces(rope), 1);
}

}  // namespace
}  // namespace weft::world
