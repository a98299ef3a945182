// Massless particles that formulas move, events that repeat, and the colour that an event gives.

#include <cmath>

#include "world/particles/fixture.hpp"

namespace weft::world {
namespace {

using Mode = Particle::KinematicMode;

class Kinematics : public ParticleWorld {
 protected:
  Kinematics() { set(&Settings::particle_integrator, Integrator::rk4); }

  const FormulaParticle& particle() const { return world.systems().particles().at(1); }

  static Particle driven(Mode mode, std::string fx, std::string fy, std::string fz = "") {
    return {.p0_fis = {1, 2, 0},
            .v0_fis = {0, 0, 3},
            .a0_fis = {5, 5, 5},
            .fx = std::move(fx),
            .fy = std::move(fy),
            .fz = std::move(fz),
            .forces = {{"", {"7", "7", "1/0"}}},
            .massless = true,
            .kinematic_mode = mode};
  }

  // How often an event fires in 3.9 s, while x = sin(2 pi t) and z = t.
  static std::size_t firings(Trigger::Logic logic, std::vector<Condition> conditions) {
    Particle swinging = driven(Mode::position, "sin(2pi t)", "1", "t");
    swinging.p0_fis = {0, 1, 0};
    swinging.events = {{.conditions = std::move(conditions), .logic = logic}};
    World own;
    own.spawn({swinging, ""});
    std::size_t count = 0;
    while (own.tick() < 234) {
      count += own.step().size();
      own = World::load(own.save());
    }
    return count;
  }
};

TEST_F(Kinematics, PositionFormulasPlaceItAndGiveItTheirDerivative) {
  spawn(driven(Mode::position, "3sin(2t)", "(1/2)t^2", "z + 0.01"));
  run(1);
  EXPECT_NEAR(particle().velocity()[0], 6, 0.01) << "the jump from p0_fis is no speed";
  run(119);
  EXPECT_NEAR(particle().position()[0], 3 * std::sin(4), 1e-12);
  EXPECT_NEAR(particle().position()[1], 2, 1e-12);
  EXPECT_NEAR(particle().position()[2], 1.2, 1e-12);
  EXPECT_NEAR(particle().velocity()[0], 6 * std::cos(4), 1e-3);
  EXPECT_NEAR(particle().velocity()[1], 2, 1e-12);
  EXPECT_NEAR(particle().velocity()[2], 0.6, 1e-12);
}

TEST_F(Kinematics, VelocityFormulasAreIntegrated) {
  spawn(driven(Mode::velocity, "x(1-t)", "cos(t)"));
  run(180);
  EXPECT_NEAR(particle().position()[0], std::exp(3 - 4.5), 1e-7);
  EXPECT_NEAR(particle().position()[1], 2 + std::sin(3), 1e-7);
  EXPECT_EQ(particle().position()[2], 0);
  EXPECT_NEAR(particle().velocity()[0], -2 * std::exp(3 - 4.5), 1e-7);
}

TEST_F(Kinematics, AccelerationFormulasActWithoutGravityOrMass) {
  Particle definition = driven(Mode::acceleration, "-x", "t");
  definition.mass = 0;
  spawn(definition);
  run(180);
  EXPECT_NEAR(particle().position()[0], std::cos(3), 1e-7);
  EXPECT_NEAR(particle().position()[1], 2 + 4.5, 1e-7);
  EXPECT_NEAR(particle().position()[2], 9, 1e-7);
}

TEST_F(Kinematics, TheGroundHoldsEachModeUpWithoutRubbing) {
  for (const Integrator integrator : {Integrator::euler, Integrator::rk4}) {
    for (const Particle& each :
         {driven(Mode::position, "1", "2 - 9t", "3t"), driven(Mode::velocity, "", "-9", "3"),
          driven(Mode::acceleration, "", "-9")}) {
      world = World();
      set(&Settings::particle_integrator, integrator);
      spawn(each);
      run(120);
      EXPECT_EQ(particle().position()[1], 0);
      EXPECT_EQ(particle().velocity()[1], 0);
      EXPECT_NEAR(particle().position()[2], 6, 1e-9);
    }
  }
}

TEST_F(Kinematics, TheModeMeansNothingToAParticleWithMass) {
  spawn(Particle{.mass = 2, .p0_fis = {0, 50, 0}, .fx = "4", .kinematic_mode = Mode::position});
  run(60);
  EXPECT_NEAR(particle().position()[0], 1, 1e-9);
}

TEST_F(Kinematics, AFormulaThatIsNotFiniteStopsItOrCountsAsZero) {
  Particle definition = driven(Mode::velocity, "sqrt(t - 1) * 0 + 2", "1/0", "1");
  spawn(definition);
  definition.non_finite = Particle::NonFinite::zero;
  spawn(definition);
  run(120);
  EXPECT_THAT(particle().failure(), ::testing::HasSubstr("fx is not finite"));
  EXPECT_EQ(seen<FormulaFailed>().size(), 1);
  const Vec3& end = world.systems().particles().at(2).position();
  EXPECT_NEAR(end[0], 3, 0.02);
  EXPECT_EQ(end[1], 2);
  EXPECT_NEAR(end[2], 2, 1e-9);
}

TEST_F(Kinematics, AMultiConditionFiresEachTimeThatItTurnsTrue) {
  using enum Condition::Variable;
  using enum Condition::Comparison;
  using enum Condition::TriggerMode;
  using enum Trigger::Logic;
  EXPECT_EQ(firings(all, {{x, greater, 0.5}}), 1);
  EXPECT_EQ(firings(all, {{x, greater, 0.5, once}}), 1);
  EXPECT_EQ(firings(all, {{x, greater, 0.5, multi}}), 4);
  EXPECT_EQ(firings(all, {{x, equal, 0.55, multi}}), 8);
  EXPECT_EQ(firings(all, {{y, equal, 1, multi}}), 1);
  EXPECT_EQ(firings(all, {{x, greater, 0.5, multi}, {z, greater, 1.7, once}}), 2);
  EXPECT_EQ(firings(any, {{x, greater, 0.5, multi}, {z, greater, 1.7, once}}), 4);
  EXPECT_EQ(firings(any, {{x, greater, 0.5, once}, {z, greater, 1.7, multi}}), 2);
}

TEST_F(Kinematics, AnEventsColourIsStateAndLeavesTheObjectsOwn) {
  Particle definition{
      .events = {{.conditions = {{Condition::Variable::t, Condition::Comparison::at_least, 0}},
                  .actions = {{Action::Type::change_color, "red"}}}}};
  world.spawn({definition, "blue"});
  run(1);
  const auto colors = [](const World& of) { return of.object(1).color + ' ' + of.shown_color(1); };
  EXPECT_EQ(colors(world), "blue red");
  EXPECT_EQ(colors(World::load(world.save())), "blue red");

  const auto images = world.images(1);
  world.remove(1);
  world.restore(images);
  definition.mass = 2;
  world.change(1, {definition, "red"});
  EXPECT_EQ(colors(world), "blue red");

  definition.v0_fis = {1, 0, 0};
  world.change(1, {definition, "red"});
  EXPECT_EQ(colors(world), "blue blue");
  run(1);
  world.change(1, {definition, "blue"});
  EXPECT_EQ(colors(world), "blue blue");
}

}  // namespace
}  // namespace weft::world
