// Ropes that go round discs and corners.

#include <cmath>
#include <numbers>

#include "world/bodies/lab.hpp"

namespace weft::world {
namespace {

constexpr double kHalfTurn = std::numbers::pi;
constexpr Vec2 kTop{0, 8};

// Two balls on a light rope over something at kTop. The one on the left has 1 kg.
struct Atwood {
  Atwood(Lab& in, double half_width, bool is_round, double kilograms, double friction = 0) : lab(in) {
    const double reach = half_width + Rope::kRadius;
    std::vector<Vec2> path{{-reach, 3}};
    for (int i = 0; is_round && i <= 24; ++i)
      path.push_back(kTop + exact::direction(kHalfTurn * (1 - i / 24.0)) * reach);
    if (!is_round) path.insert(path.end(), {kTop + Vec2{-reach, reach}, kTop + Vec2{reach, reach}});
    path.push_back({reach, 5.5});
    rope = lab.add(Rope{.pin = RopePins::none, .mass = 0.008, .friction = friction, .path = path});
    light = lab.add(Ball{.at = {-reach, 2.8}, .radius = 0.03, .mass = 1});
    link = lab.add(Link{{rope}, {light}});
    lab.add(
        Link{{rope, lab.last(rope)}, {lab.add(Ball{.at = {reach, 5.3}, .radius = 0.03, .mass = kilograms})}});
    // The rope rings from the sudden load.
    lab.run(40);
  }

  void expect_acceleration(double wanted, int ticks) const {
    const double before = lab.velocity(light).y;
    lab.run(ticks,
            [&] { ASSERT_NEAR(lab.engine().joint(link).tension, 9.81 + wanted, 0.05 * (9.81 + wanted)); });
    EXPECT_NEAR((lab.velocity(light).y - before) / (ticks * kTickSeconds), wanted, 0.02 * wanted);
  }

