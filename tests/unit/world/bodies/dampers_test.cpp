#include <cmath>

#include "world/bodies/lab.hpp"

namespace weft::world {
namespace {

// How far a mass on a spring and a damper is from rest, if it was let go one unit away.
double damped_motion(double mass, double k, double damper, double time) {
  const double decay = damper / (2 * mass);
  const double discriminant = decay * decay - k / mass;
  const double root = std::sqrt(std::abs(discriminant));
  if (discriminant < 0)
    return std::exp(-decay * time) * (std::cos(root * time) + decay / root * std::sin(root * time));
  const double slow = -k / mass / (decay + root);
  const double fast = -decay - root;
  return (fast * std::exp(slow * time) - slow * std::exp(fast * time)) / (fast - slow);
}

TEST(Dampers, GiveTheTextbookDecayFromLightToHeavy) {
  for (const auto& [k, damper] :
       {std::pair(50.0, 1.0), {50.0, 19.0}, {50.0, 70.0}, {50.0, 100.0}, {2e4, 1e4}, {1e7, 1e7}}) {
    for (const int iterations : {1, 3}) {
      Lab lab({.gravity = 0, .damping = 1, .iterations = iterations, .sleep = false});
      const ObjectId load = lab.add(Ball{.at = {1.5, 4}, .mass = 2});
      lab.add(Link{.a = {lab.add_anchor({0, 4})},
                   .b = {load},
                   .type = LinkType::spring,
                   .k = k,
                   .length = 1,
                   .damper = damper});
      lab.run(300, [&] {
        ASSERT_NEAR(lab.at(load).x, 1 + 0.5 * damped_motion(2, k, damper, lab.time()), 0.002)
            << k << " " << damper;
      });
    }
  }
}

TEST(Dampers, OnALightRopeActOnItsLoadAndCountInTheTension) {
  Lab lab = Lab::undamped();
  const ObjectId rope = lab.add(Rope{.from = {0, 8}, .to = {0, 7}, .mass = 0.05});
  const ObjectId load = lab.add(Ball{.at = {0, 6}, .mass = 20});
  const ObjectId dashpot = lab.add(
      Link{.a = {rope, lab.last(rope)}, .b = {load}, .type = LinkType::spring, .k = 1e-3, .damper = 400});
  lab.run(120);
  EXPECT_NEAR(lab.velocity(load).y, -20 * 9.81 / 400, 0.002);
  EXPECT_NEAR(lab.engine().joint(dashpot).tension, 20 * 9.81, 0.2);
}

TEST(Dampers, LeaveTheStretchAtRestAndASwingAlone) {
  for (const double damper : {20.0, 500.0}) {
    Lab lab = Lab::undamped();
    const ObjectId load = lab.add(Ball{.at = {0, 6}, .velocity = {0.1, 0}, .mass = 2});
    lab.add(Link{
        .a = {lab.add_anchor({0, 8})}, .b = {load}, .type = LinkType::spring, .k = 500, .damper = damper});
    lab.run(900);
    double fastest = 0;
    lab.run(200, [&] { fastest = std::max(fastest, lab.velocity(load).x); });
    EXPECT_NEAR(fastest, 0.1, 0.003);
    EXPECT_NEAR(distance(lab.at(load), {0, 8}), 2 + 2 * 9.81 / 500, 1e-4);
  }
}

TEST(Dampers, AreStableAtAnyValue) {
  for (const int substeps : {1, 32}) {
    for (const double damper : {1e-3, 0.1, 10.0, 1e3, 1e7}) {
      Lab lab({.gravity = 0, .damping = 1, .substeps = substeps});
      const ObjectId box = lab.add(RigidBody{
          .at = {0, 4}, .size = {0.2, 0.2}, .mass = 0.01, .velocity = {1, 2}, .angular_velocity = 300});
      for (const Vec2 way : {Vec2{1, 1}, Vec2{-1, 1}, Vec2{0, -1}}) {
        lab.add(Link{.a = {lab.add_anchor(Vec2{0, 4} + way * 2)},
                     .b = {box, 0, way / 10},
                     .type = LinkType::spring,
                     .k = 0.1,
                     .damper = damper});
      }
      const double energy = lab.total_energy();
      lab.run(300, [&] { ASSERT_LT(lab.total_energy(), 1.1 * energy) << substeps << " " << damper; });
    }
  }
}

}  // namespace
}  // namespace weft::world
