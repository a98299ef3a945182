#include "world/bodies/rigid_lab.hpp"

namespace weft::world {
namespace {

// A slope that falls to the left, and the place `height` above its middle.
Vec2 add_slope(Lab& lab, double degrees, double height, double friction,
               std::optional<double> static_friction = {}) {
  lab.add(Box{.at = {0, 4.5},
              .size = {14, 0.2},
              .angle = degrees,
              .friction = friction,
              .static_friction = static_friction});
  return Vec2{0, 4.5} + perpendicular(direction_of(degrees)) * (0.1 + height);
}

TEST(Rolling, GoesDownARampAsItsInertiaSays) {
  for (const int kind : {0, 1, 2}) {
    Lab lab({.damping = 1});
    const Vec2 at = add_slope(lab, 20, 0.3, 1);
    RigidBody disc = wheel(at, 0.3);
    disc.mass = 2;
    if (kind == 2) disc.inertia = 2 * 0.3 * 0.3;
    const ObjectId id = kind == 1 ? lab.add(Ball{.at = at, .radius = 0.3, .rolls = true}) : lab.add(disc);
    lab.run(60);
    const double expected = kGravity * direction_of(20).y / (kind == 2 ? 2 : 1.5);
    EXPECT_NEAR(length(lab.velocity(id)) / expected, 1, 0.002) << kind;
    EXPECT_NEAR(distance(lab.at(id), at) / (expected / 2), 1, 0.002) << kind;
    EXPECT_NEAR(lab.engine().spin(id) * 0.3 / expected, 1, 0.002) << kind;
  }
}

TEST(Rolling, StartsFromASlideAtTwoThirdsOfItsSpeed) {
  Lab lab({.damping = 1, .bounds = {{-50, 0}, {50, 9}}});
  RigidBody disc = wheel({-40, 0.25}, 0.25);
  disc.velocity = {6, 0};
  const ObjectId id = lab.add(disc);
  lab.run(600);
  EXPECT_NEAR(lab.velocity(id).x, 4, 0.004);
  EXPECT_NEAR(lab.engine().spin(id), -16, 0.016);
}

TEST(Friction, HoldsByItsStaticCoefficientAndSlidesByTheOther) {
  for (const bool is_ball : {false, true}) {
    for (const double degrees : {30.0, 32.0}) {
      Lab lab({.damping = 1, .sleep = false});
      const Vec2 at = add_slope(lab, degrees, 0.15, 0.4, 0.6);
      RigidBody box = block(at, {0.5, 0.3}, degrees);
      box.friction = 0.4;
      box.static_friction = 0.6;
      const ObjectId id =
          is_ball ? lab.add(Ball{.at = at, .radius = 0.15, .friction = 0.4, .static_friction = 0.6})
                  : lab.add(box);
      lab.run(60);
      if (degrees == 30) {
        EXPECT_LT(distance(lab.at(id), at), 1e-4);
        EXPECT_LT(wandering(lab, {id}, 1200), 1e-5);
      } else {
        EXPECT_NEAR(length(lab.velocity(id)), 1.871, 0.01);
        EXPECT_NEAR(distance(lab.at(id), at), 1.871 / 2, 0.009);
      }
    }
  }
}

TEST(Friction, OfNoneLetsThingsSlideOverTiles) {
  for (const int kind : {0, 1, 2, 3}) {
    for (const bool tiles_are_bodies : {false, true}) {
      if (kind == 0 && tiles_are_bodies) continue;
      Lab lab({.damping = 1, .bounds = {{-20, 0}, {20, 9}}, .friction = 0});
      for (int i = -10; i < 10; ++i) {
        const Vec2 at{i + 0.5, 0.5};
        tiles_are_bodies ? lab.add(RigidBody{.at = at, .friction = 0, .fixed = true})
                         : lab.add(Box{.at = at, .friction = 0});
      }
      const std::array shapes{BodyShape::box, BodyShape::box, BodyShape::capsule, BodyShape::disc};
      const ObjectId id =
          kind == 0
              ? lab.add(SoftBody{
                    .at = {-9.3, 1.265}, .shape = SoftShape::box, .size = {0.8, 0.5}, .velocity = {5, 0}})
              : lab.add(RigidBody{.at = {-9.3, 1.25},
                                  .shape = shapes.at(kind),
                                  .size = {0.8, 0.5},
                                  .radius = 0.25,
                                  .velocity = {5, 0}});
      lab.run(220, [&] { ASSERT_NEAR(lab.centre(id).y, 1.25, 0.02); });
      EXPECT_NEAR(lab.engine().centre(id).velocity.x, 5, 0.02) << kind << " " << tiles_are_bodies;
    }
  }
}

TEST(MovingShapes, CarryTheirLoad) {
  const std::vector<Definition> loads{Ball{.at = {0, 2.3}}, block({0, 2.3}, {0.4, 0.4}),
                                      SoftBody{.at = {0, 2.32}, .shape = SoftShape::box, .size = {0.6, 0.4}}};
  for (const Definition& load : loads) {
    for (const bool by_edits : {false, true}) {
      Lab lab;
      const ObjectId shelf = lab.add(Box{.at = {0, 2}, .size = {3, 0.2}, .friction = 4});
      const ObjectId id = lab.add(load);
      ASSERT_TRUE(lab.falls_asleep(10));
      for (int tick = 1; tick <= 120; ++tick) {
        edit_object<Box>(lab, shelf, [&](Box& box) {
          (by_edits ? box.at.x : box.velocity.x) = by_edits ? tick / 120.0 : 0.5;
        });
        lab.step();
      }
      edit_object<Box>(lab, shelf, [](Box& box) { box.velocity = {}; });
      ASSERT_TRUE(lab.falls_asleep(10));
      EXPECT_NEAR(lab.engine().centre(shelf).at.x, 1, 1e-9);
      EXPECT_NEAR(lab.centre(id).x, 1, 0.01) << load.index() << " " << by_edits;
    }
  }
}

TEST(MovingShapes, BatAnElasticBallAtTwiceTheirSpeed) {
  Lab lab = Lab::undamped(0);
  const ObjectId ball = lab.add(Ball{.at = {0, 4}, .restitution = 1});
  lab.run(60);
  lab.add(Box{.at = {-2, 4}, .size = {0.02, 2}, .friction = 0, .velocity = {2, 0}});
  lab.run(80);
  EXPECT_LT(distance(lab.velocity(ball), {4, 0}), 1e-3);
}

TEST(MovingShapes, SquashABlob) {
  Lab lab;
  const ObjectId blob = lab.add(SoftBody{.at = {0, 0.52}});
  const ObjectId press = lab.add(Box{.at = {0, 1.6}, .size = {4, 0.2}, .velocity = {0, -0.6}});
  const auto stays_under = [&] { ASSERT_LT(lab.extent(blob).max.y, lab.engine().centre(press).at.y - 0.1); };
  lab.run(100, stays_under);
  edit_object<Box>(lab, press, [](Box& box) { box.velocity = {}; });
  lab.run(120, stays_under);
  EXPECT_GT(lab.extent(blob).size().x, 1.1);
  EXPECT_NEAR(lab.centre(blob).x, 0, 0.1);
}

TEST(MovingShapes, ThatSpinDriveWhatTouchesThemAndGoOnFromASave) {
  Lab lab;
  for (int i = 0; i < 16; ++i)
    lab.add(Circle{.at = {-4 + 0.5 * i, 2}, .radius = 0.2, .friction = 2, .angular_velocity = -180});
  const ObjectId plank = lab.add(block({-3, 2.3}, {2, 0.2}));
  lab.run(100);
  Lab twin(World::load(lab.save()));
  lab.run(80);
  twin.run(80);
  EXPECT_NEAR(lab.velocity(plank).x, 0.2 * std::numbers::pi, 0.005);
  EXPECT_EQ(twin.hash(), lab.hash());
}

TEST(MovingShapes, JumpWhenTheyArePutFarAway) {
  Lab lab({.gravity = 0});
  const ObjectId ball = lab.add(Ball{.at = {0, 4}});
  const ObjectId box = lab.add(Box{.at = {-2, 4}});
  edit_object<Box>(lab, box, [](Box& moved) { moved.at.x = 2; });
  EXPECT_EQ(wandering(lab, {ball}, 10), 0);
}

TEST(SlowMotion, UnderASmallSteadyForceDoesNotSleep) {
  for (const double damping : {1.0, 0.995}) {
    for (const Definition& thing :
         {Definition{Ball{.at = {0, 0.2}}}, Definition{block({0, 0.2}, {1, 0.4})}}) {
      Lab lab({.wind = 0.001, .damping = damping, .friction = 0});
      const ObjectId id = lab.add(thing);
      lab.run(1800, [&] { ASSERT_FALSE(lab.engine().asleep(id)) << lab.time(); });
      EXPECT_GT(lab.at(id).x, 0.08);
    }
  }
}

TEST(SlowMotion, OfBodiesInsideEachOtherEndsOnlyWhenTheyAreApart) {
  for (const double gravity : {0.0, 9.81}) {
    Lab lab({.gravity = gravity});
    const ObjectId left = lab.add(block({0, 2}, {4, 4}));
    const ObjectId right = lab.add(block({0.5, 2}, {4, 4}));
    ASSERT_TRUE(lab.falls_asleep(20));
    EXPECT_GT(distance(lab.at(left), lab.at(right)), 3.998);
  }
}

}  // namespace
}  // namespace weft::world
