#include <cmath>

#include "world/bodies/lab.hpp"

namespace weft::world {
namespace {

bool crosses_itself(const std::vector<Vec2>& ring) {
  for (std::size_t i = 0; i + 1 < ring.size(); ++i) {
    for (std::size_t j = i + 2; j < ring.size() - (i == 0 ? 1 : 0); ++j) {
      const Vec2 end = ring[(j + 1) % ring.size()];
      if (physics::overlap(physics::spanning(ring[i], ring[i + 1]), physics::spanning(ring[j], end)) &&
          physics::crosses(ring[i], ring[i + 1], ring[j], end)) {
        return true;
      }
    }
  }
  return false;
}

SoftBody soft_body_of(SoftShape shape, Vec2 at, double across, Vec2 velocity = {}) {
  return {at, shape, across / 2, {across, across}, velocity};
}

TEST(SoftBodies, SquashOnLandingAndAreStillSoonAfter) {
  for (const SoftShape shape : {SoftShape::blob, SoftShape::box}) {
    for (const double across : {0.3, 1.0, 2.5}) {
      SCOPED_TRACE(::testing::Message() << static_cast<int>(shape) << " " << across);
      Lab lab;
      const ObjectId body = lab.add(soft_body_of(shape, {0, 5 + across / 2}, across));
      const double height = lab.extent(body).size().y;
      double peak = 0;
      double flattest = height;
      lab.run(64 + 180, [&] {
        peak = std::max(peak, lab.energy().kinetic);
        flattest = std::min(flattest, lab.extent(body).size().y);
        ASSERT_GE(lab.extent(body).min.y, 0);
      });
      EXPECT_LT(lab.energy().kinetic, peak * 0.001);
      EXPECT_LT(flattest, height - std::min(0.05, height / 10));
      EXPECT_GT(lab.extent(body).size().y, height * 0.96);
    }
  }
}

TEST(SoftBodies, RecoverFromAWallAtAnySpeed) {
  for (const int substeps : {1, 4, 32}) {
    for (const SoftShape shape : {SoftShape::blob, SoftShape::box}) {
      for (const auto& [across, speed] : {std::pair(1.0, 50.0), {0.3, 50.0}, {1.0, 240.0}}) {
        SCOPED_TRACE(::testing::Message()
                     << substeps << " " << static_cast<int>(shape) << " " << across << " " << speed);
        Lab lab({.substeps = substeps});
        const ObjectId body = lab.add(soft_body_of(shape, {4, 4}, across, {speed, 5}));
        const double area = lab.area(body);
        lab.run(180);
        EXPECT_NEAR(lab.area(body), area, area * 0.05);
        EXPECT_FALSE(crosses_itself(lab.outline(body)));
        EXPECT_EQ(lab.torn(), 0U);
      }
    }
  }
}

TEST(SoftBodies, MeetHeadOnAndPart) {
  for (const double gravity : {0.0, 9.81}) {
    for (const double speed : {10.0, 50.0}) {
      Lab lab({.gravity = gravity});
      const ObjectId a = lab.add(SoftBody{.at = {-2, 4}, .velocity = {speed, 0}});
      const ObjectId b = lab.add(SoftBody{.at = {2, 4}, .velocity = {-speed, 0}});
      lab.run(120, [&] { ASSERT_LT(lab.centre(a).x, lab.centre(b).x) << speed; });
      EXPECT_FALSE(lab.interpenetrate(a, b)) << speed;
    }
  }
}

TEST(SoftBodies, SpawnedOverlappingSlideApart) {
  for (const double gravity : {0.0, 9.81}) {
    for (const SoftShape shape : {SoftShape::blob, SoftShape::box}) {
      for (const auto& [offset, across] :
           {std::pair(Vec2{0.5, 0}, 1.0), {{0, 0.5}, 1.0}, {{0.3, 0.2}, 1.0}, {{}, 1.0}, {{}, 0.3}}) {
        SCOPED_TRACE(::testing::Message() << gravity << " " << static_cast<int>(shape) << " " << offset.x
                                          << " " << offset.y << " " << across);
        Lab lab({.gravity = gravity});
        const ObjectId a = lab.add(soft_body_of(shape, {0, 0.6}, 1));
        const ObjectId b = lab.add(soft_body_of(shape, Vec2{0, 0.6} + offset, across));
        double fastest = 0;
        lab.run(120, [&] { fastest = std::max(fastest, lab.top_speed(b)); });
        EXPECT_FALSE(lab.interpenetrate(a, b));
        EXPECT_LT(fastest, 8);
      }
    }
  }
}

TEST(SoftBodies, FiveBoxesStandStillForAMinute) {
  for (const auto& [across, sleep, stagger] :
       {std::tuple(1.0, true, 0.0), {1.0, false, 0.03}, {0.4, false, 0.01}, {1.5, true, 0.05}}) {
    SCOPED_TRACE(::testing::Message() << across << " " << sleep);
    Lab lab({.sleep = sleep});
    ObjectId top = 0;
    for (int i = 0; i < 5; ++i)
      top = lab.add(
          soft_body_of(SoftShape::box, {i % 2 * stagger, (i + 0.5) * across * (sleep ? 1 : 1.1)}, across));
    lab.run(600);
    const Vec2 settled = lab.centre(top);
    EXPECT_NEAR(settled.y, 4.5 * across, 0.2);
    lab.run(sleep || across == 1 ? 3600 : 600);
    EXPECT_LT(distance(lab.centre(top), settled), 0.002);
    EXPECT_LT(lab.top_speed(top), 1e-3);
    EXPECT_EQ(lab.engine().asleep(top), sleep);
  }
}

TEST(SoftBodies, HoldOnASlope) {
  Lab lab({.sleep = false});
  lab.add(Ramp{{-4, 1}, {4, 3.5}});
  const ObjectId box = lab.add(SoftBody{.at = {0, 2.9}, .shape = SoftShape::box, .size = {1.2, 0.6}});
  lab.run(240);
  const Vec2 settled = lab.centre(box);
  lab.run(600);
  EXPECT_GT(settled.x, -1);
  EXPECT_LT(distance(lab.centre(box), settled), 1e-4);
}

TEST(SoftBodies, CutThroughFallIntoPieces) {
  for (const SoftShape shape : {SoftShape::blob, SoftShape::box}) {
    for (const double x : {0.0, 0.13}) {
      Lab lab;
      lab.add(Circle{{x, 2}, 0.1, 0});
      const ObjectId body = lab.add(soft_body_of(shape, {0, 4}, 1));
      lab.set_intact(lab.crossing({x, 3}, {x, 5}), false);
      EXPECT_EQ(lab.engine().pieces(body), 2U);
      lab.run(300);
      EXPECT_GT(lab.extent(body).size().x, 1.2);
      EXPECT_LT(lab.extent(body).max.y, 1.1);
    }
  }
}

TEST(SoftBodies, CarryABallAndStopAFastOne) {
  Lab lab;
  const ObjectId box = lab.add(soft_body_of(SoftShape::box, {0, 1.02}, 2));
  const ObjectId resting = lab.add(Ball{.at = {0.1, 4}, .radius = 0.3, .mass = 20});
  const ObjectId fast = lab.add(Ball{{-4, 0.9}, 0.05, {200, 0}});
  lab.run(300, [&] { ASSERT_FALSE(physics::encloses(lab.outline(box), lab.at(fast))); });
  EXPECT_GT(lab.at(resting).y, 2.2);
}

TEST(SoftBodies, SpawnedInsideASolidComeOutWhole) {
  Lab lab;
  lab.add(Circle{{0, 4}, 1});
  const ObjectId body = lab.add(SoftBody{.at = {0, 4}});
  const double area = lab.area(body);
  lab.step();
  EXPECT_NEAR(lab.area(body), area, area * 0.01);
  EXPECT_GT(distance(lab.centre(body), {0, 4}), 1.45);
}

TEST(SoftBodies, CannotBeDraggedThroughAWall) {
  for (const bool paused : {false, true}) {
    Lab lab;
    lab.add(Ramp{{0, -1}, {0, 10}, 0.02});
    const ObjectId body = lab.add(SoftBody{.at = {-2, 4}});
    const double area = lab.area(body);
    lab.grab(1, {body, 12});
    lab.drag(1, {6, 4}, paused);
    lab.run(90, [&] { ASSERT_LT(lab.extent(body).max.x, 0); });
    lab.release(1);
    lab.run(180);
    EXPECT_NEAR(lab.area(body), area, area * 0.05);
  }
}

}  // namespace
}  // namespace weft::world
