#include "core/random.hpp"
#include "world/bodies/rigid_lab.hpp"

namespace weft::world {
namespace {

Ball elastic_ball(Vec2 at, double radius, Vec2 velocity = {}) { return {at, radius, velocity, 1, 1, 0}; }

TEST(Impacts, ComeBackThroughABallThatLiesOnTheFloor) {
  for (const int rest_ticks : {0, 120}) {
    Lab lab = Lab::undamped();
    const ObjectId lying = lab.add(elastic_ball({0, 0.2}, 0.2));
    lab.run(rest_ticks);
    const ObjectId falling = lab.add(elastic_ball({0, 2.1}, 0.2));
    lab.run(40);
    double apex = 0;
    lab.run(50, [&] { apex = std::max(apex, lab.at(falling).y); });
    EXPECT_NEAR(apex - 0.6, 1.5, 0.005);
    EXPECT_NEAR(lab.at(lying).y, 0.2, 0.005);
  }
}

TEST(Impacts, ComeBackThroughABallAgainstAWall) {
  Lab lab = Lab::undamped(0);
  lab.add(elastic_ball({7.8, 4}, 0.2));
  const ObjectId thrown = lab.add(elastic_ball({5, 4}, 0.2, {5, 0}));
  lab.run(60);
  EXPECT_LT(distance(lab.velocity(thrown), {-5, 0}), 1e-3);
}

TEST(Impacts, PassThroughNewtonsCradle) {
  Lab lab = Lab::undamped();
  std::vector<ObjectId> balls;
  for (int i = 0; i < 5; ++i) {
    const Vec2 hook{0.4 * i, 6};
    balls.push_back(lab.add(elastic_ball(hook + direction_of(i == 0 ? -130 : -90) * 2.0, 0.2)));
    lab.add(Link{{lab.add_anchor(hook)}, {balls.back()}});
  }
  const double height = lab.at(balls[0]).y;
  double apex = 0;
  lab.run(100, [&] { apex = std::max(apex, lab.at(balls[4]).y); });
  EXPECT_NEAR(apex, height, 0.005);
  for (int i = 0; i < 4; ++i) EXPECT_LT(distance(lab.at(balls[i]), {0.4 * i, 4}), 0.01) << i;
}

TEST(Impacts, KeepTheEnergyOfAGas) {
  for (const auto& [count, radius] : {std::pair(50, 0.2), {300, 0.08}}) {
    Lab lab({.gravity = 0, .damping = 1, .bounds = {{0, 0}, {6, 6}}, .friction = 0});
    Random random(3);
    const int side = static_cast<int>(std::ceil(std::sqrt(count)));
    for (int i = 0; i < count; ++i) {
      const int row = i / side;
      lab.add(elastic_ball(Vec2{i % side + 0.5, row + 0.5} * (6.0 / side), radius,
                           direction_of(random.between(0, 360)) * 3.0));
    }
    const double start = lab.total_energy();
    lab.run(3600);
    EXPECT_NEAR(lab.total_energy() / start, 1, 0.02) << count;
  }
}

TEST(Impacts, OffCentreKeepMomentumAngularMomentumAndEnergy) {
  Lab lab = Lab::undamped(0);
  RigidBody plank = block({0, 4}, {0.1, 2}, 10, 3);
  plank.friction = 0;
  const ObjectId hit = lab.add(plank);
  const ObjectId ball = lab.add(elastic_ball({-2, 4.7}, 0.1, {4, 0}));
  const auto angular_momentum = [&] {
    return lab.engine().material(hit).inertia * lab.engine().spin(hit) +
           3 * cross(lab.at(hit) - Vec2{0, 4}, lab.velocity(hit)) +
           cross(lab.at(ball) - Vec2{0, 4}, lab.velocity(ball));
  };
  const double before = angular_momentum();
  lab.run(60);
  ASSERT_LT(spin_of(lab, hit), -50);
  EXPECT_LT(distance(lab.velocity(ball) + lab.velocity(hit) * 3.0, {4, 0}), 1e-3);
  EXPECT_NEAR(angular_momentum() / before, 1, 1e-3);
  EXPECT_NEAR(lab.energy().kinetic, 8, 0.008);
}

TEST(Impacts, BounceABoxThatLandsFlatWithoutTurningIt) {
  Lab lab = Lab::undamped();
  RigidBody box = block({0, 2.25}, {1, 0.5});
  box.restitution = 0.8;
  const ObjectId id = lab.add(box);
  lab.run(45);
  double apex = 0;
  lab.run(40, [&] { apex = std::max(apex, lab.at(id).y); });
  EXPECT_NEAR(apex - 0.25, 1.28, 0.005);
  EXPECT_NEAR(angle_of(lab, id), 0, 0.01);
}

TEST(Impacts, NeverTakeAFastBodyThroughAThinWall) {
  for (const int wall_kind : {0, 1, 2}) {
    for (const double angle : {0.0, 20.0, 45.0, 90.0}) {
      for (const BodyShape shape : {BodyShape::box, BodyShape::capsule, BodyShape::disc}) {
        Lab lab({.gravity = 0, .bounds = {{-400, -400}, {400, 400}}});
        RigidBody slab = block({0, 0}, {0.02, 8}, 0, 20);
        slab.fixed = wall_kind == 1;
        const ObjectId wall = wall_kind == 0 ? lab.add(Box{.size = {0.02, 8}}) : lab.add(slab);
        const ObjectId shot = lab.add(RigidBody{.at = {-3.03, 0.2},
                                                .angle = angle,
                                                .shape = shape,
                                                .size = {0.3, 0.04},
                                                .radius = 0.03,
                                                .mass = 1,
                                                .velocity = {100, 0}});
        lab.run(10, [&] {
          const physics::Pose pose = lab.engine().pose(wall);
          ASSERT_LT(dot(lab.at(shot) - pose.origin, pose.axis), 0)
              << wall_kind << " " << angle << " " << static_cast<int>(shape);
        });
      }
    }
  }
}

TEST(Impacts, NeverTakeASpinningPlankThroughAThinWall) {
  for (const bool free : {false, true}) {
    for (const double angle : {90.0, 70.0, 110.0}) {
      Lab lab({.gravity = 0, .damping = 1, .bounds = {{-400, -400}, {400, 400}}});
      const ObjectId wall =
          free ? lab.add(block({0, 0}, {0.02, 12}, 0, 30)) : lab.add(Box{.size = {0.02, 12}});
      RigidBody plank = block({-0.6, 0}, {2, 0.04}, angle);
      plank.angular_velocity = 3000;
      plank.velocity = {3, 0};
      const ObjectId id = lab.add(plank);
      lab.run(20, [&] {
        const physics::Pose pose = lab.engine().pose(wall);
        for (const double tip : {-1.0, 1.0})
          ASSERT_LT(dot(lab.engine().position({id, 0, Vec2{tip, 0}}) - pose.origin, pose.axis), 0)
              << free << " " << angle;
      });
    }
  }
}

TEST(Layers, LetThingsPassUnlessTheyShareOneButNotTheBounds) {
  for (const physics::Layers layers : {0, 1, 2, 3}) {
    std::vector<Definition> things{Ball{.at = {0, 4}, .layers = layers},
                                   RigidBody{.at = {0, 4}, .size = {0.4, 0.4}, .layers = layers},
                                   SoftBody{.at = {0, 4}, .radius = 0.3, .layers = layers}};
    for (const Definition& thing : things) {
      for (const Definition& table : {Definition{Box{.at = {0, 1}, .size = {4, 2}, .layers = 2}},
                                      Definition{RigidBody{.at = {0, 1}, .size = {4, 2}, .layers = 2}}}) {
        Lab lab;
        lab.add(table);
        const ObjectId id = lab.add(thing);
        lab.run(240);
        EXPECT_NEAR(lab.centre(id).y, (layers & 2) != 0 ? 2.25 : 0.25, 0.1) << layers << " " << thing.index();
      }
    }
  }
}

}  // namespace
}  // namespace weft::world
