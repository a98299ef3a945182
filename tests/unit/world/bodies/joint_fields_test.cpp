// What a joint's fields make it do: motors, their formulas and keys, a gear's ratio, and breaking.

#include <gmock/gmock.h>

#include "world/bodies/lab.hpp"

namespace weft::world {
namespace {

class JointFields : public ::testing::Test {
 protected:
  ObjectId add_wheel(Vec2 at) { return lab.add(RigidBody{.at = at, .shape = BodyShape::disc}); }
  // Level, from a hinge at (0, 5).
  ObjectId add_arm() { return lab.add(RigidBody{.at = {1, 5}, .size = {2, 0.1}, .mass = 1, .density = {}}); }
  double position(ObjectId joint) const { return Joint::State(lab.live(joint)).position; }
  double degrees_a_second(ObjectId body) const { return lab.engine().centre(body).angular_velocity; }

  void change(ObjectId id, const auto& edit) {
    Joint joint = std::get<Joint>(lab.object(id).definition);
    edit(joint);
    lab.change(id, {joint});
  }

  template <class What>
  std::vector<What> events_in(int ticks) {
    std::vector<What> found;
    for (int i = 0; i < ticks; ++i) {
      for (const Event& event : lab.step()) {
        if (const auto* what = std::get_if<What>(&event.what)) found.push_back(*what);
      }
    }
    return found;
  }

