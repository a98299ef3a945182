#include <cmath>

#include "core/limits/particles.hpp"
#include "world/particles/fixture.hpp"

namespace weft::world {
namespace {

using Tested = Condition::Variable;
using Is = Condition::Comparison;

class FormulaParticleTest : public ParticleWorld {
 protected:
  const FormulaParticle& particle() const { return world.systems().particles().at(1); }

  // The tick in which the event fires for a particle thrown from the ground at (2, 5) m/s; 0 if it never
  // does.
  static Tick firing_tick(const Trigger& trigger) {
    World thrown;
    thrown.spawn({Particle{.v0_fis = {2, 5, 0}, .events = {trigger}}, ""});
    Tick fired = 0;
    while (thrown.tick() < 200) {
      if (thrown.step().empty()) continue;
      EXPECT_EQ(fired, 0) << "it fired twice";
      fired = thrown.tick();
    }
    return fired;
  }
};

class EitherIntegrator : public FormulaParticleTest, public ::testing::WithParamInterface<Integrator> {
 protected:
  EitherIntegrator() { set(&Settings::particle_integrator, GetParam()); }
};

INSTANTIATE_TEST_SUITE_P(Particles, EitherIntegrator, ::testing::Values(Integrator::euler, Integrator::rk4));

TEST_F(FormulaParticleTest, Rk4FollowsASpringInTheAirAndOnSlipperyGround) {
  set(&Settings::particle_integrator, Integrator::rk4);
  set(&Settings::particle_friction, 0);
  spawn(Particle{.p0_fis = {1, 0, 0}, .fx = "-x"});
  spawn(Particle{.mass = 2, .p0_fis = {0, 5, 1}, .a0_fis = {0, 9.81, 0}, .fz = "-2z"});
  run(600);
  EXPECT_NEAR(particle().time(), 10, 1e-9);
  EXPECT_NEAR(particle().position()[0], std::cos(10), 1e-6);
  EXPECT_NEAR(world.systems().particles().at(2).position()[2], std::cos(10), 1e-6);
}

TEST_F(FormulaParticleTest, EulerUpdatesVelocityThenPosition) {
  set(&Settings::particle_ground, false);
  set(&Settings::particle_dt, 0.01);
  spawn(Particle{.mass = 2,
                 .p0_fis = {1, 2, 3},
                 .v0_fis = {0, 1, 0},
                 .a0_fis = {0.5, 0, 0},
                 .fx = "-3x",
                 .fy = "t*z",
                 .forces = {{"1", {"-0.1vx", "", "y"}}, {"2", {"1", "0", "-vz"}}}});
  Vec3 p{1, 2, 3};
  Vec3 v{0, 1, 0};
  double t = 0;
  for (int tick = 0; tick < 300; ++tick) {
    const Vec3 a{(-3 * p[0] + -0.1 * v[0] + 1) / 2 + 0.5, t * p[2] / 2 - 9.81, (p[1] - v[2]) / 2};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      v[axis] += a[axis] * 0.01;
      p[axis] += v[axis] * 0.01;
    }
    t += 0.01;
    run(1);
    ASSERT_EQ(particle().position(), p);
    ASSERT_EQ(particle().velocity(), v);
    ASSERT_EQ(particle().time(), t);
  }
}

TEST_P(EitherIntegrator, ASlideStopsWhereCoulombFrictionSays) {
  spawn(Particle{.v0_fis = {3, 0, 4}});
  run(200);
  EXPECT_NEAR(std::hypot(particle().position()[0], particle().position()[2]), 6.371, 0.0637);
  EXPECT_EQ(particle().velocity(), Vec3{});
  const Vec3 rest = particle().position();
  run(100);
  EXPECT_EQ(particle().position(), rest);
}

TEST_P(EitherIntegrator, FrictionHoldsAWeakPushAndYieldsToAStrongOne) {
  spawn(Particle{.fx = "t < 1 ? 1.9 : 2.962"});
  run(59);
  EXPECT_EQ(particle().position(), Vec3{});
  run(121);
  EXPECT_NEAR(particle().velocity()[0], 2, 0.02);
}

TEST_P(EitherIntegrator, TheGroundDoesNotBounceOrHoldDown) {
  spawn(Particle{.p0_fis = {0, 1, 0}, .fy = "t > 1 ? 20 : 0"});
  EXPECT_FALSE(particle().on_ground(world.settings()));
  run(30);
  for (int tick = 30; tick < 59; ++tick) {
    run(1);
    ASSERT_EQ(particle().position()[1], 0);
    ASSERT_TRUE(particle().on_ground(world.settings()));
  }
  run(120);
  EXPECT_GT(particle().position()[1], 9) << "it ignores the ceiling";
}

TEST_P(EitherIntegrator, AKinematicParticleKeepsItsVelocity) {
  spawn(Particle{.mass = 0, .v0_fis = {2, 0, -1}, .a0_fis = {1, 1, 1}, .fx = "1/0", .massless = true});
  run(600);
  EXPECT_EQ(particle().velocity(), (Vec3{2, 0, -1}));
  EXPECT_NEAR(particle().position()[0], 20, 1e-9);
}

TEST_P(EitherIntegrator, AFormulaThatIsNotFiniteStopsItsParticleUntilItIsMended) {
  Particle definition{.p0_fis = {0, 50, 0}, .forces = {{"", {"", "", "sqrt(0.5 - t)"}}}};
  spawn(definition);
  spawn(Particle{.p0_fis = {0, 50, 0}});
  run(60);
  ASSERT_EQ(seen<FormulaFailed>().size(), 1);
  EXPECT_THAT(particle().failure(), ::testing::HasSubstr("forces[0].vec[2]"));
  EXPECT_NEAR(particle().time(), 0.5, 0.02);
  EXPECT_NEAR(particle().position()[1], 48.75, 0.15);
  EXPECT_NEAR(world.systems().particles().at(2).time(), 1, 1e-9);

  definition.forces.clear();
  change(1, definition);
  run(30);
  EXPECT_NEAR(particle().time(), 1, 0.02);
}

TEST_P(EitherIntegrator, ARunawayIsStoppedWhileItsEnergyIsFinite) {
  spawn(Particle{.mass = 1e-32, .p0_fis = {1, 0, 0}, .fx = "1e300"});
  spawn(Particle{.p0_fis = {1, 0, 0}, .fx = "1000x"});
  run(300);
  EXPECT_EQ(seen<FormulaFailed>().size(), 2);
  EXPECT_TRUE(std::isfinite(world.energy().kinetic));
  EXPECT_EQ(World::load(world.save()).hash(), world.hash());
}

TEST_F(FormulaParticleTest, SettingsActOnParticlesThatAreAlreadyThere) {
  spawn(Particle{.p0_fis = {0, 0, 5}});
  EXPECT_TRUE(particle().on_ground(world.settings()));
  set(&Settings::particle_up, UpAxis::z);
  set(&Settings::gravity, 6);
  EXPECT_FALSE(particle().on_ground(world.settings()));
  run(1);
  EXPECT_DOUBLE_EQ(particle().velocity()[2], -0.1);
  set(&Settings::gravity_enabled, false);
  run(1);
  EXPECT_DOUBLE_EQ(particle().velocity()[2], -0.1);
}

TEST_F(FormulaParticleTest, TheTrailKeepsTheLastPositions) {
  spawn(Particle{.v0_fis = {60, 0, 0}, .massless = true});
  EXPECT_EQ(particle().trail().size(), 0);
  run(1000);
  ASSERT_EQ(particle().trail().size(), limits::kTrailPoints);
  EXPECT_DOUBLE_EQ(particle().trail()[0][0], 1001 - limits::kTrailPoints);
  EXPECT_EQ(particle().trail()[limits::kTrailPoints - 1], particle().position());
}

TEST_F(FormulaParticleTest, AnEventFiresOnceWhenItsConditionsFirstHold) {
  EXPECT_EQ(firing_tick({.conditions = {{Tested::x, Is::greater, 1.01}}}), 31);
  EXPECT_EQ(firing_tick({.conditions = {{Tested::vy, Is::less, 0}}}), 31);
  EXPECT_EQ(firing_tick({.conditions = {{Tested::y, Is::at_most, 0}}}), 61);
  EXPECT_EQ(firing_tick({.conditions = {{Tested::v, Is::at_least, 5}}}), 1);
  EXPECT_EQ(firing_tick({.conditions = {{Tested::z, Is::unequal, 0}}}), 0);
  EXPECT_EQ(firing_tick({.conditions = {{Tested::t, Is::greater, 0}}}), 2) << "t advances after the check";
  EXPECT_EQ(firing_tick({}), 0);
  EXPECT_EQ(firing_tick({.conditions = {{Tested::x, Is::greater, 0}}, .enabled = false}), 0);
}

TEST_F(FormulaParticleTest, EqualityHoldsOnACrossingButNotOnLeaving) {
  EXPECT_EQ(firing_tick({.conditions = {{Tested::x, Is::equal, 1.01}}}), 31);
  EXPECT_EQ(firing_tick({.conditions = {{Tested::vy, Is::equal, 0}}}), 31);
  EXPECT_EQ(firing_tick({.conditions = {{Tested::t, Is::equal, 0.51}}}), 32);
  EXPECT_EQ(firing_tick({.conditions = {{Tested::y, Is::equal, 0}}}), 61);
}

TEST_F(FormulaParticleTest, ConditionsJoinByAndOrOr) {
  const std::vector<Condition> conditions{{Tested::x, Is::greater, 0.51}, {Tested::x, Is::greater, 1.01}};
  EXPECT_EQ(firing_tick({.conditions = conditions, .logic = Trigger::Logic::all}), 31);
  EXPECT_EQ(firing_tick({.conditions = conditions, .logic = Trigger::Logic::any}), 16);
}

TEST_F(FormulaParticleTest, AnEditArmsOnlyTheEventsThatChangedAndANewStartRestarts) {
  const Trigger first{.name = "first",
                      .conditions = {{Tested::t, Is::at_least, 0}},
                      .actions = {{Action::Type::change_color, "red"}}};
  Particle definition{.events = {first}};
  spawn(definition);
  run(5);
  EXPECT_EQ(world.shown_color(1), "red");

  definition.events = {{.name = "second", .conditions = first.conditions}, first};
  change(1, definition);
  run(5);
  ASSERT_EQ(seen<Fired>().size(), 2);
  EXPECT_EQ(seen<Fired>()[1].name, "second");
  EXPECT_EQ(particle().trail().size(), 10);

  definition.p0_fis = {1, 2, 3};
  change(1, definition);
  EXPECT_EQ(particle().position(), definition.p0_fis);
  EXPECT_EQ(particle().time(), 0);
  EXPECT_FALSE(particle().triggered(1));
}

}  // namespace
}  // namespace weft::world
