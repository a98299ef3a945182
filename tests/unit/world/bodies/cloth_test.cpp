#include <cmath>

#include "core/random.hpp"
#include "world/bodies/lab.hpp"

namespace weft::world {
namespace {

TEST(Cloths, HangFromTwoCornersClearOfTheFloor) {
  Lab lab;
  const ObjectId cloth = lab.add(Cloth{{-2, 8}, {2, 5}, 25, 20});
  lab.run(600);
  EXPECT_EQ(lab.at(cloth, 0), (Vec2{-2, 8}));
  EXPECT_EQ(lab.at(cloth, 24), (Vec2{2, 8}));
  EXPECT_GT(lab.extent(cloth).min.y, 4);
  lab.run(1200);
  EXPECT_TRUE(lab.engine().asleep(cloth));
}

TEST(Cloths, NeverTearUnderTheirOwnWeight) {
  for (const bool shear : {false, true}) {
    for (const auto& [columns, rows, width, height] : {std::tuple(2, 2, 4.0, 3.0),
                                                       {3, 40, 14.0, 4.0},
                                                       {60, 2, 14.0, 0.2},
                                                       {40, 40, 0.3, 0.3},
                                                       {60, 60, 3.0, 3.0},
                                                       {100, 50, 15.0, 7.0},
                                                       {120, 120, 4.0, 4.0}}) {
      Lab lab;
      lab.add(Cloth{{-width / 2, 8.5}, {width / 2, 8.5 - height}, columns, rows, ClothPins::corners, shear});
      lab.run(90);
      EXPECT_EQ(lab.torn(), 0U) << columns << " by " << rows << ", shear " << shear;
    }
  }
}

TEST(Cloths, TheClassicOneHangsWholeInAnyWind) {
  for (const double gust : {0.0, 10.8}) {
    Lab lab({.gravity = 18,
             .gust = gust,
             .damping = 0.99,
             .substeps = 1,
             .iterations = 5,
             .stiffness = 0.8,
             .bounds = {{-4, 0}, {4, 8}}});
    const ObjectId cloth = lab.add(Cloth{{-2.25, 7.5}, {2.1, 3.9}, 30, 25, 3, false});
    lab.run(1800);
    EXPECT_EQ(lab.engine().totals().points, 750U);
    EXPECT_EQ(lab.engine().totals().intact_links, 1445U);
    if (gust == 0) {
      EXPECT_NEAR(lab.extent(cloth).min.y, 3.14, 0.1);
    }
  }
}

TEST(Cloths, DrapeOverACircle) {
  Lab lab;
  lab.add(Circle{{0, 3}, 1});
  const ObjectId cloth = lab.add(Cloth{.from = {-2, 5.5}, .to = {2, 4.5}, .pin = ClothPins::none});
  lab.run(300, [&] {
    for (const Vec2 place : lab.places(cloth)) ASSERT_GE(distance(place, {0, 3}), 1);
  });
  EXPECT_GT(lab.extent(cloth).max.y, 3.95);
  EXPECT_LT(lab.extent(cloth).min.y, 2.9);
  EXPECT_EQ(lab.torn(), 0U);
}

TEST(Cloths, CarryAWaveFromAWhippedCorner) {
  for (const auto& [paused, bulk] : {std::pair(false, 0.0), {true, 0.0}, {false, 0.2}, {true, 0.2}}) {
    Lab lab;
    const ObjectId cloth = lab.add(Cloth{
        .from = {-3, 8}, .to = {3, 5}, .columns = 41, .rows = 21, .pin = ClothPins::edge, .bulk = bulk});
    lab.run(300);
    const std::uint32_t corner = 41 * 20;
    const std::vector<Vec2> rest = lab.places(cloth);
    std::vector<Tick> arrivals(3);
    lab.grab(1, {cloth, corner});
    for (int tick = 1; tick <= 90; ++tick) {
      const double swing = std::sin(std::min(tick, 20) * 0.157);
      lab.drag(1, rest[corner] + Vec2{1.2, 1.2} * swing, paused);
      lab.step();
      for (std::uint32_t i = 0; i < 3; ++i) {
        const std::uint32_t point = corner + 20 * i;
        if (arrivals[i] == 0 && distance(lab.at(cloth, point), rest[point]) > 0.15) arrivals[i] = lab.tick();
      }
    }
    EXPECT_GT(arrivals[0], 0U);
    EXPECT_GT(arrivals[2], arrivals[0]);
    EXPECT_GT(arrivals[1], arrivals[0]);
    // A hem with bulk is also pushed along as a whole, so its middle and its far end start together.
    EXPECT_TRUE(bulk > 0 || arrivals[2] >= arrivals[1]);
    EXPECT_EQ(lab.torn(), 0U);
  }
}

TEST(Cloths, TearUnderAHardPullAtAnySettingUnlessTearingIsOff) {
  for (const auto& [substeps, iterations] : {std::pair(1, 1), {1, 15}, {8, 1}, {32, 1}, {64, 15}}) {
    for (const bool paused : {false, true}) {
      for (const double ratio : {0.0, 2.0}) {
        Lab lab({.substeps = substeps, .iterations = iterations, .tear_ratio = ratio});
        const ObjectId cloth = lab.add(Cloth{{-1, 8}, {1, 6.5}, 9, 7, ClothPins::edge});
        lab.run(10);
        ASSERT_EQ(lab.torn(), 0U);
        lab.grab(1, {cloth, 9 * 6 + 4});
        lab.drag(1, {0, 2}, paused);
        lab.run(30);
        EXPECT_EQ(lab.torn() > 0, ratio > 0) << substeps << " x " << iterations;
      }
    }
  }
}

TEST(Cloths, PulledHardByTheHemRipAlongTheWeave) {
  for (const auto& [pins, shear, columns, pulling_ticks] : {std::tuple(ClothPins::edge, true, 28U, 60),
                                                            {ClothPins::edge, true, 28U, 1},
                                                            {ClothPins::corners, true, 28U, 40},
                                                            {ClothPins::edge, false, 28U, 40},
                                                            {ClothPins::edge, true, 64U, 40}}) {
    SCOPED_TRACE(::testing::Message() << shear << " " << columns << " " << pulling_ticks);
    Lab lab;
    const std::uint32_t rows = columns * 3 / 4;
    const ObjectId cloth = lab.add(Cloth{{-2, 8.5}, {2, 5.5}, columns, rows, pins, shear});
    const PointRef held{cloth, (rows - 1) * columns + columns / 2};
    lab.grab(1, held);
    int ticks_of_tearing = 0;
    for (int tick = 1; tick <= 90; ++tick) {
      const std::size_t before = lab.torn();
      lab.drag(1, {0, 5.5 - 3.5 * std::min(tick, pulling_ticks) / pulling_ticks}, false);
      lab.step();
      ticks_of_tearing += lab.torn() > before;
    }
    EXPECT_GT(ticks_of_tearing, 10);
    // The whole hem comes away in one strip.
    EXPECT_EQ(lab.engine().pieces(cloth), 2U);
    EXPECT_GE(lab.engine().piece(held).size(), 3 * columns);
    EXPECT_EQ(lab.engine().piece(held).size() % columns, 0U);
  }
}

TEST(Cloths, ANickRunsUnderAPullThatWholeClothBears) {
  for (const bool nicked : {false, true}) {
    Lab lab;
    const ObjectId cloth = lab.add(Cloth{{-1.5, 8}, {1.5, 5}, 21, 21, ClothPins::edge});
    if (nicked) lab.set_intact(lab.crossing({-0.2, 5.68}, {0.2, 5.68}), false);
    const std::size_t cut = lab.torn();
    lab.grab(1, {cloth, 21 * 20 + 10});
    for (int tick = 1; tick <= 120; ++tick) {
      lab.drag(1, {0, 5 - 0.7 * tick / 120}, false);
      lab.step();
    }
    EXPECT_EQ(lab.torn() > cut, nicked);
  }
}

TEST(Cloths, KeepWhereABladeWentUntilTheyAreMended) {
  Lab lab;
  const ObjectId cloth = lab.add(Cloth{{0, 8}, {2, 6}, 3, 3, ClothPins::left, false});
  EXPECT_EQ(lab.engine().pins(cloth), (std::vector<std::uint32_t>{0, 3, 6}));
  const Cut cut = lab.crossing({1.25, 9}, {1.25, 5});
  lab.set_intact(cut, false);
  ASSERT_EQ(cut.links.size(), 3U);
  for (const LinkRef link : cut.links) EXPECT_EQ(World::load(lab.save()).engine().link(link).cut_along, 65);
  lab.set_intact(cut, true);
  EXPECT_EQ(lab.engine().link(cut.links[0]).cut_along, 0);
}

TEST(Cloths, ThatLieFlatSlideOnTheFloorByTheirFriction) {
  for (const double wind : {4.5, 7.0}) {
    Lab lab({.damping = 1, .bounds = {{-8, 0}, {80, 9}}});
    const ObjectId cloth =
        lab.add(Cloth{.from = {-1, 2.02}, .to = {1, 0.02}, .pin = ClothPins::none, .bulk = 0});
    lab.run(120);
    lab.set([&](Settings& settings) { settings.wind = wind; });
    lab.run(60, [&] { ASSERT_GT(lab.extent(cloth).min.y, 0.0099); });
    EXPECT_NEAR(lab.engine().centre(cloth).velocity.x, std::max(wind - 0.5 * 9.81, 0.0), 0.02);
  }
}

TEST(Cloths, RipAlongACutAndMendWithoutABang) {
  Lab lab;
  const ObjectId cloth = lab.add(Cloth{.from = {-1, 8}, .to = {1, 6}, .pin = ClothPins::edge});
  const Cut cut = lab.crossing({-2, 7.03}, {2, 7.03});
  lab.set_intact(cut, false);
  EXPECT_EQ(lab.engine().pieces(cloth), 2U);
  lab.run(120);
  EXPECT_LT(lab.extent(cloth).min.y, 0.1);
  lab.set_intact(cut, true);
  lab.run(300, [&] { ASSERT_LT(lab.top_speed(cloth), 15); });
  EXPECT_EQ(lab.torn(), 0U);
  EXPECT_GT(lab.extent(cloth).min.y, 5.8);
}

TEST(Cloths, FallAsleepUnderABallThousandsOfTimesAsHeavyAsTheirPoints) {
  Random random(1);
  for (int i = 0; i < 12; ++i) {
    Lab lab;
    const double half = random.between(0.7, 1.2);
    lab.add(Cloth{{-half, 4}, {half, 3.4}, {}, {}, ClothPins::corners, i % 2 == 0});
    const ObjectId ball =
        lab.add(Ball{.at = {random.between(-0.3, 0.3), 4.6}, .radius = random.between(0.2, 0.4), .mass = 50});
    EXPECT_TRUE(lab.falls_asleep(60)) << i;
    EXPECT_GT(lab.at(ball).y, 3.4) << i;
  }
}

TEST(Cloths, CatchBallsAndSoftBodiesOnTheirOutline) {
  for (const Definition& thing :
       {Definition(Ball{{0, 7}, 0.05}), Definition(Ball{.at = {0, 8}, .radius = 0.3, .mass = 5}),
        Definition(SoftBody{.at = {0, 7}})}) {
    Lab lab;
    lab.add(Cloth{{-2, 5}, {2, 3.5}});
    const ObjectId caught = lab.add(thing);
    lab.run(400);
    EXPECT_GT(lab.extent(caught).min.y, 4.2);
    EXPECT_EQ(lab.torn(), 0U);
  }
}

}  // namespace
}  // namespace weft::world
