#include <numbers>

#include "world/bodies/rigid_lab.hpp"

namespace weft::world {
namespace {

void expect_to_stand(Lab& lab, const std::vector<ObjectId>& ids, double within) {
  Lab sleepless = lab;
  sleepless.set([](Settings& settings) { settings.sleep = false; });
  EXPECT_LT(wandering(sleepless, ids, 3600), within);
  EXPECT_TRUE(lab.falls_asleep(20));
}

TEST(Stacks, AHouseOfCardsStands) {
  constexpr double kHeight = 0.4;
  constexpr double kThickness = 0.002;
  constexpr double kLean = 25;
  Lab lab({.friction = 0.7});
  std::vector<ObjectId> cards;
  const auto add_card = [&](Vec2 at, double angle) {
    RigidBody card = block(at, {kThickness, kHeight}, angle);
    card.friction = 0.7;
    cards.push_back(lab.add(card));
  };
  const Vec2 lean = direction_of(kLean);
  const Vec2 half{(kHeight * lean.y + kThickness * lean.x) / 2, (kHeight * lean.x + kThickness * lean.y) / 2};
  constexpr double kPitch = 0.36;
  for (int storey = 0; storey < 5; ++storey) {
    const double floor = storey * (2 * half.y + 2 * kThickness);
    for (int i = 0; i < 5 - storey; ++i) {
      const double x = kPitch * (i + storey / 2.0);
      add_card({x - half.x, floor + half.y}, -kLean);
      add_card({x + half.x, floor + half.y}, kLean);
      // The flat cards overlap, so every other one lies higher.
      if (i > 0) add_card({x - kPitch / 2, floor + 2 * half.y + kThickness * (0.5 + i % 2)}, 90);
    }
  }
  ASSERT_EQ(cards.size(), 40U);
  expect_to_stand(lab, cards, 0.02);
}

TEST(Stacks, AnArchStandsUnderLoad) {
  Lab lab({.friction = 0.6});
  std::vector<ObjectId> stones;
  for (int i = 0; i < 17; ++i) {
    const Vec2 from = direction_of(i * 180.0 / 17);
    const Vec2 to = direction_of((i + 1) * 180.0 / 17);
    stones.push_back(lab.add(RigidBody{.shape = BodyShape::polygon,
                                       .points = {from * 2.4, from * 3.2, to * 3.2, to * 2.4},
                                       .friction = 0.6}));
  }
  for (int i = 0; i < 3; ++i) stones.push_back(lab.add(block({0, 3.34 + 0.3 * i}, {1, 0.3})));
  expect_to_stand(lab, stones, 0.01);
}

TEST(Stacks, ATowerOfThirtyBoxesStands) {
  for (const double side : {0.25, 1.0}) {
    Lab lab({.bounds = {{-8, 0}, {8, 40}}});
    std::vector<ObjectId> boxes(30);
    for (int i = 0; i < 30; ++i)
      boxes[i] = lab.add(block({(i % 2) * 0.02 * side, (i + 0.5) * side}, {side, side}));
    expect_to_stand(lab, boxes, 0.01);
  }
}

TEST(Stacks, AHeavyBoxStandsOnTwoLightOnes) {
  Lab lab;
  expect_to_stand(lab,
                  {lab.add(block({-1, 0.1}, {0.2, 0.2}, 0, 1)), lab.add(block({1, 0.1}, {0.2, 0.2}, 0, 1)),
                   lab.add(block({0, 2.2}, {4, 4}, 0, 400))},
                  0.002);
}

TEST(Stacks, SpawnedOverlappingPartGently) {
  for (const double gravity : {0.0, 9.81}) {
    Lab lab({.gravity = gravity});
    std::vector<ObjectId> boxes;
    for (int row = 0; row < 8; ++row) {
      for (int i = 0; i < 8 - row; ++i)
        boxes.push_back(lab.add(block({0.375 * (i + row / 2.0), 0.25 + 0.375 * row}, {0.5, 0.5})));
    }
    for (int tick = 0; tick < 180; ++tick) ASSERT_LT(wandering(lab, boxes, 1) * 60, 3) << tick;
    ASSERT_TRUE(lab.falls_asleep(20));
    for (const ObjectId a : boxes) {
      for (const ObjectId b : boxes) EXPECT_TRUE(a == b || distance(lab.at(a), lab.at(b)) > 0.495);
    }
  }
}

TEST(Stacks, ALargePyramidSinksLittleAndSleeps) {
  Lab lab({.bounds = {{-30, 0}, {30, 60}}});
  ObjectId top = 0;
  for (int row = 0; row < 50; ++row) {
    for (int i = 0; i < 50 - row; ++i) top = lab.add(block({i + row / 2.0 - 25, row + 0.5}, {1, 1}));
  }
  ASSERT_TRUE(lab.falls_asleep(15));
  EXPECT_LT(distance(lab.at(top), {-0.5, 49.5}), 0.1);
}

TEST(Stacks, RegularPolygonsRestFaceToFace) {
  for (const int lower : {4, 6, 8}) {
    for (const int upper : {3, 4, 5, 6, 7, 8}) {
      Lab lab;
      // Each has a face at the bottom, 0.5 m from its centre.
      const auto add = [&](int corners, Vec2 at) {
        RigidBody body{.at = at, .shape = BodyShape::polygon};
        const double half = std::numbers::pi / corners;
        for (int i = 0; i < corners; ++i) {
          const double angle = (2 * i + 1) * half;
          body.points.push_back(Vec2{std::sin(angle), -std::cos(angle)} * (0.5 / std::cos(half)));
        }
        return lab.add(body);
      };
      add(lower, {0, 0.5});
      const ObjectId top = add(upper, {0.05, 1.55});
      ASSERT_TRUE(lab.falls_asleep(5)) << lower << " " << upper;
      EXPECT_LT(distance(lab.at(top), {0.05, 1.5}), 0.002) << lower << " " << upper;
    }
  }
}

TEST(RigidBodies, AreCaughtByClothARopeBridgeAndABlob) {
  const std::vector<Definition> catchers{Cloth{{-2, 3}, {2, 2}}, Rope{{-2, 3}, {2, 3}, {}, RopePins::both},
                                         SoftBody{.at = {0, 1.02}, .radius = 1}};
  for (const Definition& catcher : catchers) {
    // A box would tip off a round blob that had room to roll.
    const double half_width = std::holds_alternative<SoftBody>(catcher) ? 1.1 : 8;
    Lab lab({.bounds = {{-half_width, 0}, {half_width, 9}}});
    lab.add(catcher);
    lab.run(60);
    const ObjectId box = lab.add(block({0, 3.8}, {0.8, 0.6}, 0, 50));
    EXPECT_TRUE(lab.falls_asleep(60)) << catcher.index();
    EXPECT_GT(lab.at(box).y, 1.2) << catcher.index();
    EXPECT_EQ(lab.torn(), 0U);
  }
}

TEST(RigidBodies, HangByAHingeFromARope) {
  Lab lab;
  const ObjectId rope = lab.add(Rope{{0, 8}, {0, 5}});
  const ObjectId box = lab.add(block({0.4, 4.7}, {0.8, 0.6}, 0, 50));
  lab.add(Joint{.a = {{box}}, .b = ObjectOrPoint{{rope, lab.last(rope)}, true}});
  ASSERT_TRUE(lab.falls_asleep(90));
  EXPECT_LT(distance(lab.at(box), {0, 4.5}), 0.02);
  EXPECT_NEAR(lab.rope_length(rope), 3, 0.003);
}

TEST(RigidBodies, AConcaveCupHoldsABall) {
  Ring cup{{-1, 0}, {1, 0}, {1, 1}, {0.95, 1}, {0.95, 0.05}, {-0.95, 0.05}, {-0.95, 1}, {-1, 1}};
  for (const bool clockwise : {false, true}) {
    if (clockwise) std::ranges::reverse(cup);
    Lab lab;
    const ObjectId id = lab.add(RigidBody{.shape = BodyShape::polygon, .points = cup, .mass = 20});
    const ObjectId ball = lab.add(Ball{.at = {0, 0.5}, .velocity = {3, 0}, .rolls = true});
    ASSERT_TRUE(lab.falls_asleep(60));
    EXPECT_NEAR(lab.at(ball).y, 0.25, 0.002);
    EXPECT_LT(std::abs(lab.at(ball).x - lab.at(id).x), 0.751);
  }
}

TEST(RigidBodies, SpawnedInsideSolidsComeOutWithoutSpeed) {
  Lab lab({.gravity = 0});
  lab.add(Box{.at = {-1, 0}, .size = {2, 4}});
  lab.add(Box{.at = {1, 0}, .size = {2, 4}});
  const ObjectId box = lab.add(block({0, 1}, {0.4, 0.4}));
  lab.run(30);
  EXPECT_GE(lab.at(box).y, 2.199);
  EXPECT_LT(lab.top_speed(box), 0.01);
}

TEST(RigidBodies, HangFromAGrabAndCannotBeDraggedThroughAWall) {
  for (const bool paused : {false, true}) {
    Lab lab;
    lab.add(Box{.at = {2, 4.5}, .size = {0.02, 9}});
    const ObjectId box = lab.add(block({0, 0.5}, {1, 1}));
    const PointRef corner{box, 0, Vec2{0.4, 0.3}};
    lab.grab(1, corner);
    lab.drag(1, {-2, 5}, paused);
    lab.run(300);
    EXPECT_LT(distance(lab.engine().position(corner), {-2, 5}), 1e-3);
    EXPECT_LT(distance(lab.at(box), {-2, 4.5}), 0.01);
    lab.drag(1, {7, 5}, paused);
    lab.run(120, [&] { ASSERT_LT(lab.at(box).x, 1.5); });
  }
}

TEST(RigidBodies, SwingFromOnePinAndStayOnTwo) {
  Lab lab;
  const ObjectId plank = lab.add(block({0, 5}, {2, 0.2}));
  const PointRef left{plank, 0, Vec2{-0.9, 0}};
  const PointRef right{plank, 0, Vec2{0.9, 0}};
  lab.set_pinned(left, true);
  lab.set_pinned(right, true);
  EXPECT_LT(wandering(lab, {plank}, 120), 1e-4);
  lab.set_pinned(right, false);
  ASSERT_TRUE(lab.falls_asleep(90));
  EXPECT_LT(distance(lab.at(plank), {-0.9, 4.1}), 0.01);
  lab.grab(1, left);
  lab.drag(1, {3, 6}, false);
  lab.run(60);
  lab.release(1);
  lab.run(60);
  EXPECT_LT(distance(lab.engine().position(left), {3, 6}), 1e-3);
}

TEST(SolidLinks, CarryWhatLandsOnThemEvenWhenTheySleep) {
  const std::vector<Definition> loads{Ball{.at = {0.5, 5}}, block({0.5, 5}, {0.4, 0.4}),
                                      SoftBody{.at = {0.5, 5}, .radius = 0.2}};
  for (const Definition& load : loads) {
    Lab lab;
    const ObjectId left = lab.add(block({-2, 1}, {1, 2}));
    const ObjectId right = lab.add(block({2, 1}, {1, 2}));
    const ObjectId beam =
        lab.add(Link{.a = {left, 0, Vec2{0, 0.8}}, .b = {right, 0, Vec2{0, 0.8}}, .solid = true});
    ASSERT_TRUE(lab.falls_asleep(10));
    const ObjectId id = lab.add(load);
    ASSERT_TRUE(lab.falls_asleep(30));
    EXPECT_NEAR(lab.centre(id).y, 2.02, 0.02) << load.index();
    edit_object<Link>(lab, beam, [](Link& link) { link.layers = 2; });
    ASSERT_TRUE(lab.falls_asleep(30));
    EXPECT_LT(lab.centre(id).y, 0.3) << load.index();
  }
}

}  // namespace
}  // namespace weft::world
