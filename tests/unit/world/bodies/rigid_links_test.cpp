#include <cmath>
#include <numbers>

#include "support/refusals.hpp"
#include "world/bodies/lab.hpp"

namespace weft::world {
namespace {

ObjectId add_ghost_hook(Lab& lab, Vec2 at) {
  return lab.add(Ball{.at = at, .radius = 0.01, .pinned = true, .layers = 0});
}

double gap_between(const Lab& lab, const PointRef& a, const PointRef& b) {
  return distance(lab.engine().position(a), lab.engine().position(b));
}

// The furthest that the energy gets from its start.
double energy_error(Lab& lab, int ticks) {
  const double start = lab.total_energy();
  double worst = 0;
  lab.run(ticks, [&] { worst = std::max(worst, std::abs(lab.total_energy() - start)); });
  return worst;
}

TEST(RigidLinks, AHeavyBoxHangsByACornerFromALightRope) {
  Lab lab;
  const ObjectId rope = lab.add(Rope{.from = {0, 8}, .to = {0, 5}, .mass = 0.1});
  const ObjectId box = lab.add(RigidBody{.at = {0.5, 4.7}, .size = {1, 0.6}, .mass = 50});
  const PointRef corner{box, 0, Vec2{-0.5, 0.3}};
  const ObjectId tie = lab.add(Link{{rope, lab.last(rope)}, corner});
  lab.run(600, [&] {
    ASSERT_LT(lab.rope_length(rope), 3.01);
    ASSERT_LT(gap_between(lab, {rope, lab.last(rope)}, corner), 0.001);
  });
  ASSERT_TRUE(lab.falls_asleep(60));
  EXPECT_LT(distance(lab.at(box), {0, 5 - std::hypot(0.5, 0.3)}), 0.01);
  EXPECT_NEAR(lab.engine().joint(tie).tension, 50 * 9.81, 1);
}

TEST(RigidLinks, APlankOnTwoLinksSharesItsWeightByTheLeverRule) {
  for (const LinkType type : {LinkType::rod, LinkType::string, LinkType::spring}) {
    Lab lab;
    const ObjectId plank = lab.add(RigidBody{.at = {0, 4}, .size = {4, 0.1}, .mass = 12});
    const auto hang = [&](double x) {
      return lab.add(Link{.a = {add_ghost_hook(lab, {x, 6})},
                          .b = {plank, 0, Vec2{x, 0}},
                          .type = type,
                          .k = 1e5,
                          .damper = 200});
    };
    const ObjectId near = hang(-1);
    const ObjectId far = hang(2);
    ASSERT_TRUE(lab.falls_asleep(30));
    EXPECT_NEAR(lab.engine().joint(near).tension, 8 * 9.81, 0.2);
    EXPECT_NEAR(lab.engine().joint(far).tension, 4 * 9.81, 0.2);
    EXPECT_NEAR(lab.engine().pose(plank).angle, 0, 2e-4);
  }
}

TEST(RigidLinks, APlankOnTwoRopesSwingsLevelAndHangsFromOneWhenTheOtherIsCut) {
  Lab lab;
  const ObjectId plank = lab.add(RigidBody{.at = {0, 5}, .size = {2, 0.1}, .mass = 30, .velocity = {2, 0}});
  std::vector<ObjectId> ropes;
  for (const double x : {-1, 1}) {
    const ObjectId rope = ropes.emplace_back(lab.add(Rope{.from = {x, 8}, .to = {x, 5.05}, .mass = 0.1}));
    lab.add(Link{{rope, lab.last(rope)}, {plank, 0, Vec2{x, 0.05}}});
  }
  lab.run(600, [&] { ASSERT_NEAR(lab.engine().pose(plank).angle, 0, 0.005); });
  lab.remove(ropes[1]);
  ASSERT_TRUE(lab.falls_asleep(90));
  EXPECT_LT(distance(lab.at(plank), {-1, 4.05}), 0.02);
}

TEST(RigidLinks, AStickOnAPivotHasThePeriodOfAPhysicalPendulum) {
  Lab lab = Lab::undamped();
  const double tilt = 5 * std::numbers::pi / 180;
  const ObjectId stick = lab.add(RigidBody{
      .at = {std::sin(tilt) / 2, 5 - std::cos(tilt) / 2}, .angle = 5, .size = {0.002, 1}, .mass = 1});
  lab.add(Link{{add_ghost_hook(lab, {0, 5})}, {stick, 0, Vec2{0, 0.5}}});
  std::vector<double> crossings;
  double late_amplitude = 0;
  double before = tilt;
  lab.run(3600, [&] {
    const double angle = lab.engine().pose(stick).angle;
    if (before > 0 && angle <= 0) crossings.push_back(lab.time() + kTickSeconds * angle / (before - angle));
    if (lab.time() > 57) late_amplitude = std::max(late_amplitude, angle);
    before = angle;
  });
  EXPECT_NEAR((crossings.back() - crossings.front()) / static_cast<double>(crossings.size() - 1), 1.6387,
              5e-4);
  EXPECT_NEAR(late_amplitude, tilt, tilt * 0.005);
}

TEST(RigidLinks, ABoxThatTumblesOnARodOrASpringKeepsItsEnergy) {
  for (const LinkType type : {LinkType::rod, LinkType::spring}) {
    Lab lab = Lab::undamped();
    const ObjectId box = lab.add(RigidBody{.at = {1.8, 6}, .size = {0.6, 0.4}, .mass = 2});
    lab.add(Link{{add_ghost_hook(lab, {0, 6})}, {box, 0, Vec2{-0.3, 0.2}}, type, 200});
    // Of the 37 J that it gains in a swing. Speeds are half a substep older than a spring's stretch, so with
    // one the reading wavers.
    EXPECT_LT(energy_error(lab, 3600), type == LinkType::rod ? 0.04 : 0.25);
  }
}

TEST(RigidLinks, ABoxThatSpinsFastOnARodGainsNoEnergy) {
  Lab lab({.damping = 1, .bounds = {{-10, -10}, {10, 10}}});
  const ObjectId box =
      lab.add(RigidBody{.at = {1.8, 6}, .size = {0.6, 0.4}, .mass = 2, .angular_velocity = 10'000});
  lab.add(Link{{add_ghost_hook(lab, {0, 6})}, {box, 0, Vec2{-0.3, 0.2}}});
  // The first jerk of the rod takes some.
  lab.run(1);
  const double energy = lab.total_energy();
  lab.run(3600, [&] { ASSERT_LT(lab.total_energy(), 1.02 * energy); });
}

TEST(RigidLinks, BodiesChainedByRodsHoldAHeavyLoad) {
  for (const int substeps : {4, 32}) {
    Lab lab({.substeps = substeps});
    PointRef end{add_ghost_hook(lab, {0, 8})};
    std::vector<Link> rods;
    for (int i = 0; i < 10; ++i) {
      const ObjectId body = lab.add(
          RigidBody{.at = {0.35 + 0.5 * i, 8}, .size = {0.3, 0.1}, .mass = i == 9 ? 60 : 0.1, .layers = 0});
      lab.add(rods.emplace_back(Link{end, {body, 0, Vec2{-0.15, 0}}}));
      end = {body, 0, Vec2{0.15, 0}};
    }
    const double energy = lab.total_energy();
    lab.run(600, [&] {
      for (const Link& rod : rods)
        ASSERT_NEAR(gap_between(lab, rod.a, rod.b), 0.2, substeps == 4 ? 0.02 : 0.001);
      ASSERT_LT(lab.total_energy(), energy + 10);
    });
  }
}

TEST(RigidLinks, ALightBodyUnderGreatTensionLinesUpAndRests) {
  for (const int substeps : {1, 8, 32}) {
    Lab lab({.substeps = substeps});
    const ObjectId light = lab.add(RigidBody{.at = {0, 7}, .angle = 20, .size = {0.02, 0.2}, .mass = 0.001});
    const ObjectId load = lab.add(Ball{.at = {0, 6}, .mass = 500});
    lab.add(Link{{add_ghost_hook(lab, {0, 8})}, {light, 0, Vec2{0, 0.1}}});
    lab.add(Link{{light, 0, Vec2{0, -0.1}}, {load}});
    EXPECT_TRUE(lab.falls_asleep(60)) << substeps;
    EXPECT_NEAR(lab.engine().pose(light).angle, 0, 0.01) << substeps;
  }
}

TEST(RigidLinks, TwoPivotsMakeTwoBodiesOneAndKeepTheirMomentum) {
  Lab lab = Lab::undamped(0);
  const ObjectId a = lab.add(RigidBody{.at = {-0.5, 4}, .mass = 1, .velocity = {0, 1}, .layers = 0});
  const ObjectId b = lab.add(RigidBody{.at = {0.5, 4}, .mass = 1, .velocity = {0, -1}, .layers = 0});
  for (const double y : {-0.5, 0.5}) lab.add(Link{{a, 0, Vec2{0.5, y}}, {b, 0, Vec2{-0.5, y}}});
  lab.run(600, [&] { ASSERT_NEAR(lab.engine().pose(a).angle, lab.engine().pose(b).angle, 1e-4); });
  // An angular momentum of -1, and a plate of 2 x 1 m and 2 kg.
  EXPECT_NEAR(lab.engine().spin(a), -1.2, 0.002);
  EXPECT_LT(distance((lab.at(a) + lab.at(b)) / 2, {0, 4}), 1e-3);
}

TEST(RigidLinks, AWeightOnThePinnedWheelsRimTurnsIt) {
  Lab lab;
  const ObjectId wheel = lab.add(Ball{.at = {0, 6}, .radius = 0.5, .pinned = true, .rolls = true});
  const ObjectId weight = lab.add(Ball{.at = {0.5, 4}, .mass = 5});
  lab.add(Link{{wheel, 0, Vec2{0.5, 0}}, {weight}, LinkType::string});
  ASSERT_TRUE(lab.falls_asleep(90));
  EXPECT_EQ(lab.at(wheel), (Vec2{0, 6}));
  EXPECT_LT(distance(lab.at(weight), {0, 3.5}), 0.01);
}

TEST(RigidLinks, AFixedCrankDrivesItsRod) {
  Lab lab = Lab::undamped(0);
  const ObjectId crank = lab.add(RigidBody{
      .at = {-3, 4}, .shape = BodyShape::disc, .velocity = {0.5, 0}, .angular_velocity = 180, .fixed = true});
  const ObjectId ball = lab.add(Ball{.at = {-0.5, 4}, .mass = 100, .layers = 0});
  const PointRef rim{crank, 0, Vec2{0.5, 0}};
  lab.add(Link{rim, {ball}});
  lab.run(240, [&] { ASSERT_NEAR(gap_between(lab, rim, {ball}), 2, 1e-4); });
  EXPECT_LT(distance(lab.at(crank), {-1, 4}), 1e-4);
  EXPECT_NEAR(lab.engine().pose(crank).angle, 4 * std::numbers::pi, 1e-4);
}

TEST(RigidLinks, AWeightOnARodFromALightHingedBarRests) {
  for (const double mass : {1.0, 10.0, 100.0}) {
    Lab lab;
    const ObjectId bar = lab.add(RigidBody{.at = {0, 6}, .size = {0.1, 1}});
    const ObjectId hinge = lab.add(Joint{.a = {{bar}}, .at = Vec2{0, 6.5}});
    const ObjectId weight = lab.add(Ball{.at = {0, 4}, .mass = mass});
    lab.add(Link{{bar, 0, Vec2{0, -0.5}}, {weight}});
    ASSERT_TRUE(lab.falls_asleep(20)) << mass;
    EXPECT_LT(distance(lab.at(weight), {0, 4}), 0.003);
    EXPECT_NEAR(lab.engine().joint(hinge).force.y / (9.81 * (mass + 0.5)), 1, 0.01);
  }
}

TEST(RigidLinks, OneBetweenTwoPlacesOfABodyIsRefused) {
  Lab lab;
  const ObjectId box = lab.add(RigidBody{.at = {0, 4}});
  EXPECT_THAT(
      [&] {
        lab.add(Link{{box}, {box, 0, Vec2{0.5, 0}}});
      },
      testing::refuses(ErrorCode::invalid_params, "keeps its shape"));
}

TEST(Links, ADoublePendulumOfEqualArmsKeepsItsEnergyForAMinute) {
  for (const Vec2 forearm : {Vec2{1, 0}, Vec2{0, 1}, Vec2{0.6, -0.8}}) {
    Lab lab = Lab::undamped();
    const ObjectId elbow = lab.add(Ball{.at = {1, 5}, .radius = 0.05, .mass = 1, .layers = 0});
    const ObjectId hand = lab.add(Ball{.at = Vec2{1, 5} + forearm, .radius = 0.05, .mass = 1, .layers = 0});
    lab.add(Link{{add_ghost_hook(lab, {0, 5})}, {elbow}});
    lab.add(Link{{elbow}, {hand}});
    // What it has above hanging at rest.
    const double energy = 9.81 * (3 + forearm.y);
    EXPECT_LT(energy_error(lab, 3600), 0.001 * energy);
  }
}

}  // namespace
}  // namespace weft::world
