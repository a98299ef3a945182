#include <cmath>
#include <numbers>

#include "core/random.hpp"
#include "world/bodies/lab.hpp"

namespace weft::world {
namespace {

TEST(Links, APendulumKeepsItsPeriodAndAmplitude) {
  Lab lab = Lab::undamped();
  const double start = 10 * std::numbers::pi / 180;
  const ObjectId pivot = lab.add_anchor({0, 5});
  const ObjectId bob = lab.add(Ball{.at = {std::sin(start), 5 - std::cos(start)}, .radius = 0.05});
  lab.add(Link{{pivot}, {bob}});
  std::vector<double> crossings;
  double late_amplitude = 0;
  double before = lab.at(bob).x;
  lab.run(3600, [&] {
    const double x = lab.at(bob).x;
    if (before > 0 && x <= 0) crossings.push_back(lab.time() + kTickSeconds * x / (before - x));
    if (lab.time() > 57) late_amplitude = std::max(late_amplitude, std::asin(x));
    before = x;
  });
  EXPECT_NEAR((crossings.back() - crossings.front()) / static_cast<double>(crossings.size() - 1), 2.0099,
              0.0005);
  EXPECT_NEAR(late_amplitude, start, start * 0.005);
}

TEST(Links, ADoublePendulumKeepsItsEnergy) {
  Lab lab = Lab::undamped();
  const ObjectId pivot = lab.add_anchor({0, 5});
  const ObjectId elbow = lab.add(Ball{.at = {1, 5}, .radius = 0.01, .mass = 1});
  const ObjectId hand = lab.add(Ball{.at = {1.8, 5}, .radius = 0.01, .mass = 1});
  lab.add(Link{{pivot}, {elbow}});
  lab.add(Link{{elbow}, {hand}});
  const double energy = lab.total_energy();
  lab.run(1800, [&] { ASSERT_NEAR(lab.total_energy(), energy, 0.3) << lab.tick(); });
}

TEST(Links, ReportTensionAndBreakAtTheirForce) {
  for (const LinkType type : {LinkType::rod, LinkType::string}) {
    for (const double strength : {15.0, 25.0}) {
      Lab lab;
      const ObjectId hook = lab.add_anchor({0, 5});
      const ObjectId load = lab.add(Ball{.at = {0, 4}, .mass = 2});
      const ObjectId link = lab.add(Link{.a = {hook}, .b = {load}, .type = type, .break_force = strength});
      lab.run(200);
      EXPECT_EQ(lab.engine().joint(link).broken, strength < 19.62);
      EXPECT_NEAR(lab.engine().joint(link).tension, strength < 19.62 ? 0 : 19.62, 0.01);
    }
  }
}

TEST(Links, AStringGoesSlackAndARodDoesNot) {
  for (const LinkType type : {LinkType::rod, LinkType::string}) {
    Lab lab;
    const ObjectId hook = lab.add_anchor({0, 5});
    const ObjectId load = lab.add(Ball{.at = {0.6, 5.8}, .radius = 0.05});
    lab.add(Link{{hook}, {load}, type});
    double shortest = 1;
    lab.run(120, [&] {
      shortest = std::min(shortest, distance(lab.at(load), {0, 5}));
      ASSERT_LT(distance(lab.at(load), {0, 5}), 1.0001);
    });
    EXPECT_NEAR(shortest, type == LinkType::rod ? 1 : 0.6, 0.005);
  }
}

TEST(Links, ASpringFollowsHookesLaw) {
  Lab lab = Lab::undamped();
  const ObjectId hook = lab.add_anchor({0, 8});
  const ObjectId load = lab.add(Ball{.at = {0, 7}, .mass = 2});
  lab.add(Link{{hook}, {load}, LinkType::spring, 50});
  lab.run(1200, [&] { ASSERT_NEAR(lab.at(load).y, 7 - 0.3924 * (1 - std::cos(5 * lab.time())), 0.002); });
}

TEST(Links, AStiffSpringOnALightRopeFollowsItToo) {
  Lab lab;
  const ObjectId rope = lab.add(Rope{.from = {0, 8}, .to = {0, 6}, .mass = 0.05});
  const ObjectId load = lab.add(Ball{.at = {0, 5}, .mass = 20});
  lab.add(Link{{rope, lab.last(rope)}, {load}, LinkType::spring, 1e5});
  ASSERT_TRUE(lab.falls_asleep(30));
  EXPECT_NEAR(distance(lab.at(rope, lab.last(rope)), lab.at(load)) - 1, 20 * 9.81 / 1e5, 4e-5);
}

TEST(Links, ASpringThatGivesWayReportsNoMoreEnergyThanItWasGiven) {
  Lab lab({.gravity = 0, .substeps = 1});
  const ObjectId light = lab.add(Ball{.at = {7.9, 4}, .radius = 0.1, .mass = 0.002});
  const ObjectId heavy = lab.add(Ball{.at = {4, 4}, .velocity = {3, 0}, .mass = 2});
  lab.add(Link{{light}, {heavy}, LinkType::spring, 1e7});
  lab.run(300, [&] { ASSERT_LT(lab.total_energy(), 9.001); });
}

TEST(Links, OfTheWrongLengthReelInGently) {
  for (const double wanted : {0.0, 1.0, 4.0}) {
    Lab lab({.gravity = 0});
    const ObjectId a = lab.add(Ball{.at = {-1.5, 4}});
    const ObjectId b = lab.add(Ball{.at = {1.5, 4}});
    lab.add(Link{.a = {a}, .b = {b}, .length = wanted});
    lab.run(90, [&] { ASSERT_LT(lab.top_speed(a), 2.1); });
    EXPECT_NEAR(distance(lab.at(a), lab.at(b)), wanted, 1e-4);
    EXPECT_LT(lab.top_speed(a), 1e-3);
  }
}

TEST(Links, ThatCannotReachTheirLengthWaitWithoutStrainAndGoOnWhenFreed) {
  Lab lab({.gravity = 0});
  const ObjectId wall = lab.add(Box{{0, 4}, {0.2, 4}});
  const ObjectId ball = lab.add(Ball{.at = {2, 4}, .mass = 1, .restitution = 0});
  const ObjectId link = lab.add(Link{.a = {lab.add_anchor({-2, 4})}, .b = {ball}, .length = 1});
  lab.run(120);
  EXPECT_NEAR(lab.at(ball).x, 0.3, 1e-3);
  EXPECT_TRUE(lab.engine().asleep(ball));
  // Winched all the way in, it would pull with 5 MN.
  EXPECT_LT(lab.engine().joint(link).tension, 1001);
  lab.remove(wall);
  lab.run(90, [&] { ASSERT_LT(lab.top_speed(ball), 7); });
  EXPECT_NEAR(lab.at(ball).x, -1, 1e-3);
}

TEST(Links, ThatContradictEachOtherComeToRest) {
  Lab lab;
  const ObjectId a = lab.add(Ball{{-2, 3}});
  const ObjectId b = lab.add(Ball{{2, 4}});
  lab.add(Link{.a = {a}, .b = {b}});
  lab.add(Link{.a = {a}, .b = {b}, .type = LinkType::string, .length = 0});
  lab.run(600, [&] { ASSERT_LT(lab.top_speed(a), 10); });
  EXPECT_TRUE(lab.engine().asleep(a));
}

TEST(Ropes, MendedInMidFallReelTheLoosePieceBackUp) {
  Lab lab;
  const ObjectId rope = lab.add(Rope{{0, 8.5}, {0, 6.5}, 11});
  const auto cut = lab.crossing({-1, 7.6}, {1, 7.6});
  lab.set_intact(cut, false);
  lab.run(50);
  lab.set_intact(cut, true);
  lab.run(240);
  EXPECT_EQ(lab.torn(), 0U);
  EXPECT_NEAR(lab.rope_length(rope), 2, 0.002);
}

TEST(Ropes, PinnedFarBeyondTheirReachTear) {
  Lab lab;
  const ObjectId rope = lab.add(Rope{{-4, 8}, {-2, 8}, 11, RopePins::both});
  lab.grab(1, {rope, 10});
  lab.drag(1, {4, 8}, true);
  lab.release(1);
  lab.run(120);
  EXPECT_EQ(lab.torn(), 1U);
}

TEST(Ropes, TautWithAShapePutOnThemGiveWayAndRest) {
  for (const double offset : {0.05, 0.15, 0.25}) {
    Lab lab;
    const ObjectId rope = lab.add(Rope{{-1.2, 5.5}, {2.3, 3.2}, {}, RopePins::both});
    lab.run(120);
    lab.add(Circle{{0.55, 4.35 - offset}, 0.35});
    lab.run(1800);
    EXPECT_TRUE(lab.engine().asleep(rope)) << offset;
    EXPECT_EQ(lab.torn(), 0U);
  }
}

TEST(Ropes, WhirledRoundTheirPinSlowDown) {
  for (const int substeps : {1, 4, 32, 64}) {
    for (const int points : {3, 4, 6}) {
      for (const double speed : {20, 60, 200}) {
        Lab lab({.substeps = substeps, .tear_ratio = 0});
        const ObjectId rope = lab.add(Rope{{0, 4.5}, {0.15 * (points - 1), 4.5}, points});
        lab.grab(1, {rope, lab.last(rope)});
        lab.release(1, Vec2{0, speed});
        lab.run(2400);
        EXPECT_LT(lab.top_speed(rope), 0.1) << substeps << " substeps, " << points << " points, " << speed;
      }
    }
  }
}

// The longest that a 2 m rope of 0.2 kg gets with a ball on its end.
double loaded_length(const Settings& settings, Vec2 way, int points, double kilograms, double tie) {
  Lab lab(settings);
  const Vec2 top{0, 6};
  const ObjectId rope = lab.add(Rope{top, top + way * 2, points, RopePins::start, 0.2});
  const ObjectId ball = lab.add(Ball{.at = top + way * (2 + tie), .radius = 0.15, .mass = kilograms});
  lab.add(Link{{rope, lab.last(rope)}, {ball}});
  const double energy = lab.total_energy();
  double longest = 0;
  double most_energy = energy;
  lab.run(400, [&] {
    longest = std::max(longest, lab.rope_length(rope));
    most_energy = std::max(most_energy, lab.total_energy());
  });
  EXPECT_LT(most_energy - energy, kilograms * 0.2);
  return longest;
}

TEST(Ropes, HoldTheirLengthUnderAHeavyBall) {
  for (const Vec2 way : {Vec2{0, -1}, Vec2{1, 0}, Vec2{0.6, 0.8}}) {
    for (const double tie : {0.0, 0.2}) {
      SCOPED_TRACE(::testing::Message() << way.x << " " << tie);
      EXPECT_LT(loaded_length({.tear_ratio = 0}, way, 21, 10, tie), 2.02);
      EXPECT_LT(loaded_length({}, way, 101, 20, tie), way.y > 0 ? 2.04 : 2.002);
    }
  }
}

TEST(Ropes, StayStableUnderLoadAtLowSettings) {
  for (const int substeps : {1, 2, 4, 8, 16}) {
    for (const double stiffness : {0.1, 1.0}) {
      SCOPED_TRACE(::testing::Message() << substeps << " " << stiffness);
      const Settings settings{.substeps = substeps, .stiffness = stiffness, .tear_ratio = 0};
      EXPECT_LT(loaded_length(settings, {1, 0}, 21, 10, 0), stiffness == 1 ? 2.2 : 10);
    }
  }
}

TEST(Ropes, SwingAndSettle) {
  Lab lab;
  const ObjectId rope = lab.add(Rope{{0, 8}, {3, 8}});
  double leftmost = 0;
  double energy = lab.total_energy();
  lab.run(3600, [&] {
    leftmost = std::min(leftmost, lab.at(rope, lab.last(rope)).x);
    ASSERT_LT(lab.total_energy(), energy + 0.05) << lab.tick();
    energy = std::min(energy, lab.total_energy());
  });
  EXPECT_LT(leftmost, -1.5);
  EXPECT_LT(distance(lab.at(rope, lab.last(rope)), {0, 5}), 0.01);
  EXPECT_TRUE(lab.engine().asleep(rope));
}

TEST(Ropes, CutInTheMiddleAreTwoPiecesAndTheLooseOneLiesDown) {
  Lab lab;
  const ObjectId rope = lab.add(Rope{{0, 8}, {0, 4}, 21});
  lab.set_intact(lab.crossing({-1, 6}, {1, 6}), false);
  EXPECT_EQ(lab.engine().pieces(rope), 2U);
  lab.run(400);
  EXPECT_NEAR(lab.at(rope, 9).y, 6.2, 0.001);
  for (std::uint32_t i = 11; i <= 20; ++i) EXPECT_LT(lab.at(rope, i).y, 0.25);
}

TEST(Ropes, OfNoLengthAreOrdinary) {
  Lab lab;
  const ObjectId rope = lab.add(Rope{{0, 4}, {0, 4}, 10});
  const ObjectId cloth = lab.add(Cloth{{1, 4}, {1, 4}, 4, 4});
  lab.run(100);
  EXPECT_LT(distance(lab.at(rope, 9), {0, 4}), 1e-3);
  EXPECT_LT(distance(lab.at(cloth, 15), {1, 4}), 1e-3);
  EXPECT_EQ(lab.torn(), 0U);
}

TEST(Ropes, ABridgeCarriesABallSmallerThanItsLinks) {
  for (const auto& [radius, kilograms, height] :
       {std::tuple(0.05, 0.1, 8.0), {0.2, 1.0, 8.0}, {0.3, 20.0, 6.0}, {0.1, 5.0, 5.0}}) {
    Lab lab;
    lab.add(Rope{{-2, 4}, {2, 4}, 15, RopePins::both});
    const ObjectId ball = lab.add(Ball{.at = {0.1, height}, .radius = radius, .mass = kilograms});
    lab.run(600, [&] { ASSERT_GT(lab.at(ball).y, 3.6) << lab.tick(); });
    EXPECT_LT(lab.top_speed(ball), 0.01) << radius;
    EXPECT_EQ(lab.torn(), 0U);
  }
}

TEST(Ropes, WhatLiesOnATautBridgeFallsAsleep) {
  Random random(1);
  for (int i = 0; i < 24; ++i) {
    Lab lab;
    const Vec2 half{random.between(0.7, 2), random.between(0, 0.1)};
    lab.add(Rope{Vec2{0, 2} - half, Vec2{0, 2} + half, {}, RopePins::both});
    const Vec2 at{random.between(-0.3, 0.3), 2.7};
    const double size = random.between(0.2, 0.5);
    const auto mass = i % 4 < 2 ? std::nullopt : std::optional(random.between(10, 60));
    const ObjectId load = lab.add(
        i % 2 == 0
            ? Definition{Ball{.at = at, .radius = size, .mass = mass}}
            : Definition{SoftBody{.at = at, .shape = SoftShape::box, .size = {2 * size, 0.5}, .mass = mass}});
    EXPECT_TRUE(lab.falls_asleep(20)) << i;
    EXPECT_GT(lab.centre(load).y, 1.9) << i;
  }
}

TEST(Ropes, KeepAnUndampedSwingThoughTheirLoadBrushesThem) {
  Lab lab = Lab::undamped();
  const Vec2 end{std::sqrt(3.0), 5};
  const ObjectId rope = lab.add(Rope{{0, 6}, end});
  const ObjectId load = lab.add(Ball{.at = end, .radius = 0.05, .mass = 10});
  lab.add(Link{{rope, lab.last(rope)}, {load}});
  lab.run(3400);
  double highest = 0;
  lab.run(200, [&] { highest = std::max(highest, lab.at(load).y); });
  EXPECT_NEAR(highest, 5, 0.01);
}

TEST(Ropes, StopAFastBall) {
  Lab lab({.gravity = 0});
  lab.add(Rope{{0, 0.1}, {0, 8.9}, {}, RopePins::both});
  const ObjectId ball = lab.add(Ball{{-3, 4}, 0.05, {200, 0}});
  lab.run(60, [&] { ASSERT_LT(lab.at(ball).x, 1); });
}

TEST(Ropes, HangOverAPegThinnerThanTheirLinksAndOverEachOther) {
  Lab lab;
  lab.add(Circle{{-4, 4}, 0.03});
  lab.add(Rope{{2, 4}, {6, 4}, {}, RopePins::both});
  const ObjectId on_peg = lab.add(Rope{{-5.5, 4.5}, {-2.5, 4.5}, 10, RopePins::none});
  const ObjectId on_rope = lab.add(Rope{{3, 6}, {5, 6.5}, {}, RopePins::none});
  lab.run(300);
  EXPECT_GT(lab.extent(on_peg).max.y, 3.9);
  EXPECT_GT(lab.extent(on_rope).min.y, 3.8);
}

TEST(Ropes, PinnedInsideAShapeHangFromIt) {
  Lab lab;
  lab.add(Box{.at = {0, 7}});
  const ObjectId rope = lab.add(Rope{{0, 7}, {0, 4}});
  lab.run(200);
  EXPECT_EQ(lab.torn(), 0U);
  EXPECT_TRUE(lab.engine().asleep(rope));
}

TEST(Ropes, DraggedBeyondTheirReachHold) {
  for (const bool paused : {false, true}) {
    Lab lab;
    const ObjectId rope = lab.add(Rope{{0, 8}, {0, 6}});
    lab.grab(1, {rope, lab.last(rope)});
    lab.drag(1, {6, 8}, paused);
    lab.run(120);
    EXPECT_LT(distance(lab.at(rope, lab.last(rope)), {2, 8}), 0.02);
    EXPECT_EQ(lab.torn(), 0U);
  }
}

}  // namespace
}  // namespace weft::world
