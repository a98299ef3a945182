// What holds water, and what water does to it.

#include "physics/grabs.hpp"
#include "world/water/water_lab.hpp"

namespace weft::world {
namespace {

// Closed, with walls of 2 cm.
RigidBody flask(Vec2 at) {
  return {.at = at,
          .shape = BodyShape::polygon,
          .points = {{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}},
          .holes = {{{-0.48, -0.48}, {0.48, -0.48}, {0.48, 0.48}, {-0.48, 0.48}}}};
}

std::size_t outside_flask(const Tank& tank, ObjectId water, ObjectId vessel) {
  const physics::Pose pose = tank.engine().pose(vessel);
  return tank.count_where(water, [&](Vec2 place) {
    return !physics::around({}, 0.48).contains(unrotated(place - pose.origin, pose.axis));
  });
}

TEST(WaterCoupling, AThinVesselThatIsSwungThrownAndDroppedLosesNothing) {
  for (const int substeps : {32, 2}) {
    Tank tank(8);
    tank.set([&](Settings& settings) { settings.substeps = substeps; });
    const ObjectId vessel = tank.add(flask({2, 0.5}));
    const ObjectId water = tank.add(Water{{1.52, 0.02}, {2.48, 0.6}});
    std::size_t lost = 0;
    const auto look = [&] { lost = std::max(lost, outside_flask(tank, water, vessel)); };
    tank.run(120, look);
    tank.grab(1, {vessel, 0, Vec2{0.49, 0.49}});
    tank.run(180, [&] {
      tank.drag(1, Vec2{4, 2.5} + direction_of(400 * tank.time()) * 1.5, false);
      look();
    });
    tank.release(1);
    tank.run(180, look);
    EXPECT_EQ(lost, 0U) << substeps;
  }
}

TEST(WaterCoupling, AVesselThatIsStruckInItsSleepLosesNothing) {
  Tank tank(8);
  const ObjectId vessel = tank.add(flask({4, 0.5}));
  const ObjectId water = tank.add(Water{{3.52, 0.02}, {4.48, 0.6}});
  ASSERT_TRUE(tank.water_falls_asleep(10));
  tank.add(Ball{.at = {1, 0.6}, .velocity = {20, 0}, .mass = 10});
  tank.run(30);
  EXPECT_GT(tank.at(vessel).x, 5);
  tank.run(120);
  EXPECT_EQ(outside_flask(tank, water, vessel), 0U);
}

TEST(WaterCoupling, AScaleFeelsTheWaterInACup) {
  Tank tank(3);
  const ObjectId vessel = tank.add(cup({1.5, 1}, {1, 1}, 0.02));
  const ObjectId weld = tank.add(joint_at(JointType::weld, {1.5, 1.01}, vessel));
  const ObjectId water = tank.add(Water{{1.02, 1.02}, {1.98, 1.7}});
  ASSERT_TRUE(tank.water_falls_asleep(15));
  const double weight =
      kGravity * (tank.engine().material(vessel).mass + Water{}.density * tank.volume(water));
  EXPECT_NEAR(tank.engine().joint(weld).force.y, weight, 0.01 * weight);
}

TEST(WaterCoupling, ASlackRopeHoldsWaterAndItsWeightUntilItIsCut) {
  Tank tank(5);
  const ObjectId rope = tank.add(Rope{.from = {1, 4}, .to = {4, 4}, .pin = RopePins::none, .length = 5});
  std::vector<ObjectId> hangers;
  for (const std::uint32_t end : {0U, tank.last(rope)})
    hangers.push_back(tank.add(joint_at(JointType::hinge, tank.at(rope, end), rope)));
  const ObjectId water = tank.add(Water{{2.1, 2.6}, {2.9, 3}});
  const auto on_floor = [&] { return tank.count_where(water, [](Vec2 place) { return place.y < 1; }); };
  ASSERT_TRUE(tank.water_falls_asleep(30));
  EXPECT_EQ(on_floor(), 0U);
  const double weight = kGravity * (tank.engine().material(rope).mass + Water{}.density * tank.volume(water));
  EXPECT_NEAR(tank.engine().joint(hangers[0]).force.y + tank.engine().joint(hangers[1]).force.y, weight,
              0.02 * weight);

  tank.set_intact(tank.crossing({2.5, 3}, {2.5, 1}), false);
  tank.run(120);
  // Some drops stay in the bends of the rope.
  EXPECT_GT(on_floor(), tank.particles(water).size() * 9 / 10);
}

TEST(WaterCoupling, AClothHoldsWaterOnItsOutlineUntilItIsCut) {
  for (const double bulk : {0.2, 0.0}) {
    Tank tank(3);
    const ObjectId cloth =
        tank.add(Cloth{.from = {0.01, 3}, .to = {2.99, 2.55}, .pin = ClothPins::corners, .bulk = bulk});
    tank.run(120);
    const double dry = tank.centre(cloth).y;
    const ObjectId water = tank.add(Water{{0, 3.05}, {3, 3.45}});
    tank.run(6 * kTicksPerSecond);
    std::vector<Vec2> under_top = tank.places(cloth);
    under_top.resize(grid_columns(tank.object(cloth).definition));
    under_top.insert(under_top.end(), {{3, -1}, {0, -1}});
    EXPECT_EQ(tank.count_where(water, [&](Vec2 place) { return physics::encloses(under_top, place); }), 0U)
        << bulk;
    EXPECT_LT(tank.centre(cloth).y, dry - 0.01);

    tank.set_intact(tank.crossing({1.4, 3}, {1.4, 1}), false);
    tank.run(180);
    EXPECT_LT(tank.centre_of(water).y, 0.5);
  }
}

TEST(WaterCoupling, NoneGetsInsideASoftBody) {
  Tank tank(4);
  const ObjectId water = tank.add(Water{{0, 0}, {1.5, 2.5}});
  const ObjectId jelly = tank.add(SoftBody{.at = {2.6, 0.52}, .shape = SoftShape::box, .softness = 1});
  const ObjectId blob = tank.add(SoftBody{.at = {0.8, 4}, .velocity = {0, -15}, .mass = 20});
  tank.run(240, [&] {
    for (const ObjectId id : {jelly, blob}) {
      const std::vector<Vec2> outline = tank.outline(id);
      ASSERT_EQ(tank.count_where(water, [&](Vec2 place) { return physics::encloses(outline, place); }), 0U);
    }
  });
  EXPECT_GT(distance(tank.centre(jelly), {2.6, 0.52}), 0.3);
}

TEST(WaterCoupling, NoPressurePassesAThinWall) {
  Tank tank(3);
  tank.add(Box{{1.5, 2.5}, {0.02, 5}});
  const ObjectId calm = tank.add(Water{{0, 0}, {1.49, 0.6}});
  tank.run(8 * kTicksPerSecond);
  const Vec2 centre = tank.centre_of(calm);
  tank.add(Water{{1.51, 1}, {3, 3}});
  double fastest = 0;
  tank.run(120, [&] { fastest = std::max(fastest, tank.fastest(calm)); });
  EXPECT_LT(fastest, 0.1);
  EXPECT_LT(distance(tank.centre_of(calm), centre), 0.002);
}

TEST(WaterCoupling, ADamFeelsTheHydrostaticForce) {
  Tank tank(3);
  const ObjectId gate = tank.add(block({2, 1.005}, {0.2, 2}));
  const ObjectId weld = tank.add(joint_at(JointType::weld, {2, 1}, gate));
  const ObjectId water = tank.add(Water{{0, 0}, {1.9, 1.5}});
  ASSERT_TRUE(tank.water_falls_asleep(20));
  const double force = Water{}.density * kGravity * std::pow(tank.level(water, 0, 1.9), 2) / 2;
  EXPECT_NEAR(-tank.engine().joint(weld).force.x, force, 0.05 * force);
}

TEST(WaterCoupling, BodiesLighterThanAParticleFloatWithoutShakingTheWaterApart) {
  Tank tank(2.5, 4);
  const ObjectId water = tank.fill_to(1.2);
  const ObjectId slab = tank.add(block({0.7, 0.7}, {0.8, 0.1}, 0, 2e-3));
  const ObjectId bubble = tank.add(Ball{.at = {1.8, 0.5}, .radius = 0.3, .mass = 1e-3});
  double fastest = 0;
  tank.run(8 * kTicksPerSecond, [&] { fastest = std::max(fastest, tank.fastest(water)); });
  EXPECT_LT(fastest, 8);
  const double mean_speed =
      std::sqrt(2 * tank.energy(water).kinetic / (Water{}.density * tank.volume(water)));
  EXPECT_LT(mean_speed, 0.05);
  EXPECT_GT(tank.at(slab).y, 1.15);
  EXPECT_GT(tank.at(bubble).y, 1.4);
}

TEST(WaterCoupling, MomentumPassesWholeBetweenWaterAndBodies) {
  Tank tank(40, 40, 1);
  tank.set([](Settings& settings) { settings.gravity = 0; });
  tank.add(Water{{19, 19.5}, {20, 20.5}});
  const ObjectId ball = tank.add(Ball{.at = {18, 20.2}, .velocity = {5, 0}});
  tank.add(RigidBody{.at = {20.5, 20.3}, .size = {0.05, 1}});
  tank.add(Rope{.from = {19, 19.3}, .to = {21, 19.3}, .pin = RopePins::none});
  const Vec2 before = tank.momentum().linear;
  tank.run(90);
  EXPECT_LT(tank.velocity(ball).x, 2);
  EXPECT_LT(distance(tank.momentum().linear, before), 0.002 * length(before));
}

TEST(WaterCoupling, UndampedWaterGainsNoEnergy) {
  Tank tank(4, 5, 1);
  tank.add(Circle{{2.5, 0.8}, 0.3});
  tank.add(Box{{3.2, 1}, {0.02, 1}, 30});
  tank.add(Water{{0, 0}, {1.5, 3}, 0.05, 10, 0});
  tank.add(block({1, 3.5}, {0.6, 0.1}));
  const double start = tank.total_energy();
  tank.run(600, [&] { ASSERT_LT(tank.total_energy(), 1.001 * start) << tank.time(); });
}

TEST(WaterCoupling, AnImpactNearTheSpeedOfSoundGainsNoEnergy) {
  for (const double wind : {25, 100}) {
    Tank tank(4, 3, 1);
    tank.set([&](Settings& settings) {
      settings.gravity = 0;
      settings.wind = wind;
    });
    const ObjectId water = tank.add(Water{{0, 1}, {2, 2}});
    while (tank.centre_of(water).x < 2.5) tank.step();
    tank.set([](Settings& settings) { settings.wind = 0; });
    const double start = tank.energy().kinetic;
    tank.run(60, [&] { ASSERT_LT(tank.energy().kinetic, 1.001 * start) << wind; });
  }
}

TEST(WaterCoupling, WhatIsPutInWaterRaisesItsLevelWithoutASplash) {
  Tank tank(3);
  const ObjectId water = tank.fill_to(1.5);
  ASSERT_TRUE(tank.water_falls_asleep(15));
  const double before = tank.level(water, 0, 3);
  const std::size_t count = tank.particles(water).size();
  const ObjectId box = tank.add(Box{{1.5, 0.7}, {1, 0.6}});
  tank.step();
  EXPECT_EQ(tank.count_where(water, [](Vec2 place) { return Rect{{1, 0.4}, {2, 1}}.contains(place); }), 0U);
  tank.run(120, [&] { ASSERT_LT(tank.fastest(water), 5); });
  ASSERT_TRUE(tank.water_falls_asleep(20));
  EXPECT_EQ(tank.particles(water).size(), count);
  EXPECT_NEAR(tank.level(water, 0, 3) - before, 0.6 / 3, 0.02);

  tank.remove(box);
  tank.step();
  ASSERT_TRUE(tank.water_falls_asleep(20));
  EXPECT_NEAR(tank.level(water, 0, 3), before, 0.02);
}

TEST(WaterCoupling, AMovingShapePushesWater) {
  Tank tank(4);
  const ObjectId water = tank.add(Water{{0.6, 0}, {4, 0.5}});
  tank.add(Box{.at = {0.5, 2}, .size = {0.04, 4}, .velocity = {1, 0}});
  tank.run(120);
  EXPECT_EQ(tank.count_where(water, [](Vec2 place) { return place.x < 2.52; }), 0U);
}

TEST(WaterCoupling, ALighterWaterOfAnotherSpacingEndsOnTop) {
  Tank tank(2, 4);
  const ObjectId oil = tank.add(Water{{0, 0}, {1, 1.6}, 0.05, 6});
  const ObjectId brine = tank.add(Water{{1, 0}, {2, 1.6}, 0.1, 12});
  ASSERT_TRUE(tank.water_falls_asleep(40));
  const double level = tank.level(oil, 0, 2);
  EXPECT_NEAR(level, 1.6, 0.04 * 1.6);
  EXPECT_NEAR(tank.centre_of(brine).y / level, 0.25, 0.03);
  EXPECT_NEAR(tank.centre_of(oil).y / level, 0.75, 0.03);
}

TEST(WaterCoupling, WaterPassesWhatSharesNoLayerWithIt) {
  Tank tank(2);
  tank.add(Box{.at = {1, 1}, .size = {2, 0.2}, .layers = 2});
  const ObjectId water = tank.add(Water{{0, 1.5}, {2, 2}});
  const ObjectId ball = tank.add(Ball{.at = {1, 0.6}, .mass = 0.1, .layers = 4});
  tank.run(240);
  EXPECT_NEAR(tank.centre_of(water).y, 0.25, 0.02);
  EXPECT_NEAR(tank.at(ball).y, 0.2, 0.01);
}

TEST(WaterCoupling, AFieldActsOnWater) {
  Tank tank(2);
  const ObjectId water = tank.fill_to(1);
  tank.add(ForceField{.ax = "2.4525", .ay = "0"});
  tank.run(12 * kTicksPerSecond);
  EXPECT_NEAR(tank.level(water, 1.5, 2) - tank.level(water, 0, 0.5), 1.5 / 4, 0.02);
}

TEST(WaterCoupling, ThickWaterSpreadsMoreSlowly) {
  const auto spread = [](double viscosity) {
    Tank tank(8);
    const ObjectId water = tank.add(Water{{0, 0}, {1, 1}, 0.05, 10, viscosity});
    tank.run(90);
    return tank.centre_of(water).x - 0.5;
  };
  EXPECT_LT(spread(1), 0.6 * spread(0.02));
}

TEST(WaterCoupling, WaterSleepsBesideWhatKeepsMoving) {
  Tank tank(6);
  tank.add(Box{{2, 0.5}, {0.1, 1}});
  tank.add(Water{{0, 0}, {1.95, 0.5}});
  const ObjectId rotor = tank.add(block({4.5, 3}, {1, 0.1}));
  Joint motor = joint_at(JointType::hinge, {4.5, 3}, rotor);
  motor.motor_speed = "90";
  motor.motor_max = 10;
  tank.add(motor);
  EXPECT_TRUE(tank.water_falls_asleep(10));
  EXPECT_FALSE(tank.engine().asleep(rotor));
}

}  // namespace
}  // namespace weft::world