  Lab lab = Lab::undamped();
};

TEST_F(JointFields, MotorsFollowTheirFormulas) {
  const ObjectId hinge =
      lab.add(Joint{.a = {{add_wheel({-3, 5})}}, .motor_speed = "90 cos(t)", .motor_max = 1000});
  const ObjectId slider = lab.add(Joint{.type = JointType::slider,
                                        .a = {{add_wheel({3, 3})}},
                                        .axis = Vec2{0, 1},
                                        .motor_speed = "t",
                                        .motor_max = 1000});
  lab.run(2 * kTicksPerSecond);
  EXPECT_NEAR(position(hinge), 90 * std::sin(2), 0.2);
  EXPECT_NEAR(position(slider), 2, 0.005);
}

TEST_F(JointFields, MotorsAreOffWhileTheirFormulaIsNotFiniteAndSaySoOnce) {
  const ObjectId arm = add_arm();
  const ObjectId hinge = lab.add(Joint{
      .a = {{arm}}, .at = Vec2{0, 5}, .motor_speed = "abs(t - 1.1) < 0.11 ? 0/0 : 0", .motor_max = 100});
  EXPECT_THAT(events_in<FormulaFailed>(50), ::testing::IsEmpty());
  EXPECT_NEAR(position(hinge), 0, 0.1);
  const std::vector<FormulaFailed> failures = events_in<FormulaFailed>(70);
  ASSERT_EQ(failures.size(), 1U);
  EXPECT_THAT(failures[0].message, ::testing::StartsWith("motor_speed is not finite at t = 0.99"));
  EXPECT_LT(position(hinge), -5);
  EXPECT_NEAR(degrees_a_second(arm), 0, 0.1);
}

TEST_F(JointFields, AWheelsMotorRunsWithItsKeysAndCoastsBetween) {
  const ObjectId wheel = add_wheel({0, 5});
  const ObjectId hinge =
      lab.add(Joint{.a = {{wheel}}, .motor_speed = "90", .motor_max = 100, .keys = Keys{"d", "a"}});
  ASSERT_TRUE(lab.falls_asleep(3));
  const auto speed_with = [&](const std::vector<std::string>& keys) {
    lab.set_keys(keys);
    lab.run(20);
    return degrees_a_second(wheel);
  };
  EXPECT_NEAR(speed_with({"d"}), 90, 0.1);
  EXPECT_NEAR(speed_with({}), 90, 0.1);
  EXPECT_NEAR(speed_with({"a"}), -90, 0.1);
  change(hinge, [](Joint& joint) { joint.brake = true; });
  EXPECT_NEAR(speed_with({}), 0, 0.1);
}

TEST_F(JointFields, AnArmsMotorHoldsItBetweenPressesAndLetsItSleep) {
  const ObjectId hinge = lab.add(Joint{.a = {{add_arm()}},
                                       .at = Vec2{0, 5},
                                       .limits = Vec2{-80, 45},
                                       .motor_speed = "30",
                                       .motor_max = 100,
                                       .keys = Keys{"w", "s"}});
  lab.set_keys({"w"});
  lab.run(kTicksPerSecond);
  lab.set_keys({});
  ASSERT_TRUE(lab.falls_asleep(3));
  EXPECT_NEAR(position(hinge), 30, 0.5);
  lab.set_keys({"w"});
  lab.run(kTicksPerSecond);
  EXPECT_NEAR(position(hinge), 45, 0.5);
}

TEST_F(JointFields, MotorsGoOnTheSameWhenLoadedWhetherTheyRunCoastOrSleep) {
  lab.add(Joint{.a = {{add_wheel({0, 5})}}, .motor_speed = "90 random()", .motor_max = 1, .keys = Keys{"d"}});
  for (const std::vector<std::string>& keys : std::vector<std::vector<std::string>>{{}, {"d"}, {}}) {
    lab.set_keys(keys);
    lab.run(kTicksPerSecond);
    Lab loaded(World::load(lab.save()));
    lab.run(10);
    loaded.run(10);
    EXPECT_EQ(loaded.hash(), lab.hash());
  }
}

TEST_F(JointFields, AGearsNewRatioCountsFromWhereItStands) {
  const ObjectId driven = lab.add(Joint{.a = {{add_wheel({-2, 5})}}});
  const ObjectId driving =
      lab.add(Joint{.a = {{add_wheel({2, 5})}}, .motor_speed = "100", .motor_max = 1000});
  lab.run(kTicksPerSecond);
  const ObjectId gear =
      lab.add(Joint{.type = JointType::gear, .a = {{driven}}, .b = ObjectOrPoint{{driving}}, .ratio = 2});
  lab.run(kTicksPerSecond);
  EXPECT_NEAR(position(driven), -200, 1);

  change(gear, [](Joint& joint) { joint.ratio = -0.5; });
  lab.run(kTicksPerSecond / 2);
  Lab loaded(World::load(lab.save()));
  lab.run(kTicksPerSecond / 2);
  loaded.run(kTicksPerSecond / 2);
  EXPECT_NEAR(position(driven), -150, 1);
  EXPECT_EQ(loaded.hash(), lab.hash());
}

TEST_F(JointFields, AMotorTurnsAWheelThatHangsOnARope) {
  const ObjectId rope = lab.add(Rope{{0, 8}, {0, 6}});
  const ObjectId wheel = add_wheel({0, 6});
  const ObjectId hinge =
      lab.add(Joint{.a = {{wheel}}, .b = ObjectOrPoint{{rope}}, .motor_speed = "90", .motor_max = 100});
  lab.run(2 * kTicksPerSecond);
  EXPECT_NEAR(position(hinge), 180, 1);
  EXPECT_NEAR(lab.at(wheel).y, 6, 0.02);
}

TEST_F(JointFields, AJointMadeAfterItsBodiesMovedDrawsThemTogetherAfterARestart) {
  lab.set([](Settings& settings) { settings = {.gravity = 0}; });
  const World start = lab;
  const ObjectId post = lab.add(RigidBody{.at = {0, 5}, .fixed = true});
  const ObjectId arm =
      lab.add(RigidBody{.at = {3, 5}, .size = {2, 0.1}, .velocity = {-1, 0}, .angular_velocity = 30});
  lab.run(kTicksPerSecond);
  const physics::Centre made = lab.engine().centre(arm);
  lab.add(Joint{.type = JointType::weld, .a = {{arm}}, .b = ObjectOrPoint{{post}}, .at = Vec2{1, 5}});

  Lab restarted(lab.restarted_from(start));
  ASSERT_TRUE(restarted.falls_asleep(5));
  EXPECT_LT(distance(restarted.at(arm), made.at), 0.001);
  EXPECT_NEAR(restarted.engine().centre(arm).angle, made.angle, 0.1);
}

TEST_F(JointFields, AJointBreaksOncePastItsForceAndStaysBrokenWhenChanged) {
  const ObjectId load = lab.add(RigidBody{.at = {0, 5}, .mass = 10, .density = {}});
  const ObjectId weld = lab.add(Joint{.type = JointType::weld, .a = {{load}}, .break_force = 120});
  EXPECT_THAT(events_in<Broke>(30), ::testing::IsEmpty());
  EXPECT_NEAR(Joint::State(lab.live(weld)).force.y, 98.1, 0.5);
  lab.start_push({{load}, {0, -40}, 10});
  EXPECT_EQ(events_in<Broke>(30).size(), 1U);
  change(weld, [](Joint& joint) { joint.break_force.reset(); });
  lab.run(10);
  EXPECT_TRUE(lab.engine().joint(weld).broken);
  EXPECT_LT(lab.at(load).y, 4);
}

TEST_F(JointFields, APulleyWithARatioBalancesUnequalWeights) {
  const ObjectId light = lab.add(Ball{.at = {-1, 5}, .mass = 1});
  const ObjectId heavy = lab.add(RigidBody{.at = {1, 5}, .mass = 2, .density = {}});
  const ObjectId pulley = lab.add(Joint{.type = JointType::pulley,
                                        .a = {{light}},
                                        .b = ObjectOrPoint{{heavy}},
                                        .over = std::array{Vec2{-1, 8}, Vec2{1, 8}},
                                        .ratio = 2});
  lab.run(20);
  // A mass of 1 + 2 / 2², as the light one feels it.
  lab.strike({light}, {0, -1.5});
  lab.run(kTicksPerSecond);
  EXPECT_NEAR(position(pulley), 1, 0.02);
  EXPECT_NEAR(lab.at(heavy).y, 5.5, 0.02);
}

}  // namespace
}  // namespace weft::world