  Lab& lab;
  ObjectId rope = 0;
  ObjectId light = 0;
  ObjectId link = 0;
};

TEST(Wraps, ARopeSlidesOverAnySmoothDiscOrCornerWithoutLoss) {
  struct Case {
    Definition over;
    double half_width;
    bool is_round;
  };
  const std::vector<Case> cases{
      {Circle{kTop, 0.25, 0}, 0.25, true},
      {Circle{kTop, 0.02, 0}, 0.02, true},
      {Circle{kTop, 0.9, 0}, 0.9, true},
      {Ball{.at = kTop, .radius = 0.25, .friction = 0, .pinned = true}, 0.25, true},
      {RigidBody{.at = kTop, .shape = BodyShape::disc, .radius = 0.25, .friction = 0, .fixed = true}, 0.25,
       true},
      {Box{.at = kTop, .size = {0.5, 0.5}, .friction = 0}, 0.25, false},
      {Box{.at = kTop, .size = {0.12, 0.12}, .friction = 0}, 0.06, false},
      {RigidBody{.at = kTop, .size = {1.2, 1.2}, .friction = 0, .fixed = true}, 0.6, false}};
  for (const Case& each : cases) {
    SCOPED_TRACE(&each - cases.data());
    Lab lab = Lab::undamped();
    lab.add(each.over);
    const Atwood machine(lab, each.half_width, each.is_round, 1.1);
    const double energy = lab.total_energy();
    machine.expect_acceleration(0.467, 180);
    EXPECT_NEAR(lab.total_energy(), energy, 0.005 * lab.energy().kinetic);
  }
}

TEST(Wraps, HoldAndSlipLikeACapstan) {
  const double ratio = std::exp(0.3 * kHalfTurn);
  for (const bool is_round : {true, false}) {
    for (const double share : {0.95, 1.3}) {
      SCOPED_TRACE(::testing::Message() << is_round << " " << share);
      Lab lab({.damping = share < 1 ? 0.995 : 1});
      lab.add(is_round ? Definition{Circle{kTop, 0.25, 0.3}}
                       : Box{.at = kTop, .size = {0.5, 0.5}, .friction = 0.3});
      const Atwood machine(lab, 0.25, is_round, share * ratio, 0.3);
      const double speed = lab.velocity(machine.light).y;
      lab.run(60);
      if (share > 1) {
        const double wanted = 9.81 * (share - 1) / (share + 1);
        EXPECT_NEAR(lab.velocity(machine.light).y - speed, wanted, 0.05 * wanted);
      } else {
        EXPECT_TRUE(lab.falls_asleep(40));
        EXPECT_NEAR(lab.at(machine.light).y, 2.8, 0.05);
      }
    }
  }
}

TEST(Wraps, TurnARoughWheel) {
  Lab lab = Lab::undamped();
  const ObjectId wheel =
      lab.add(RigidBody{.at = kTop, .shape = BodyShape::disc, .radius = 0.25, .mass = 1, .friction = 1});
  lab.set_pinned({wheel}, true);
  const Atwood machine(lab, 0.25, true, 1.1, 1);
  machine.expect_acceleration(0.1 * 9.81 / (2.108 + 0.5 * 0.25 * 0.25 / (0.27 * 0.27)), 180);
  EXPECT_NEAR(lab.engine().spin(wheel), -lab.velocity(machine.light).y / 0.27, 0.02);
}

TEST(Wraps, LetARopeOfItsOwnWeightRunOffATable) {
  Lab lab = Lab::undamped();
  lab.add(Box{.at = {-3, 7}, .size = {6, 1}, .friction = 0});
  const ObjectId rope = lab.add(Rope{
      .pin = RopePins::none, .friction = 0, .path = std::vector<Vec2>{{-4, 7.52}, {0.02, 7.52}, {0.02, 7}}});
  const double energy = lab.total_energy();
  while (lab.at(rope).x < -2.5 && lab.time() < 5) lab.step();
  EXPECT_LT(lab.time(), 2);
  EXPECT_NEAR(lab.total_energy(), energy, 0.02 * lab.energy().kinetic);
}

TEST(Wraps, WindARopeOntoADrumInLayers) {
  Lab lab;
  const ObjectId drum = lab.add(RigidBody{.at = kTop, .shape = BodyShape::disc, .radius = 0.3, .mass = 5});
  const ObjectId motor = lab.add(Joint{.a = {{drum}}, .at = kTop, .motor_speed = "120", .motor_max = 200});
  const ObjectId rope = lab.add(Rope{.from = {0.32, 8}, .to = {0.32, 1.2}, .pin = RopePins::none});
  const ObjectId load = lab.add(Ball{.at = {0.32, 1}, .radius = 0.15, .mass = 5});
  lab.add(Link{{drum, 0, Vec2{0.32, 0}}, {rope}});
  lab.add(Link{{rope, lab.last(rope)}, {load}});
  lab.run(450);
  // Two and a half turns, each a rope's thickness further out.
  EXPECT_NEAR(lab.at(load).y, 1 + kHalfTurn * (2 * 0.32 + 2 * 0.36 + 0.40), 0.2);
  for (const Vec2 place : lab.places(rope)) EXPECT_GT(distance(place, kTop), 0.31);
  EXPECT_EQ(lab.engine().pieces(rope), 1U);
  // The motor lifts the ball and what still hangs, and fights no friction.
  EXPECT_NEAR(lab.engine().joint(motor).torque, 5.6 * 9.81 * 0.4, 5);
}

TEST(Wraps, CatchAFastRopeOnAThinPegAndLetGoOfOneThatIsRemoved) {
  for (const double speed : {1.0, 30.0, 120.0}) {
    Lab lab({.gravity = 0});
    const ObjectId peg = lab.add(Circle{{0.03, 4}, 0.01, 1});
    const ObjectId rope = lab.add(Rope{{-1.5, 4.2}, {1.5, 4.2}, 11, RopePins::none});
    BodyMotion thrown = lab.motion(rope);
    std::ranges::fill(thrown.velocities, Vec2f{0, static_cast<float>(-speed)});
    lab.set_motion({&thrown, 1});
    while (lab.centre(rope).y > 3.7) lab.step();
    EXPECT_GT(lab.extent(rope).max.y, 3.85) << speed;
    lab.remove(peg);
    lab.run(60, [&] { ASSERT_LT(lab.top_speed(rope), 3 * speed); });
    EXPECT_EQ(lab.torn(), 0U);
  }
}

TEST(Wraps, GoOnBitForBitFromASave) {
  Lab lab;
  lab.add(Box{.at = kTop, .size = {0.5, 0.5}, .friction = 0.1});
  const Atwood machine(lab, 0.25, false, 1.6, 0.1);
  Lab twin(World::load(lab.save()));
  lab.run(40);
  twin.run(40);
  EXPECT_GT(lab.at(machine.light).y, 3);
  EXPECT_EQ(twin.hash(), lab.hash());
}

}  // namespace
}  // namespace weft::world
