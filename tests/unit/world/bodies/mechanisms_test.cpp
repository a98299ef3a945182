#include "world/bodies/rigid_lab.hpp"

namespace weft::world {
namespace {

TEST(Hinges, ARodKeepsItsPeriodAndAmplitude) {
  for (const double degrees : {5.0, 90.0}) {
    Lab lab = Lab::undamped();
    const ObjectId rod = lab.add(block(Vec2{0, 5} + direction_of(degrees - 90) * 0.5, {0.005, 1}, degrees));
    lab.add(joint_at(JointType::hinge, {0, 5}, rod));
    std::vector<double> crossings;
    double before = degrees;
    double amplitude = 0;
    lab.run(3600, [&] {
      const double angle = angle_of(lab, rod);
      if (before > 0 && angle <= 0) crossings.push_back(lab.time() + angle / (before - angle) / 60);
      before = angle;
      if (lab.time() > 57) amplitude = std::max(amplitude, angle);
    });
    const double period = (crossings.back() - crossings.front()) / static_cast<double>(crossings.size() - 1);
    EXPECT_NEAR(period, degrees == 5 ? 1.6387 : 1.9333, 0.002);
    EXPECT_NEAR(amplitude / degrees, 1, 0.005);
  }
}

TEST(Hinges, ABalancedSeesawStaysLevelAndBearsTheWholeWeight) {
  Lab lab;
  const ObjectId plank = lab.add(block({0, 1}, {4, 0.1}, 0, 4));
  const ObjectId hinge = lab.add(joint_at(JointType::hinge, {0, 1}, plank));
  lab.add(block({-1.5, 1.2}, {0.3, 0.3}, 0, 2));
  lab.add(block({1, 1.2}, {0.3, 0.3}, 0, 3));
  lab.run(600);
  EXPECT_NEAR(angle_of(lab, plank), 0, 0.1);
  EXPECT_LT(distance(lab.engine().joint(hinge).force, {0, 9 * kGravity}), 0.1);
}

TEST(Hinges, ToTheWorldInsideAShapeLetTheBodyTurnThroughIt) {
  Lab lab;
  lab.add(Circle{{0, 3}, 0.3});
  const ObjectId plank = lab.add(block({0.9, 3}, {2, 0.1}));
  lab.add(joint_at(JointType::hinge, {0, 3}, plank));
  ASSERT_TRUE(lab.falls_asleep(90));
  EXPECT_LT(distance(lab.at(plank), {0, 2.1}), 0.01);
}

TEST(Hinges, ToAShapeLetTheBodyTurnThroughIt) {
  Lab lab;
  const ObjectId post = lab.add(Box{{0, 1.5}, {0.2, 3}});
  const ObjectId plank = lab.add(block({0.9, 3.05}, {2, 0.1}));
  lab.add(joint_at(JointType::hinge, {0, 3.05}, plank, post));
  ASSERT_TRUE(lab.falls_asleep(90));
  EXPECT_LT(distance(lab.at(plank), {0, 2.15}), 0.01);
}

TEST(Hinges, HoldALightBarThatARodLoadsWithATonne) {
  Lab lab;
  const ObjectId bar = lab.add(block({0, 6}, {0.1, 1}));
  lab.add(joint_at(JointType::hinge, {0, 6.5}, bar));
  lab.add(Link{{bar, 0, Vec2{0, -0.5}}, {lab.add(Ball{.at = {0, 4}, .mass = 1000})}});
  ASSERT_TRUE(lab.falls_asleep(60));
  EXPECT_LT(distance(lab.at(bar), {0, 6}), 0.015);
}

TEST(Hinges, AChainUnderAHeavyBallHardlyStretches) {
  Lab lab({.bounds = {{-50, 0}, {50, 60}}});
  std::vector<ObjectId> links;
  for (int i = 0; i < 40; ++i) {
    links.push_back(lab.add(block({i + 0.5, 50}, {1, 0.1}, 0, 1)));
    lab.add(joint_at(JointType::hinge, {i + 0.0, 50}, links.back(),
                     i == 0 ? std::nullopt : std::optional(links[i - 1])));
  }
  const ObjectId ball = lab.add(Ball{.at = {41, 50}, .radius = 1, .mass = 600, .rolls = true});
  lab.add(joint_at(JointType::hinge, {40, 50}, ball, links.back()));
  double worst = 0;
  lab.run(600, [&] {
    Vec2 end{0, 50};
    double gaps = 0;
    for (const ObjectId link : links) {
      gaps += distance(end, lab.engine().position({link, 0, Vec2{-0.5, 0}}));
      end = lab.engine().position({link, 0, Vec2{0.5, 0}});
    }
    worst = std::max(worst, gaps / 40);
  });
  EXPECT_LT(worst, 0.005);
}

TEST(Hinges, BreakAtTheirForce) {
  for (const double share : {0.97, 1.05}) {
    Lab lab;
    const ObjectId box = lab.add(block({0, 5}, {1, 1}, 0, 10));
    Joint hinge = joint_at(JointType::hinge, {0, 5.5}, box);
    hinge.break_force = share * 10 * kGravity;
    const ObjectId id = lab.add(hinge);
    lab.run(120);
    EXPECT_EQ(lab.engine().joint(id).broken, share < 1);
    EXPECT_NEAR(lab.at(box).y, share < 1 ? 0.5 : 5, 0.001);
  }
}

TEST(Motors, LiftAnArmUpToTheirTorque) {
  for (const double share : {0.98, 1.02}) {
    Lab lab({.damping = 1});
    const ObjectId arm = lab.add(block({1, 5}, {2, 0.1}, 0, 3));
    Joint hinge = joint_at(JointType::hinge, {0, 5}, arm);
    hinge.motor_speed = "10";
    hinge.motor_max = share * 3 * kGravity;
    const ObjectId id = lab.add(hinge);
    lab.run(60);
    EXPECT_EQ(angle_of(lab, arm) > 0, share > 1);
    EXPECT_NEAR(lab.engine().joint(id).torque / hinge.motor_max, 1, 0.05);
  }
}

TEST(Motors, KeepTheirSpeedAndStallAtALimit) {
  for (const JointType type : {JointType::hinge, JointType::slider}) {
    Lab lab;
    const bool turns = type == JointType::hinge;
    const ObjectId arm = lab.add(block({1, 5}, {2, 0.1}, 0, 3));
    Joint joint = joint_at(type, {0, 5}, arm);
    joint.motor_speed = turns ? "30" : "1";
    joint.motor_max = 500;
    joint.limits = turns ? Vec2{-20, 45} : Vec2{-1, 1.5};
    if (!turns) joint.axis = Vec2{1, 1};
    const ObjectId id = lab.add(joint);
    const double unit = turns ? std::numbers::pi / 180 * 30 : 1;
    lab.run(60);
    EXPECT_NEAR(lab.engine().joint(id).position / unit, 1, 0.015);
    lab.run(120);
    EXPECT_NEAR(lab.engine().joint(id).position / unit, 1.5, 0.001);
    edit_object<Joint>(lab, id, [](Joint& changed) { changed.motor_max = 0; });
    lab.run(180);
    EXPECT_NEAR(lab.engine().joint(id).position / unit, turns ? -2.0 / 3 : -1, 0.001);
    EXPECT_NEAR(angle_of(lab, arm), turns ? -20 : 0, 0.01);
  }
}

TEST(Motors, DriveACar) {
  Lab lab({.bounds = {{-10, 0}, {90, 9}}});
  const ObjectId chassis = lab.add(block({0, 0.5}, {2, 0.3}, 0, 100));
  for (const double x : {-0.7, 0.7}) {
    Joint axle = joint_at(JointType::hinge, {x, 0.3}, lab.add(wheel({x, 0.3}, 0.3)), chassis);
    axle.motor_speed = "-720";
    axle.motor_max = 40;
    lab.add(axle);
  }
  lab.run(360);
  EXPECT_NEAR(lab.velocity(chassis).x, 4 * std::numbers::pi * 0.3, 0.005);
  EXPECT_NEAR(lab.at(chassis).y, 0.5, 0.002);
}

TEST(Welds, HoldABeamOfManyPartsStill) {
  Lab lab;
  std::vector<ObjectId> parts;
  for (int i = 0; i < 10; ++i) {
    parts.push_back(lab.add(block({0.5 * i + 0.25, 5}, {0.5, 0.1})));
    lab.add(joint_at(JointType::weld, {0.5 * i, 5}, parts.back(),
                     i == 0 ? std::nullopt : std::optional(parts[i - 1])));
  }
  ASSERT_TRUE(lab.falls_asleep(30));
  EXPECT_NEAR(lab.at(parts.back()).y, 5, 0.02);
}

TEST(Pulleys, GiveAtwoodsAccelerationAndStopAtTheWheel) {
  Lab lab = Lab::undamped();
  const ObjectId light = lab.add(block({-1, 6}, {0.3, 0.3}, 0, 1));
  const ObjectId heavy = lab.add(Ball{.at = {1, 6}, .mass = 1.1});
  const ObjectId pulley = lab.add(Joint{
      .type = JointType::pulley, .a = {{light}}, .b = ObjectOrPoint{{heavy}}, .over = {{{{-1, 8}, {1, 8}}}}});
  lab.run(120);
  EXPECT_NEAR(lab.velocity(light).y / 2, 0.4671, 0.001);
  EXPECT_NEAR(lab.engine().joint(pulley).force.y, kGravity + 0.4671, 0.01);
  lab.run(300, [&] { ASSERT_GT(lab.at(heavy).y, 3.99); });
}

TEST(Gears, DoNotDriftInAHundredTurns) {
  Lab lab;
  const ObjectId small = lab.add(wheel({0, 5}, 0.3));
  const ObjectId large = lab.add(wheel({0.9, 5}, 0.6));
  Joint driver = joint_at(JointType::hinge, {0, 5}, small);
  driver.motor_speed = "1800";
  driver.motor_max = 50;
  const ObjectId first = lab.add(driver);
  const ObjectId second = lab.add(joint_at(JointType::hinge, {0.9, 5}, large));
  lab.add(Joint{.type = JointType::gear, .a = {{first}}, .b = ObjectOrPoint{{second}}, .ratio = 2});
  lab.run(1260);
  ASSERT_GT(angle_of(lab, small), 36'000);
  EXPECT_NEAR(angle_of(lab, small), -2 * angle_of(lab, large), 0.01);
}

}  // namespace
}  // namespace weft::world
