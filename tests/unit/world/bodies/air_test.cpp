#include <hwy/targets.h>

#include "physics/state/model.hpp"
#include "world/bodies/random_commands.hpp"
#include "world/bodies/rigid_lab.hpp"

namespace weft::world {
namespace {

// Room for a long fall from `kAloft`, and no damping.
constexpr Vec2 kAloft{0, 980};

Lab open_sky(double density, double velocity = 0, double gravity = kGravity) {
  return Lab({.gravity = gravity,
              .damping = 1,
              .bounds = {{-1000, -1000}, {1000, 1000}},
              .air_density = density,
              .air_velocity = velocity});
}

Lab airy_room(double density, double velocity = 0) {
  return Lab({.air_density = density, .air_velocity = velocity});
}

ObjectId tie(Lab& lab, PointRef a, PointRef b) { return lab.add(Link{a, b, LinkType::string}); }

Cloth flag_cloth(Vec2 size = {3, 2}) {
  return {.from = {0, 7}, .to = {size.x, 7 - size.y}, .pin = ClothPins::left};
}

// The mean force of the air over one tick, on something heavy that starts at rest without gravity.
template <class Kind>
Vec2 air_force_on(Kind thing, double density, double velocity) {
  Lab lab = open_sky(density, velocity, 0);
  constexpr double kMass = 100;
  thing.mass = kMass;
  const ObjectId id = lab.add(thing);
  lab.step();
  return lab.engine().centre(id).velocity * (kMass / kTickSeconds);
}

TEST(Air, GivesDiscsTheirTerminalSpeeds) {
  for (const int substeps : {1, 32}) {
    for (const auto& [mass, speed] : {std::pair{1.0, 22.0}, {4.0, 44.2}}) {
      Lab lab = open_sky(0.1);
      lab.set([&](Settings& settings) { settings.substeps = substeps; });
      RigidBody disc = wheel(kAloft + Vec2{5, 0}, 0.2);
      disc.mass = mass;
      const std::array ids{lab.add(Ball{.at = kAloft, .radius = 0.2, .mass = mass}), lab.add(disc)};
      lab.run(25 * kTicksPerSecond);
      for (const ObjectId id : ids) EXPECT_NEAR(lab.velocity(id).y, -speed, 0.002 * speed);
    }
  }
}

TEST(Air, LetsABallFallAlongTheTextbooksCurve) {
  Lab lab = open_sky(0.5);
  const ObjectId ball = lab.add(Ball{.at = kAloft, .radius = 0.2, .mass = 1});
  const double fall = kGravity * (1 - 0.5 * std::numbers::pi * 0.04);
  const double terminal = std::sqrt(fall / (0.5 * 0.2));
  lab.run(180, [&] {
    const double scaled_time = fall * lab.time() / terminal;
    ASSERT_NEAR(lab.velocity(ball).y, -terminal * std::tanh(scaled_time), 0.002);
    ASSERT_NEAR(kAloft.y - lab.at(ball).y, terminal * terminal / fall * std::log(std::cosh(scaled_time)),
                0.003);
  });
}

TEST(Air, DragsEverythingByItsWidthAcrossTheFlow) {
  const auto expect_width = [](const auto& thing, double width) {
    for (const double velocity : {10.0, -4.0}) {
      const double drag = 1.2 * width * velocity * std::abs(velocity) / 2;
      EXPECT_NEAR(air_force_on(thing, 1.2, velocity).x, drag, 0.01 * std::abs(drag)) << "width " << width;
    }
  };
  expect_width(Ball{.radius = 0.3}, 0.6);
  expect_width(block({}, {2, 0.5}), 0.5);
  expect_width(block({}, {2, 0.5}, 30), 2 * 0.5 + 0.5 * std::sqrt(0.75));
  expect_width(RigidBody{.angle = 90, .shape = BodyShape::capsule, .size = {1.5, 0.2}}, 1.5);
  // One arm of the cup lies behind the other, and the air passes between the two discs.
  expect_width(
      RigidBody{.shape = BodyShape::polygon,
                .points = {{0, 0}, {3, 0}, {3, 2}, {2.5, 2}, {2.5, 0.5}, {0.5, 0.5}, {0.5, 2}, {0, 2}}},
      2);
  expect_width(RigidBody{.shape = BodyShape::compound,
                         .parts = {{.at = {0, 1}, .shape = BodyShape::disc, .radius = 0.2},
                                   {.at = {0, -1}, .shape = BodyShape::disc, .radius = 0.2}}},
               0.8);
  // Between two flat sides of its outline.
  expect_width(SoftBody{.radius = 0.7}, 1.4 * std::cos(std::numbers::pi / 24));
  expect_width(SoftBody{.shape = SoftShape::box, .size = {2, 0.9}}, 0.9);
  expect_width(Rope{.from = {0, 0}, .to = {1, 3}, .pin = RopePins::none}, 3);
  expect_width(Cloth{.from = {0, 2.5}, .to = {4, 0}, .pin = ClothPins::none}, 2.5);
}

TEST(Air, DragsEachPieceOfACutClothByItsOwnWidth) {
  Lab lab = open_sky(1, 10, 0);
  const ObjectId cloth = lab.add(Cloth{.from = {0, 2}, .to = {3, 0}, .pin = ClothPins::none, .mass = 1000});
  lab.set_intact(lab.crossing({1.4, 3}, {1.4, -1}), false);
  lab.step();
  EXPECT_NEAR(lab.engine().centre(cloth).velocity.x * 1000 / kTickSeconds, 2 * 100, 1);
}

TEST(Air, PullsOnATetherWithTheWholeDrag) {
  Lab lab({.gravity = 0, .air_density = 1.2, .air_velocity = 20});
  const ObjectId string =
      tie(lab, {lab.add_anchor({-2, 4})}, {lab.add(Ball{.at = {0, 4}, .radius = 0.25, .mass = 0.05})});
  lab.run(120);
  EXPECT_NEAR(lab.engine().joint(string).tension, 120, 0.5);
}

TEST(Air, LiftsByTheWeightThatIsDisplaced) {
  const auto expect_area = [](const auto& thing, double area) {
    Lab lab = open_sky(2);
    auto heavy = thing;
    heavy.mass = 20 * area;
    const ObjectId id = lab.add(heavy);
    lab.step();
    EXPECT_NEAR(lab.engine().centre(id).velocity.y / kTickSeconds, -0.9 * kGravity, 0.01) << "area " << area;
  };
  expect_area(Ball{.radius = 0.5}, std::numbers::pi / 4);
  expect_area(block({}, {2, 1.5}, 20), 3);
  expect_area(RigidBody{.shape = BodyShape::capsule, .size = {3, 1}}, 2 + std::numbers::pi / 4);
  expect_area(SoftBody{.radius = 1}, std::numbers::pi);
  expect_area(SoftBody{.shape = SoftShape::box, .size = {2, 1}}, 2);
  expect_area(Rope{.from = {0, 0}, .to = {0, 5}, .pin = RopePins::none}, 0.2);
}

TEST(Air, MakesALightBlobPullItsStringUpAndSleep) {
  for (const double mass : {0.1, 0.6}) {
    Lab lab = airy_room(1.2);
    const ObjectId blob = lab.add(SoftBody{.at = {0, 4}, .radius = 0.5, .mass = mass});
    const ObjectId string = tie(lab, {lab.add_anchor({0, 1})}, {blob, 18});
    ASSERT_TRUE(lab.falls_asleep(90));
    const double pull = (1.2 * std::numbers::pi / 4 - mass) * kGravity;
    EXPECT_NEAR(lab.engine().joint(string).tension, pull, 0.005 * pull);
    EXPECT_GT(lab.centre(blob).y, 3.9);
  }
}

TEST(Air, RaisesBalloonsToTheCeilingWhereTheySleep) {
  Lab lab = airy_room(1.2);
  const std::array balloons{lab.add(Ball{.at = {-4, 1}, .radius = 0.4, .mass = 0.02, .restitution = 0.8}),
                            lab.add(SoftBody{.at = {0, 1}, .radius = 0.4, .mass = 0.2}),
                            lab.add(block({4, 1}, {1, 0.8}, 10, 0.3))};
  const ObjectId cloth = lab.add(Cloth{.from = {5.5, 3}, .to = {7.5, 2}, .pin = ClothPins::none});
  EXPECT_TRUE(lab.falls_asleep(60));
  for (const ObjectId id : balloons) EXPECT_NEAR(lab.centre(id).y, 8.6, 0.05);
  EXPECT_LT(lab.centre(cloth).y, 0.3);
}

TEST(Air, RaisesBothHalvesOfASlicedBalloon) {
  Lab lab = airy_room(1.2);
  const ObjectId blob = lab.add(SoftBody{.at = {0, 2}, .radius = 0.6, .mass = 0.3});
  lab.set_intact(lab.crossing({0.03, 0}, {0.03, 4}), false);
  lab.run(600);
  EXPECT_GT(lab.extent(blob).min.y, 7.7);
}

TEST(Air, KeepsItsLiftBesideOtherForces) {
  Lab lab = open_sky(1);
  const ObjectId neutral = lab.add(block({}, {2, 1}, 0, 2));
  lab.add(Force{.on = {neutral}, .fx = "8"});
  lab.run(300);
  EXPECT_NEAR(lab.at(neutral).y, 0, 1e-3);
  EXPECT_NEAR(lab.velocity(neutral).x, 4, 0.01);
}

TEST(Air, LetsWhatHoversSleepButNotWhatItMovesSlowly) {
  Lab still = airy_room(1);
  still.add(block({0, 4}, {2, 1}, 0, 2));
  EXPECT_TRUE(still.falls_asleep(2));

  // It sinks at first, and turns round under 5 mm/s² of lift.
  Lab rising = airy_room(1);
  RigidBody almost = block({0, 4}, {2, 1}, 0, 1.999);
  almost.velocity = {0, -0.02};
  rising.add(almost);
  EXPECT_FALSE(rising.falls_asleep(20));

  Lab breeze({.friction = 0, .air_density = 0.1, .air_velocity = 0.3});
  const ObjectId ball = breeze.add(Ball{.at = {0, 0.2}, .radius = 0.2, .friction = 0});
  EXPECT_FALSE(breeze.falls_asleep(20));
  EXPECT_GT(breeze.at(ball).x, 0.08);

  Lab gale = airy_room(1.2, 5);
  gale.add(block({0, 0.5}, {1, 1}));
  EXPECT_TRUE(gale.falls_asleep(5));
}

TEST(Air, HardlySlowsAHeavyBall) {
  Lab lab = open_sky(0.1);
  const ObjectId ball = lab.add(Ball{.at = kAloft, .radius = 0.2, .mass = 50});
  lab.run(60);
  EXPECT_NEAR(lab.velocity(ball).y, -kGravity, 0.02);
}

TEST(Air, TurnsAFallingPlankFlatAndBrakesSpin) {
  Lab lab = open_sky(1.2);
  const ObjectId plank = lab.add(block(kAloft, {1.5, 0.06}, 60, 3));
  lab.run(60);
  EXPECT_LT(lab.velocity(plank).x, -0.5) << "it glides towards its lower end";
  lab.run(900);
  EXPECT_NEAR(std::remainder(angle_of(lab, plank), 180), 0, 0.5);
  EXPECT_NEAR(lab.velocity(plank).y, -std::sqrt((3 - 1.2 * 0.09) * kGravity / (0.6 * 1.5)), 0.02);

  // Strip by strip, a thin plate's torque is `density * length⁴ * spin² / 64`.
  Lab space = open_sky(1.2, 0, 0);
  RigidBody plate = block({}, {2, 0.002}, 0, 3);
  constexpr double kRadian = 180 / std::numbers::pi;
  plate.angular_velocity = 10 * kRadian;
  const ObjectId spinning = space.add(plate);
  const ObjectId ball = space.add(Ball{.at = {5, 0}, .rolls = true, .angular_velocity = 3000});
  const double ball_spin = spin_of(space, ball);
  space.run(60);
  EXPECT_NEAR(spin_of(space, spinning) / kRadian, 10 / (1 + 10 * 1.2 * 16 / 64), 0.03);
  EXPECT_LT(spin_of(space, ball), 0.9 * ball_spin);
}

TEST(Air, KeepsAParachuteOpen) {
  const std::array<Definition, 2> canopies{
      Rope{.from = kAloft - Vec2{1.5, 0}, .to = kAloft + Vec2{1.5, 0}, .points = 21, .pin = RopePins::none},
      Cloth{.from = kAloft - Vec2{1.5, 0},
            .to = kAloft + Vec2{1.5, -0.3},
            .columns = 21,
            .pin = ClothPins::none}};
  for (const Definition& definition : canopies) {
    Lab lab = open_sky(1.2);
    const ObjectId canopy = lab.add(definition);
    const ObjectId load = lab.add(Ball{.at = kAloft + Vec2{0.2, -3}, .mass = 5});
    tie(lab, {canopy, lab.last(canopy) - 20}, {load});
    tie(lab, {canopy, lab.last(canopy)}, {load});
    lab.run(120);
    // Alone, the load would reach 14.1 m/s.
    lab.run(1200, [&] {
      ASSERT_GT(lab.extent(canopy).size().x, 1.5);
      ASSERT_LT(-lab.velocity(load).y, 7.5);
    });
  }
}

TEST(Air, FliesAFlagThatFluttersForGood) {
  for (const auto& [density, velocity] :
       {std::pair{0.1, 5.0}, {0.1, 20.0}, {1.2, 5.0}, {1.2, 20.0}, {0.5, -10.0}}) {
    SCOPED_TRACE(::testing::Message() << density << " kg/m² at " << velocity << " m/s");
    Lab lab = airy_room(density, velocity);
    const ObjectId flag = lab.add(flag_cloth());
    const std::uint32_t corner = lab.last(flag);
    lab.run(40 * kTicksPerSecond);
    Rect swept = physics::kNowhere;
    lab.run(5 * kTicksPerSecond, [&] {
      swept = physics::joined(swept, {lab.at(flag, corner), lab.at(flag, corner)});
      ASSERT_GT(lab.centre(flag).x * (velocity > 0 ? 1 : -1), 1.3);
      ASSERT_GT(lab.centre(flag).y, 5.5);
    });
    EXPECT_GT(swept.size().y, 0.15);
    EXPECT_EQ(lab.torn(), 0U);
  }
}

TEST(Air, SendsAFlagsWavesDownwind) {
  Lab lab = airy_room(1.2, 8);
  const ObjectId flag = lab.add(flag_cloth());
  lab.run(300);
  // In a wave that travels towards +x, a point sinks where the slope is upward.
  constexpr std::uint32_t kMiddle = 7 * 21 + 12;
  int agreeing = 0;
  lab.run(300, [&] {
    const double slope = lab.at(flag, kMiddle + 1).y - lab.at(flag, kMiddle - 1).y;
    agreeing += slope * lab.velocity(flag, kMiddle).y < 0 ? 1 : 0;
  });
  EXPECT_GT(agreeing, 225);
}

TEST(Air, LetsAFlagHangAndSleepOnceItIsStill) {
  Lab lab = airy_room(1.2, 10);
  const ObjectId flag = lab.add(flag_cloth({1.5, 1}));
  lab.run(120);
  lab.set([](Settings& settings) { settings.air_velocity = 0; });
  EXPECT_TRUE(lab.falls_asleep(90));
  EXPECT_LT(lab.centre(flag).x, 0.4);
}

std::vector<Definition> light_things(double mass, Vec2 velocity) {
  RigidBody plank = block({}, {2, 0.02}, 25, mass);
  plank.velocity = velocity;
  plank.angular_velocity = 50 * velocity.x;
  return {Ball{.radius = 1, .velocity = velocity, .mass = mass}, plank,
          SoftBody{.velocity = velocity, .mass = mass},
          Rope{.from = {0, 0}, .to = {2, 1}, .pin = RopePins::none, .mass = mass},
          Cloth{.from = {0, 1}, .to = {2, 0}, .pin = ClothPins::none, .mass = mass}};
}

TEST(Air, CarriesTheLightestThingsAlongAtAnySetting) {
  for (const int substeps : {1, 32}) {
    for (const Definition& thing : light_things(1e-4, {-20, 30})) {
      Lab lab = open_sky(100, 100, 0);
      lab.set([&](Settings& settings) { settings.substeps = substeps; });
      const ObjectId id = lab.add(thing);
      // A plank that slips edge on is the last to catch up.
      lab.run(480, [&] { ASSERT_LT(lab.top_speed(id), 150) << kind_of(thing).name; });
      EXPECT_LT(distance(lab.engine().centre(id).velocity, {100, 0}), 2) << kind_of(thing).name;
    }
  }
}

TEST(Air, RaisesTheLightestBallAtItsTerminalSpeed) {
  Lab lab = open_sky(100);
  lab.set([](Settings& settings) { settings.substeps = 1; });
  const ObjectId ball = lab.add(Ball{.radius = 1, .mass = 1e-4});
  const double terminal = std::sqrt(std::numbers::pi * kGravity);
  lab.run(30, [&] { ASSERT_LT(lab.velocity(ball).y, 1.001 * terminal); });
  EXPECT_NEAR(lab.velocity(ball).y, terminal, 0.001 * terminal);
}

TEST(Air, ThatIsStillOnlyTakesEnergy) {
  for (const auto& [density, substeps] : {std::pair{0.1, 32}, {1.2, 32}, {1.2, 1}, {100.0, 4}}) {
    for (const double mass : {0.01, 3.0}) {
      for (const Definition& thing : light_things(mass, {12, -5})) {
        Lab lab = open_sky(density, 30, 0);
        lab.set([&](Settings& settings) { settings.substeps = substeps; });
        lab.add(thing);
        // Moving air sets it going.
        lab.run(2);
        lab.set([](Settings& settings) { settings.air_velocity = 0; });
        double energy = lab.energy().kinetic;
        for (int tick = 0; tick < 120; ++tick) {
          lab.step();
          const double before = std::exchange(energy, lab.energy().kinetic);
          ASSERT_LE(energy, before) << kind_of(thing).name << " of " << mass << " kg in " << density
                                    << " at tick " << tick;
        }
      }
    }
  }
}

TEST(Air, OfNoDensityDoesNothingHoweverFast) {
  std::array labs{airy_room(0), airy_room(0, 50)};
  for (Lab& lab : labs) {
    lab.add(flag_cloth());
    lab.add(SoftBody{.at = {-3, 3}});
    lab.run(100);
  }
  for (const ObjectId id : {1, 2}) EXPECT_EQ(labs[0].places(id), labs[1].places(id));
}

TEST(Air, GivesTheSameBitsOnEveryVectorWidth) {
  std::set<std::uint64_t> hashes;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    Lab lab = airy_room(1.2, 7);
    lab.add(Ball{.at = {-6, 1}});
    lab.add(flag_cloth());
    lab.add(Cloth{.from = {-7, 8}, .to = {-4, 7}, .pin = ClothPins::none});
    lab.run(60);
    hashes.insert(lab.hash());
  }
  hwy::SetSupportedTargetsForTest(0);
  EXPECT_EQ(hashes.size(), 1U);
}

// A random command, which may have taken the air away, and then random air.
void meddle_in_air(Lab& lab, RandomCommands& commands) {
  commands.apply_one(lab);
  if (lab.settings().air_density != 0 && commands.below(8) != 0) return;
  lab.set([&](Settings& settings) {
    settings.air_density = std::array{0.1, 1.2, 1.2, 100.0}.at(commands.below(4));
    settings.air_velocity = std::array{0.0, 8.0, -20.0, 100.0}.at(commands.below(4));
  });
}

TEST(Air, KeepsRandomWorldsFiniteAndTheSameAfterASave) {
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    Lab lab;
    RandomCommands commands(seed);
    for (int round = 0; round < 8; ++round) {
      Lab loaded(World::load(lab.save()));
      RandomCommands twin_commands = commands;
      for (const auto& [world, source] : {std::pair{&lab, &commands}, {&loaded, &twin_commands}}) {
        for (int i = 0; i < 10; ++i) {
          meddle_in_air(*world, *source);
          world->run(static_cast<int>(source->below(12)));
        }
      }
      ASSERT_TRUE(std::isfinite(lab.total_energy())) << "seed " << seed << ", round " << round;
      ASSERT_EQ(loaded.hash(), lab.hash()) << "seed " << seed << ", round " << round;
    }
  }
}

}  // namespace
}  // namespace weft::world
