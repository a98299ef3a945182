#include <cmath>
#include <numbers>

#include "core/random.hpp"
#include "support/refusals.hpp"
#include "world/bodies/lab.hpp"

namespace weft::world {
namespace {

TEST(Balls, NeverPassAThinWall) {
  for (const int substeps : {1, 8, 32}) {
    for (const double speed : {10.0, 50.0, 200.0, 250.0}) {
      for (const double restitution : {0.0, 1.0}) {
        Lab lab({.substeps = substeps});
        lab.add(Box{.at = {0, 4.5}, .size = {0.02, 12}, .angle = 10});
        const ObjectId ball = lab.add(Ball{{-3, 4}, 0.05, {speed, 0}, 1, restitution});
        const Vec2 across{std::cos(std::numbers::pi / 18), std::sin(std::numbers::pi / 18)};
        lab.run(120, [&] {
          ASSERT_LT(dot(lab.at(ball) - Vec2{0, 4.5}, across), -0.059) << substeps << " " << speed;
        });
      }
    }
  }
}

TEST(Balls, FasterThanTheLimitAreRefused) {
  Lab lab;
  EXPECT_THAT(
      [&] {
        lab.add(Ball{.at = {0, 4}, .velocity = {200.01, 150}});
      },
      testing::refuses(ErrorCode::invalid_params, "at most 250"));
}

TEST(Balls, RestOnTheSeamOfTwoBoxes) {
  Lab lab;
  lab.add(Box{.at = {-1, 0.5}, .size = {2, 1}});
  lab.add(Box{.at = {1, 0.5}, .size = {2, 1}});
  const ObjectId ball = lab.add(Ball{.at = {0, 6.1}, .radius = 0.1});
  lab.run(400);
  EXPECT_LT(distance(lab.at(ball), {0, 1.1}), 1e-3);
}

TEST(Balls, SlideOverSeamsWithoutABump) {
  Lab lab = Lab::undamped();
  for (int i = -6; i < 6; ++i) lab.add(Box{.at = {i + 0.5, 0.5}, .friction = 0});
  const ObjectId ball = lab.add(Ball{{-5.5, 1.1}, 0.1, {5, 0}});
  lab.run(120, [&] { ASSERT_NEAR(lab.at(ball).y, 1.1, 5e-4); });
  EXPECT_NEAR(lab.velocity(ball).x, 5, 0.01);
}

TEST(Balls, CannotBeDraggedOutOfABox) {
  for (const bool paused : {false, true}) {
    Lab lab;
    for (const double side : {-0.5, 0.5}) {
      lab.add(Box{.at = {side, 4}, .size = {0.02, 1.02}});
      lab.add(Box{.at = {0, 4 + side}, .size = {1.02, 0.02}});
    }
    const ObjectId ball = lab.add(Ball{.at = {0, 4}, .radius = 0.05});
    const auto stays = [&] { ASSERT_TRUE(physics::around({0, 4}, 0.441).contains(lab.at(ball))); };
    lab.grab(1, {ball});
    for (const Vec2 pointer : {Vec2{5, 4}, Vec2{-4, 8}, Vec2{0, -1}, Vec2{5, 9}}) {
      lab.drag(1, pointer, paused);
      stays();
      lab.run(3, stays);
    }
    lab.release(1);
    lab.run(120, stays);
  }
}

std::vector<double> bounce_apexes(double restitution, std::size_t count) {
  Lab lab = Lab::undamped();
  const ObjectId ball = lab.add(Ball{.at = {0, 2.1}, .radius = 0.1, .restitution = restitution});
  std::vector<double> apexes;
  for (int tick = 0; tick < 3000 && apexes.size() < count; ++tick) {
    const bool rose = lab.velocity(ball).y > 0;
    lab.step();
    if (rose && lab.velocity(ball).y <= 0) apexes.push_back(lab.at(ball).y - 0.1);
  }
  return apexes;
}

TEST(Balls, BounceToTheTextbookHeight) {
  using ::testing::DoubleNear;
  EXPECT_THAT(bounce_apexes(1, 20),
              ::testing::AllOf(::testing::SizeIs(20), ::testing::Each(DoubleNear(2, 0.002))));
  EXPECT_THAT(bounce_apexes(0.8, 2),
              ::testing::ElementsAre(DoubleNear(1.28, 0.002), DoubleNear(0.8192, 0.002)));
}

TEST(Balls, BounceHoweverSlowlyWithoutGravity) {
  Lab lab = Lab::undamped(0);
  const ObjectId ball = lab.add(Ball{{7.85, 4}, 0.1, {0.05, 0.2}, 1, 1});
  lab.run(120);
  EXPECT_LT(distance(lab.velocity(ball), {-0.05, 0.2}), 1e-6);
}

TEST(Balls, FlyAParabolaAtAnySubstepsAndFarFromTheOrigin) {
  for (const int substeps : {1, 32, 64}) {
    for (const double x : {-7.0, 900.0}) {
      Lab lab({.damping = 1, .substeps = substeps, .bounds = {{-1000, 0}, {1000, 9}}});
      const Vec2 launch = Vec2{1, 1} * (10 / std::numbers::sqrt2);
      const ObjectId ball = lab.add(Ball{{x, 1}, 0.1, launch});
      lab.run(86);
      const double t = lab.time();
      EXPECT_LT(distance(lab.at(ball), Vec2{x, 1 - 9.81 * t * t / 2} + launch * t), 1e-3) << substeps;
    }
  }
}

TEST(Balls, HoldOnASlopeInsideTheFrictionConeAndSlideOutsideIt) {
  for (const double degrees : {25.0, 35.0}) {
    Lab lab({.damping = 1, .sleep = false});
    const double angle = degrees * std::numbers::pi / 180;
    lab.add(Box{.at = {0, 4}, .size = {10, 0.2}, .angle = degrees});
    const Vec2 start = Vec2{0, 4} + Vec2{-std::sin(angle), std::cos(angle)} * 0.2;
    const ObjectId ball = lab.add(Ball{.at = start, .radius = 0.1});
    lab.run(60);
    const double slid = std::max(0.0, 9.81 * (std::sin(angle) - 0.5 * std::cos(angle)) / 2);
    EXPECT_NEAR(distance(lab.at(ball), start), slid, 1e-5 + slid * 0.002);
  }
}

TEST(Balls, CollideWithMomentumAndTheGreaterRestitution) {
  Lab lab = Lab::undamped(0);
  const ObjectId heavy = lab.add(Ball{{-2, 4}, 0.4, {4, 0}, 3, 0.5});
  const ObjectId light = lab.add(Ball{{0, 4}, 0.05, {}, 1, 0});
  lab.run(50);
  EXPECT_NEAR(lab.velocity(heavy).x, 2.5, 1e-3);
  EXPECT_NEAR(lab.velocity(light).x, 4.5, 1e-3);
}

TEST(Balls, PassABlowAlongARowThatSleeps) {
  Lab lab = Lab::undamped(0);
  std::vector<ObjectId> row(5);
  for (std::size_t i = 0; i < row.size(); ++i)
    row[i] = lab.add(Ball{{-0.2 * static_cast<double>(i), 4}, 0.1, {}, 1, 1});
  lab.run(60);
  lab.add(Ball{{-2, 4}, 0.1, {3, 0}, 1, 1});
  lab.run(40);
  EXPECT_NEAR(lab.velocity(row[0]).x, 3, 0.01);
  EXPECT_NEAR(lab.energy().kinetic, 4.5, 0.01);
}

double worst_overlap(const Lab& lab, const std::vector<ObjectId>& balls) {
  std::vector<std::pair<Vec2, double>> discs(balls.size());
  std::ranges::transform(balls, discs.begin(),
                         [&](ObjectId id) { return std::pair(lab.at(id), lab.engine().thickness(id)); });
  double worst = 0;
  for (std::size_t i = 0; i < discs.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const double overlap = discs[i].second + discs[j].second - distance(discs[i].first, discs[j].first);
      worst = std::max(worst, overlap / std::min(discs[i].second, discs[j].second));
    }
  }
  return worst;
}

TEST(Balls, ComeToRestInABin) {
  for (const auto& [friction, sleep, smallest] :
       {std::tuple(0.5, true, 0.1), {0.5, false, 0.1}, {0.0, true, 0.1}, {0.5, true, 0.04}}) {
    Lab lab({.bounds = {{-1.5, 0}, {1.5, 9}}, .friction = friction, .sleep = sleep});
    Random random(7);
    std::vector<ObjectId> balls;
    for (int row = 0; row < 20; ++row) {
      for (int column = 0; column < 10; ++column) {
        const Vec2 at{-1.2 + 0.26 * column + random.between(-0.02, 0.02), 0.5 + 0.3 * row};
        balls.push_back(lab.add(Ball{
            .at = at, .radius = random.between(smallest, 0.1), .restitution = 0.8, .friction = friction}));
      }
    }
    lab.run(1200);
    double fastest = 0;
    for (const ObjectId ball : balls) fastest = std::max(fastest, lab.top_speed(ball));
    EXPECT_LT(fastest, 1e-3) << friction << " " << sleep << " " << smallest;
    EXPECT_LT(worst_overlap(lab, balls), 0.02) << friction << " " << sleep << " " << smallest;
  }
}

// The order of their ids must not matter, though overlaps are undone in that order.
TEST(Balls, InADeepPileDoNotSinkIntoEachOther) {
  Lab lab({.bounds = {{0, 0}, {2.4, 20}}, .friction = 0});
  Random random(3);
  std::vector<Vec2> places;
  for (int row = 0; row < 120; ++row) {
    for (int column = 0; column < 16; ++column) places.push_back(Vec2{column + 0.6, row + 0.6} * 0.145);
  }
  std::vector<ObjectId> balls;
  for (auto left = static_cast<std::uint32_t>(places.size()); left > 0; --left) {
    const Vec2 at = std::exchange(places[random.below(left)], places[left - 1]);
    balls.push_back(
        lab.add(Ball{.at = at, .radius = random.between(0.03, 0.07), .restitution = 0, .friction = 0}));
  }
  lab.run(90);
  EXPECT_LT(worst_overlap(lab, balls), 0.25);
  ASSERT_TRUE(lab.falls_asleep(60));
  // 2% of a diameter.
  EXPECT_LT(worst_overlap(lab, balls), 0.04);
}

TEST(Balls, UnderFiveThousandTimesTheirWeightOverlapLittle) {
  Lab lab({.bounds = {{0, 0}, {0.5001, 9}}, .friction = 0});
  for (int i = 0; i < 5; ++i) {
    lab.add(Ball{.at = {0.25, 0.25 + 0.5 * i}, .radius = 0.25, .mass = i < 4 ? 0.1 : 500, .friction = 0});
  }
  ASSERT_TRUE(lab.falls_asleep(30));
  for (ObjectId id = 1; id < 5; ++id) EXPECT_GT(distance(lab.at(id), lab.at(id + 1)), 0.98 * 0.5) << id;
}

TEST(Balls, SpawnedOnOneSpotSpreadOutGently) {
  Lab lab({.gravity = 0});
  std::vector<ObjectId> balls(300);
  for (ObjectId& ball : balls) ball = lab.add(Ball{.at = {0, 4}, .radius = 0.05, .mass = 1});
  lab.run(300, [&] { ASSERT_LT(lab.energy().kinetic, 1); });
  EXPECT_LT(worst_overlap(lab, balls), 0.05);
}

TEST(Balls, SpawnedInsideSolidsComeOutWithoutSpeed) {
  Lab lab({.gravity = 0});
  lab.add(Box{.at = {-1, 0}, .size = {2, 4}});
  lab.add(Box{.at = {1, 0}, .size = {2, 4}});
  const ObjectId ball = lab.add(Ball{.at = {0, 1}, .radius = 0.1});
  lab.step();
  EXPECT_GE(lab.at(ball).y, 2.0999);
  EXPECT_EQ(lab.top_speed(ball), 0);
}

TEST(Balls, RestOnTerrainAndAreLiftedOutOfIt) {
  Lab lab;
  lab.add(Volcano{.at = {0, 0}});
  const ObjectId dropped = lab.add(Ball{.at = {0, 6}, .radius = 0.1});
  const ObjectId buried = lab.add(Ball{.at = {1, 0.5}, .radius = 0.1, .friction = 10});
  lab.run(300);
  EXPECT_NEAR(lab.at(dropped).y, 2.72, 0.05);
  EXPECT_GT(lab.at(buried).y, 1);
}

TEST(Grabs, FollowThePointerAndThrow) {
  for (const bool paused : {false, true}) {
    Lab lab;
    const ObjectId ball = lab.add(Ball{.at = {-4, 4}});
    lab.grab(1, {ball});
    for (int tick = 1; tick <= 30; ++tick) {
      lab.drag(1, {-4 + tick * 0.1, 4}, paused);
      lab.step();
    }
    EXPECT_LT(distance(lab.at(ball), {-1, 4}), 1e-3);
    lab.release(1);
    EXPECT_LT(distance(lab.velocity(ball), {6, 0}), 1e-3);
  }
}

}  // namespace
}  // namespace weft::world
