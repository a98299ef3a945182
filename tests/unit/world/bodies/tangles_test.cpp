#include "world/bodies/lab.hpp"

namespace weft::world {
namespace {

TEST(Tangles, ATautRopeThroughASoftBodyLeavesItWholeAndStill) {
  for (const SoftShape shape : {SoftShape::blob, SoftShape::box}) {
    for (const double height : {0.3, 0.5, 0.65}) {
      Lab lab;
      const ObjectId body = lab.add(SoftBody{{0, 0.52}, shape});
      lab.run(120);
      const double area = lab.area(body);
      lab.add(Rope{{-1.5, height}, {1.5, height + 0.1}, {}, RopePins::both});
      EXPECT_TRUE(lab.falls_asleep(60)) << height;
      EXPECT_NEAR(lab.area(body) / area, 1, 0.01) << height;
      EXPECT_EQ(lab.torn(), 0U);
    }
  }
}

TEST(Tangles, ATautRopeIsNotWoundUpRoundWhatCannotMove) {
  const std::vector<Definition> obstacles{Ball{.at = {0, 4.1}, .radius = 0.3, .pinned = true},
                                          Ball{.at = {1.4, 4.1}, .radius = 0.4, .pinned = true},
                                          Rope{{-1, 3.9}, {1.2, 4.1}, {}, RopePins::both}};
  for (const Definition& obstacle : obstacles) {
    Lab lab;
    lab.add(obstacle);
    const ObjectId rope = lab.add(Rope{{-1.5, 4}, {1.5, 4}, {}, RopePins::both});
    EXPECT_TRUE(lab.falls_asleep(20));
    EXPECT_NEAR(lab.rope_length(rope), 3, 0.001);
  }
}

TEST(Tangles, WhatCanBeLiftedClearIs) {
  for (const double radius : {0.2, 2.0}) {
    Lab lab;
    lab.add(Rope{{-4, 3}, {4, 3}, {}, RopePins::both});
    const ObjectId ball = lab.add(Ball{{0, 3 + 0.2 * radius}, radius});
    EXPECT_TRUE(lab.falls_asleep(60));
    EXPECT_NEAR(lab.at(ball).y, 3 + radius, 0.2) << radius;
  }
}

TEST(Tangles, ThatHaveComeApartCollideAgain) {
  Lab lab;
  const ObjectId rope = lab.add(Rope{{-2, 3}, {2, 3}, {}, RopePins::both});
  const ObjectId ball = lab.add(Ball{.at = {0, 3.1}, .radius = 0.3, .pinned = true});
  ASSERT_TRUE(lab.falls_asleep(20));
  ASSERT_GT(lab.extent(rope).min.y, 2.95);
  lab.set_pinned({ball}, false);
  lab.grab(1, {ball});
  lab.drag(1, {0, 5}, false);
  lab.run(30);
  lab.release(1, Vec2{});
  lab.run(600, [&] { ASSERT_GT(lab.at(ball).y, 3.1); });
}

TEST(Tangles, GoOnBitForBitFromASave) {
  Lab lab;
  lab.add(SoftBody{{0, 0.52}});
  lab.add(Rope{{-1.5, 0.5}, {1.5, 0.6}, {}, RopePins::both});
  for (int round = 0; round < 6; ++round) {
    Lab twin(World::load(lab.save()));
    lab.run(30);
    twin.run(30);
    ASSERT_EQ(twin.hash(), lab.hash()) << round;
  }
}

TEST(Tangles, ASoftBodyIsMovedOffASolidThatFitsInsideIt) {
  for (const Definition& solid :
       {Definition{Circle{{0.1, 4}, 0.1}}, Definition{Box{{0.2, 4}, {0.5, 0.3}, 50}}}) {
    Lab lab({.gravity = 0});
    lab.add(solid);
    const ObjectId body = lab.add(SoftBody{.at = {0, 4}, .radius = 0.7});
    const double area = lab.area(body);
    lab.run(30, [&] { ASSERT_LT(lab.top_speed(body), 0.01); });
    EXPECT_FALSE(physics::encloses(lab.outline(body), {0.15, 4}));
    EXPECT_NEAR(lab.area(body) / area, 1, 0.001);
  }
}

}  // namespace
}  // namespace weft::world
