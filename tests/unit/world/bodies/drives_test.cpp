#include <cmath>

#include "support/refusals.hpp"
#include "world/bodies/lab.hpp"

namespace weft::world {
namespace {

// A weight of 2 kg, a metre under its hook.
struct DrivenWeight : Lab {
  ObjectId weight = 0;
  ObjectId link = 0;

  explicit DrivenWeight(const std::string& drive, Link with = {}) : Lab(undamped()) {
    weight = add(Ball{.at = {0, 7}, .radius = 0.1, .mass = 2, .restitution = 0});
    with.a = {add_anchor({0, 8})};
    with.b = {weight};
    with.drive = drive;
    link = add(with);
  }
  double depth() const { return 8 - at(weight).y; }
  double tension() const { return engine().joint(link).tension; }
};

TEST(Drives, ARodOrAStringFollowsItsFormulaWithTheRightSpeedAndTension) {
  for (const LinkType type : {LinkType::rod, LinkType::string}) {
    DrivenWeight lab("1.3 - 0.3 cos(4t)", {.type = type});
    lab.run(600, [&] {
      const double phase = 4 * lab.time();
      ASSERT_NEAR(lab.depth(), 1.3 - 0.3 * std::cos(phase), 1e-5);
      ASSERT_NEAR(lab.velocity(lab.weight).y, -1.2 * std::sin(phase), 0.003);
      ASSERT_NEAR(lab.tension(), 2 * (9.81 - 4.8 * std::cos(phase - 2 * kTickSeconds)), 0.2);
    });
  }
}

TEST(Drives, ARodTakesASuddenChangeOfSpeed) {
  for (const int substeps : {1, 32, 64}) {
    DrivenWeight lab("3 - abs(2 - 2t)");
    lab.set([&](Settings& settings) { settings.substeps = substeps; });
    lab.run(120, [&] { ASSERT_NEAR(lab.depth(), 3 - std::abs(2 - 2 * lab.time()), 1e-4) << substeps; });
  }
}

TEST(Drives, ASpringsFormulaIsItsRestLength) {
  for (const double k : {200.0, 1e6}) {
    DrivenWeight lab("1 + min(t, 2) / 4", {.type = LinkType::spring, .k = k, .damper = 30});
    ASSERT_TRUE(lab.falls_asleep(10));
    EXPECT_NEAR(lab.depth(), 1.5 + 2 * 9.81 / k, 1e-4);
    EXPECT_NEAR(lab.energy().potential - 2 * 9.81 * lab.at(lab.weight).y, 2 * 9.81 * 9.81 / k, 1e-3);
  }
}

TEST(Drives, AJumpIsReeledInGentlyAndWakesTheLoad) {
  DrivenWeight lab("t < 3.004 ? 2 : 0.5");
  lab.run(170, [&] { ASSERT_LT(lab.top_speed(lab.weight), 4.1); });
  EXPECT_NEAR(lab.depth(), 2, 1e-4);
  EXPECT_TRUE(lab.engine().asleep(lab.weight));
  lab.run(120, [&] { ASSERT_LT(lab.top_speed(lab.weight), 4.1); });
  EXPECT_NEAR(lab.depth(), 0.5, 1e-4);
}

TEST(Drives, StallAgainstAWallAndCatchUpWhenItGoes) {
  DrivenWeight lab("1 + min(t, 2)");
  const ObjectId shelf = lab.add(Box{{0, 6}, {4, 0.8}});
  lab.run(180, [&] { ASSERT_GT(lab.tension(), -2 * 2000); });
  EXPECT_NEAR(lab.depth(), 1.5, 0.002);
  lab.remove(shelf);
  lab.run(120);
  EXPECT_NEAR(lab.depth(), 3, 1e-4);
}

TEST(Drives, MoveATruss) {
  Lab lab;
  const ObjectId tip = lab.add(Ball{.at = {1, 4}, .mass = 100});
  lab.add(Link{{lab.add_anchor({0, 4})}, {tip}});
  lab.add(Link{.a = {lab.add_anchor({0, 5})}, .b = {tip}, .drive = "sqrt(2 - 2 sin(sin(t)))"});
  lab.run(400, [&] { ASSERT_NEAR(lab.at(tip).y, 4 + std::sin(std::sin(lab.time())), 5e-4); });
}

TEST(Drives, AFormulaThatIsNotFiniteIsRefusedOrReportedOnce) {
  DrivenWeight lab("1 + sqrt(0.999 - t)");
  const Link& link = std::get<Link>(lab.object(lab.link).definition);
  EXPECT_THAT([&] { link.check_start(nullptr, lab.engine(), 2); },
              testing::refuses(ErrorCode::invalid_params, "drive is not finite"));
  int reports = 0;
  for (int tick = 0; tick < 180; ++tick) reports += static_cast<int>(lab.step().size());
  EXPECT_EQ(reports, 1);
  EXPECT_NEAR(lab.depth(), 1 + std::sqrt(0.999 - 59.0 / 60), 1e-4);
}

TEST(Drives, GiveWayToTheLengthWhenTakenOff) {
  DrivenWeight lab("2");
  lab.run(120);
  Link plain = std::get<Link>(lab.object(lab.link).definition);
  plain.drive.reset();
  lab.change(lab.link, {plain});
  lab.run(120);
  EXPECT_NEAR(lab.depth(), 1, 1e-4);
}

TEST(Drives, GoOnBitForBitFromASave) {
  DrivenWeight lab("2 + sin(5t) + (t > 1)");
  for (int round = 0; round < 4; ++round) {
    Lab twin(World::load(lab.save()));
    lab.run(25);
    twin.run(25);
    ASSERT_EQ(twin.hash(), lab.hash()) << round;
  }
}

}  // namespace
}  // namespace weft::world
