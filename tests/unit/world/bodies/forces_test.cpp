// Fields, `force` objects and pushes.

#include <numbers>

#include "core/limits/forces.hpp"
#include "support/refusals.hpp"
#include "world/bodies/lab.hpp"

namespace weft::world {
namespace {

using testing::refuses;

const ForceField kSun{.ax = "-40x/hypot(x,y)^3", .ay = "-40y/hypot(x,y)^3"};

Lab open_space(double gravity = 0, int substeps = 32) {
  return Lab({.gravity = gravity,
              .damping = 1,
              .substeps = substeps,
              .bounds = {{-100, -100}, {100, 100}},
              .friction = 0});
}

// Of a ball that sets off from (3, 0) at 2 m/s, in its tenth orbit round kSun.
double farthest_in_tenth_orbit(Lab& lab, ObjectId planet) {
  const double axis = 1 / (2.0 / 3 - 4.0 / 40);
  const double period = 2 * std::numbers::pi * std::sqrt(axis * axis * axis / 40);
  lab.run(static_cast<int>(9.5 * period * kTicksPerSecond));
  double farthest = 0;
  lab.run(static_cast<int>(period * kTicksPerSecond),
          [&] { farthest = std::max(farthest, length(lab.at(planet))); });
  return farthest;
}

std::vector<std::string> formula_failures(Lab& lab, int ticks) {
  std::vector<std::string> messages;
  for (int i = 0; i < ticks; ++i) {
    for (const Event& event : lab.step()) {
      if (const auto* failed = std::get_if<FormulaFailed>(&event.what)) messages.push_back(failed->message);
    }
  }
  return messages;
}

TEST(FieldsInSubsteps, KeepAnOrbit) {
  for (const int substeps : {32, 4}) {
    for (const Definition& planet :
         {Definition(Ball{.at = {3, 0}, .velocity = {0, 2}}),
          Definition(RigidBody{.at = {3, 0}, .velocity = {0, 2}, .angular_velocity = 90})}) {
      Lab lab = open_space(0, substeps);
      lab.add(kSun);
      EXPECT_NEAR(farthest_in_tenth_orbit(lab, lab.add(planet)), 3, 0.003) << substeps;
    }
  }
}

TEST(FieldsInSubsteps, KeepAnOrbitInAWorldTooLargeToSampleEachOne) {
  // The cost of a formula counts the branch that is never taken.
  std::string costly = "1 ? 0 : 1";
  for (int i = 0; i < 100; ++i) costly += "+sin(x)";
  // For a sample in about every third substep, and for one a tick.
  for (const int bystanders : {40, 300}) {
    Lab lab = open_space();
    lab.add(kSun);
    lab.add(ForceField{.ax = costly, .ay = costly});
    for (int i = 0; i < bystanders; ++i) lab.add_anchor({-90 + 0.3 * i, 80});
    const ObjectId planet = lab.add(Ball{.at = {3, 0}, .velocity = {0, 2}});
    EXPECT_NEAR(farthest_in_tenth_orbit(lab, planet), 3, 0.03) << bystanders;
  }
}

TEST(FieldsInSubsteps, TurnAChargeWithoutSpeedingItUp) {
  Lab lab = open_space();
  lab.add(ForceField{.ax = "2pi * vy", .ay = "-2pi * vx"});
  const ObjectId charge = lab.add(Ball{.velocity = {5, 0}});
  lab.run(10 * kTicksPerSecond);
  EXPECT_NEAR(length(lab.velocity(charge)), 5, 0.005);
  EXPECT_LT(length(lab.at(charge)), 0.005);
}

TEST(FieldsInSubsteps, GiveTheDragThatTheySay) {
  Lab lab = open_space(9.81);
  lab.add(ForceField{.ax = "-3vx", .ay = "-3vy"});
  const ObjectId ball = lab.add(Ball{.velocity = {6, 0}});
  lab.run(kTicksPerSecond);
  EXPECT_NEAR(lab.velocity(ball).x, 6 * std::exp(-3), 1e-4);
  EXPECT_NEAR(lab.velocity(ball).y, -9.81 / 3 * (1 - std::exp(-3)), 1e-3);
  EXPECT_NEAR(lab.at(ball).x, 2 * (1 - std::exp(-3)), 1e-3);
}

TEST(FieldsInSubsteps, FollowAFormulaOfTimeThatIsQuickerThanATick) {
  Lab lab = open_space();
  // Once a tick, it would seem to be steady.
  lab.add(ForceField{.ax = "100 cos(120 pi t)", .ay = "6t"});
  const ObjectId ball = lab.add(Ball{});
  lab.run(kTicksPerSecond);
  EXPECT_NEAR(lab.velocity(ball).x, 0, 1e-3);
  EXPECT_NEAR(lab.velocity(ball).y, 3, 1e-3);
  EXPECT_NEAR(lab.at(ball).y, 1, 1e-3);
}

TEST(FieldsInSubsteps, KeepTheSwingOfWhatSlidesOnTheFloor) {
  Lab lab = Lab::undamped();
  lab.add(ForceField{.ax = "-40x"});
  const ObjectId ball = lab.add(Ball{.at = {2, 0.2}, .friction = 0});
  lab.run(19 * kTicksPerSecond);
  double farthest = 0;
  lab.run(kTicksPerSecond, [&] { farthest = std::max(farthest, lab.at(ball).x); });
  EXPECT_NEAR(farthest, 2, 0.01);
}

TEST(FieldsInSubsteps, ActOnlyForTheShareOfATickThatAPointIsInTheirArea) {
  Lab lab = open_space();
  lab.add(ForceField{.ay = "100", .bounds = Rect{{1.05, -50}, {1.3, 50}}});
  const ObjectId ball = lab.add(Ball{.velocity = {30, 0}});
  lab.run(5);
  EXPECT_NEAR(lab.velocity(ball).y, 100 * 0.25 / 30, 100 * kTickSeconds / 32);
}

TEST(FieldsInSubsteps, HaveNoiseAsStrongAtAnyNumberOfSubsteps) {
  const auto velocity_at = [](int substeps) {
    Lab lab = open_space(0, substeps);
    lab.add(ForceField{.ax = "100 (random() - 0.5)"});
    const ObjectId ball = lab.add(Ball{});
    lab.run(30);
    return lab.velocity(ball).x;
  };
  EXPECT_GT(std::abs(velocity_at(1)), 0.01);
  EXPECT_NEAR(velocity_at(32), velocity_at(1), 1e-3);
}

TEST(AppliedForces, ThatCancelGravityLeaveThingsWhereTheyAre) {
  for (const int substeps : {32, 2}) {
    Lab lab = open_space(9.81, substeps);
    const ObjectId ball = lab.add(Ball{.at = {-5, 0}, .mass = 3});
    const ObjectId body = lab.add(RigidBody{});
    const ObjectId blob = lab.add(SoftBody{.at = {5, 0}});
    lab.add(Force{.on = {ball}, .fy = "9.81m"});
    lab.add(Force{.on = {body}, .fy = "9.81m"});
    lab.add(ForceField{.ay = "9.81", .bounds = Rect{{3, -50}, {7, 50}}});
    // Rounding moves a soft body a little, with or without gravity.
    Lab weightless = open_space(0, substeps);
    weightless.set([](Settings& settings) { settings.sleep = false; });
    weightless.spawn(lab.object(blob), blob);
    weightless.run(5 * kTicksPerSecond);
    lab.run(5 * kTicksPerSecond);
    for (const ObjectId id : {ball, body}) EXPECT_NEAR(lab.at(id).y, 0, 1e-4) << id;
    EXPECT_NEAR(lab.centre(blob).y, weightless.centre(blob).y, 1e-4);
  }
}

TEST(AppliedForces, ObeyNewtonsSecondLaw) {
  Lab lab = open_space();
  const ObjectId body = lab.add(RigidBody{.mass = 2, .density = {}, .inertia = 0.5});
  lab.add(Force{.on = {body}, .fx = "6", .torque = "1"});
  lab.run(kTicksPerSecond);
  EXPECT_NEAR(lab.velocity(body).x, 3, 1e-3);
  EXPECT_NEAR(lab.at(body).x, 1.5, 2e-4);
  EXPECT_NEAR(lab.engine().spin(body), 2, 1e-3);
  EXPECT_NEAR(lab.engine().pose(body).angle, 1, 2e-4);
}

TEST(AppliedForces, SwingABodyAboutTheirPoint) {
  Lab lab = open_space();
  const ObjectId body = lab.add(RigidBody{.angle = 3, .mass = 1, .density = {}, .inertia = 0.25});
  // A compass needle with a period of 2 pi sqrt(I / (F r)), which is 1 s.
  lab.add(Force{.on = {body, 0, Vec2{0.5, 0}}, .fx = "2pi^2"});
  lab.run(kTicksPerSecond / 2);
  EXPECT_NEAR(lab.engine().centre(body).angle, -3, 0.01);
  lab.run(2 * kTicksPerSecond);
  EXPECT_NEAR(lab.engine().centre(body).angle, -3, 0.01);
}

TEST(AppliedForces, TurnWithTheObjectIfLocal) {
  Lab lab = open_space();
  const ObjectId rocket = lab.add(RigidBody{.angle = 90, .mass = 1, .density = {}, .angular_velocity = 180});
  lab.add(Force{.on = {rocket}, .fx = "pi", .local = true});
  lab.run(kTicksPerSecond);
  EXPECT_NEAR(lab.velocity(rocket).x, -2, 1e-3);
  EXPECT_NEAR(lab.velocity(rocket).y, 0, 1e-3);
}

TEST(AppliedForces, GiveASoftBodyTheirMomentumAndTheirTorque) {
  Lab lab = open_space();
  const ObjectId pulled = lab.add(SoftBody{.at = {0, 5}, .mass = 4});
  const ObjectId twisted = lab.add(SoftBody{.at = {0, -5}, .mass = 4});
  lab.add(Force{.on = {pulled, 3}, .fx = "2m"});
  lab.add(Force{.on = {twisted}, .torque = "0.5"});
  lab.run(kTicksPerSecond);
  EXPECT_NEAR(lab.engine().centre(pulled).velocity.x, 2, 0.005);
  EXPECT_NEAR(lab.engine().centre(pulled).at.x, 1, 0.005);

  double momentum = 0;
  for (std::uint32_t i = 0; i <= lab.last(twisted); ++i)
    momentum += cross(lab.at(twisted, i) - lab.centre(twisted), lab.velocity(twisted, i));
  EXPECT_NEAR(momentum * 4 / (lab.last(twisted) + 1), 0.5, 0.005);
  EXPECT_LT(length(lab.engine().centre(twisted).velocity), 1e-3);
}

TEST(AppliedForces, ActOnlyWhileTheirKeyIsHeldAndWakeWhatSleeps) {
  Lab lab = open_space();
  const ObjectId ball = lab.add(Ball{.mass = 1});
  lab.add(Force{.on = {ball}, .fx = "6", .keys = Keys{"KeyD", "Left"}});
  ASSERT_TRUE(lab.falls_asleep(2));
  const auto gain_with = [&](const std::vector<std::string>& keys) {
    const double before = lab.velocity(ball).x;
    lab.set_keys(keys);
    lab.run(10);
    return lab.velocity(ball).x - before;
  };
  EXPECT_NEAR(gain_with({"D", "x"}), 1, 1e-4);
  EXPECT_NEAR(gain_with({"ArrowLeft", "d"}), 0, 1e-4);
  EXPECT_NEAR(gain_with({}), 0, 1e-4);
  EXPECT_NEAR(gain_with({"ArrowLeft"}), -1, 1e-4);
}

TEST(AppliedForces, TellOnceOfAFormulaThatTurnsNonFiniteAndGoOnWithTheOthers) {
  Lab lab = open_space();
  const ObjectId ball = lab.add(Ball{.mass = 1});
  lab.add(Force{.on = {ball}, .fx = "t < 0.5 ? 2 : sqrt(-1)", .fy = "1"});
  EXPECT_THAT(formula_failures(lab, kTicksPerSecond),
              ::testing::ElementsAre(::testing::HasSubstr("fx is not finite at t = 0.5")));
  EXPECT_NEAR(lab.velocity(ball).x, 1, 1e-3);
  EXPECT_NEAR(lab.velocity(ball).y, 1, 1e-3);
}

TEST(AppliedForces, OfAnyStrengthLeaveAllFiniteAndInBounds) {
  Lab lab;
  for (const Definition& each :
       {Definition(Ball{.at = {-4, 4}, .mass = 1e-4, .rolls = true}), Definition(RigidBody{.at = {0, 4}}),
        Definition(Rope{{2, 8}, {4, 8}}), Definition(SoftBody{.at = {5, 2}})}) {
    const ObjectId id = lab.add(each);
    lab.add(Force{.on = {id, lab.last(id)}, .fx = "1e300 sin(9t)", .fy = "-1e300 vy", .torque = "1e300"});
  }
  lab.run(kTicksPerSecond, [&] {
    for (const ObjectId id : {1, 3, 5, 7}) ASSERT_TRUE(lab.settings().bounds.contains(lab.centre(id))) << id;
  });
  EXPECT_EQ(World::load(lab.save()).hash(), lab.hash());
}

TEST(Pushes, GiveAnImpulseAtOnce) {
  Lab lab = open_space();
  const ObjectId body = lab.add(RigidBody{.mass = 2, .density = {}, .inertia = 0.5});
  const ObjectId pinned = lab.add_anchor({5, 5});
  ASSERT_TRUE(lab.falls_asleep(2));
  lab.strike({body, 0, Vec2{0.5, 0}}, {0, 3});
  lab.strike({pinned}, {0, 3});
  EXPECT_EQ(lab.velocity(body), (Vec2{0, 1.5}));
  EXPECT_EQ(lab.engine().spin(body), 3);
  EXPECT_EQ(lab.velocity(pinned), Vec2{});
  lab.run(kTicksPerSecond);
  EXPECT_NEAR(lab.at(body).y, 1.5, 1e-4);
}

TEST(Pushes, LastTheirTicksAndAreSavedAndHashed) {
  Lab lab = open_space();
  const ObjectId ball = lab.add(Ball{.mass = 2});
  const std::uint64_t before = lab.hash();
  lab.start_push({{ball}, {12, 0}, 30});
  EXPECT_NE(lab.hash(), before);
  lab.run(10);
  Lab loaded(World::load(lab.save()));
  lab.run(50);
  loaded.run(50);
  EXPECT_NEAR(lab.velocity(ball).x, 3, 1e-3);
  EXPECT_EQ(loaded.hash(), lab.hash());
}

TEST(Pushes, EndWithTheirObject) {
  Lab lab = open_space();
  const ObjectId ball = lab.add(Ball{});
  lab.start_push({{ball}, {12, 0}, 30});
  lab.remove(ball);
  lab.spawn({Ball{}}, ball);
  lab.run(5);
  EXPECT_EQ(lab.velocity(ball), Vec2{});
}

TEST(Pushes, AreRefusedPastEachLimit) {
  Lab lab = open_space();
  const ObjectId ball = lab.add(Ball{.mass = 1, .rolls = true});
  const std::uint64_t before = lab.hash();
  EXPECT_THAT([&] { lab.strike({ball}, {251, 0}); }, refuses(ErrorCode::invalid_params, "251 m/s"));
  EXPECT_THAT(
      [&] {
        lab.strike({ball, 0, Vec2{0, 0.2}}, {100, 0});
      },
      refuses(ErrorCode::invalid_params, "°/s"));
  EXPECT_THAT([&] { lab.start_push({{ball}, {}, 216'001}); }, refuses(ErrorCode::invalid_params, "ticks"));
  EXPECT_THAT([&] { lab.start_push({{ball}, {2e9, 0}, 1}); }, refuses(ErrorCode::invalid_params, "force"));
  EXPECT_EQ(lab.hash(), before);

  lab.strike({ball}, {250, 0});
  for (std::size_t i = 0; i < limits::kMaxPushes; ++i) lab.start_push({{ball}, {}, 216'000});
  EXPECT_THAT([&] { lab.start_push({{ball}, {}, 1}); }, refuses(ErrorCode::over_limit, "1024 pushes"));

  std::vector<std::string> keys;
  for (std::size_t i = 0; i < limits::kMaxHeldKeys; ++i) keys.push_back(std::to_string(i));
  lab.set_keys(keys);
  keys.emplace_back("one more");
  EXPECT_THAT([&] { lab.set_keys(keys); }, refuses(ErrorCode::over_limit, "257 different keys"));
}

}  // namespace
}  // namespace weft::world
