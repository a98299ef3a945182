// Water against the answers of hydrostatics, wave theory and experiment.

#include "world/water/water_lab.hpp"

namespace weft::world {
namespace {

constexpr double kPi = std::numbers::pi;
constexpr double kSpacing = Water{}.spacing;
// What has sunk may lie on a row of particles.
constexpr double kOneRow = 1.5 * kSpacing;
constexpr double kDensity = Water{}.density;

TEST(WaterCases, APouredPoolKeepsItsVolumeAndComesToRestLevel) {
  Tank tank(2);
  const ObjectId water = tank.add(Water{{0, 0.5}, {1, 4.5}});
  tank.run(20 * kTicksPerSecond);
  EXPECT_LT(tank.fastest(water), 0.01);
  EXPECT_NEAR(tank.level(water, 0, 2), 2, 0.04 * 2);
  EXPECT_NEAR(tank.level(water, 0, 0.5), tank.level(water, 1.5, 2), kSpacing / 5);
  ASSERT_TRUE(tank.water_falls_asleep(5));
  const std::vector before(tank.particles(water).begin(), tank.particles(water).end());
  tank.run(30);
  EXPECT_TRUE(std::ranges::equal(tank.particles(water), before));
}

TEST(WaterCases, DeepOrFineWaterKeepsItsVolumeToo) {
  for (const auto& [width, depth, spacing] : {std::tuple(1.0, 8.0, 0.05), std::tuple(0.2, 0.6, 0.01)}) {
    Tank tank(std::max(width, 0.5), 10);
    const double level = depth * width / tank.settings().bounds.max.x;
    const ObjectId water = tank.add(Water{{0, 0}, {width, depth}, spacing});
    tank.run(4 * kTicksPerSecond);
    EXPECT_NEAR(2 * tank.centre_of(water).y, level, 0.04 * level) << spacing;
  }
}

// Martin and Moyce (1952), as digitised in PySPH.
TEST(WaterCases, ADamBreaksAsInTheLaboratory) {
  for (const double width : {0.5, 1.0}) {
    Tank tank(6 * width, 3 * width, 1);
    const ObjectId water = tank.add(Water{{0, 0}, {width, 2 * width}});
    for (const auto& [time, front] : {std::pair(1.219, 1.474), {1.997, 2.292}, {3.345, 4.134}}) {
      while (tank.time() + kTickSeconds / 2 < time / std::sqrt(2 * kGravity / width)) tank.step();
      const auto foremost =
          std::ranges::max(tank.particles(water), {}, [](const auto& each) { return each.position.x; });
      EXPECT_NEAR(foremost.position.x / width, front, 0.2 * front) << width << " at " << time;
    }
  }
}

TEST(WaterCases, ATankSloshesAtThePeriodOfItsLongestWave) {
  for (const double wind : {0.5, 2.0}) {
    Tank tank(2, 3, 1);
    const ObjectId water = tank.fill_to(1);
    tank.run(120);
    tank.set([&](Settings& settings) { settings.wind = wind; });
    tank.run(30);
    tank.set([](Settings& settings) { settings.wind = 0; });
    std::vector<double> crossings;
    double last = 1;
    tank.run(400, [&] {
      const double offset = tank.centre_of(water).x - 1;
      if (last < 0 && offset >= 0) crossings.push_back(tank.time() - kTickSeconds * offset / (offset - last));
      last = offset;
    });
    ASSERT_GE(crossings.size(), 4U);
    EXPECT_NEAR((crossings[3] - crossings[0]) / 3, 1.671, 0.04 * 1.671) << wind;
  }
}

// The area of an outline that is below a height.
double area_under(const std::vector<Vec2>& ring, double height) {
  double area = 0;
  Vec2 from = ring.back();
  for (const Vec2 to : ring) {
    const auto lowered = [&](Vec2 end) {
      return end.y <= height
                 ? end
                 : Vec2{to.y == from.y ? end.x
                                       : from.x + (to.x - from.x) * (height - from.y) / (to.y - from.y),
                        height};
    };
    area += (lowered(from).x + lowered(to).x) / 2 * (lowered(to).y - lowered(from).y);
    from = to;
  }
  return area;
}

enum class Float : std::uint8_t { plank, ball, blob };

class WaterFloats : public ::testing::TestWithParam<std::tuple<Float, double>> {
 protected:
  static constexpr double kWidth = 2.5;
  static constexpr Vec2 kPlank{1.2, 0.3};
  static constexpr double kRadius = 0.35;

  ObjectId add_float(Float form, double density) {
    const Vec2 at{kWidth / 2, 1.4};
    const double disc_mass = density * kPi * kRadius * kRadius;
    if (form == Float::plank) return tank.add(block(at, kPlank, 0, density * kPlank.x * kPlank.y));
    if (form == Float::ball) return tank.add(Ball{.at = at, .radius = kRadius, .mass = disc_mass});
    return tank.add(SoftBody{.at = at, .radius = kRadius, .mass = disc_mass});
  }

  std::vector<Vec2> outline_of(Float form, ObjectId id) const {
    if (form == Float::blob) return tank.outline(id);
    std::vector<Vec2> ring{{-kPlank.x / 2, -kPlank.y / 2},
                           {kPlank.x / 2, -kPlank.y / 2},
                           kPlank / 2.0,
                           {-kPlank.x / 2, kPlank.y / 2}};
    if (form == Float::ball) ring.clear();
    for (int degrees = 0; form == Float::ball && degrees < 360; ++degrees)
      ring.push_back(direction_of(degrees) * kRadius);
    for (Vec2& corner : ring) corner = tank.at(id) + rotated(corner, tank.engine().pose(id).axis);
    return ring;
  }

  Tank tank{kWidth, 3};
};

TEST_P(WaterFloats, DisplaceTheirWeightOrSink) {
  const auto [form, ratio] = GetParam();
  const ObjectId water = tank.fill_to(1);
  tank.run(120);
  const double before = tank.level(water, 0, kWidth);
  const ObjectId id = add_float(form, ratio * kDensity);
  ASSERT_TRUE(tank.water_falls_asleep(30));
  EXPECT_TRUE(tank.engine().asleep(id));

  const double open = tank.centre(id).x > kWidth / 2 ? 0 : kWidth - 0.5;
  const double level = tank.level(water, open, open + 0.5);
  const std::vector<Vec2> outline = outline_of(form, id);
  const double area = area_under(outline, 100);
  EXPECT_NEAR(area_under(outline, level) / area, std::min(ratio, 1.0), 0.06);
  EXPECT_NEAR(level - before, std::min(ratio, 1.0) * area / kWidth, kSpacing / 4);
  if (ratio > 1) {
    EXPECT_LT(tank.engine().box(id).min.y, kOneRow);
  }
}

INSTANTIATE_TEST_SUITE_P(, WaterFloats,
                         ::testing::Combine(::testing::Values(Float::plank, Float::ball, Float::blob),
                                            ::testing::Values(0.3, 0.5, 0.8, 1.5)));

TEST(WaterCases, WhatIsNearlyAsDenseStillRisesOrSinksInTheDeep) {
  for (const double ratio : {0.8, 1.2}) {
    Tank tank(1.5);
    const ObjectId ball =
        tank.add(Ball{.at = {0.75, 1.2}, .mass = ratio * kDensity * kPi * 0.04, .pinned = true});
    tank.fill_to(3.5);
    tank.run(180);
    tank.set_pinned({ball}, false);
    tank.run(240);
    EXPECT_GT((tank.at(ball).y - 1.2) * (ratio < 1 ? 1 : -1), 0.3) << ratio;
  }
}

TEST(WaterCases, WhatLiesOnTheBottomFloatsUpIfItIsLight) {
  Tank tank(3.5);
  const ObjectId plank = tank.add(block({0.8, 0.1}, {1, 0.2}));
  const ObjectId ball = tank.add(Ball{.at = {2, 0.3}, .radius = 0.3});
  const ObjectId stone = tank.add(block({2.9, 0.2}, {0.5, 0.4}, 0, 4));
  tank.run(60);
  tank.fill_to(1.2);
  tank.run(8 * kTicksPerSecond);
  EXPECT_GT(tank.at(plank).y, 0.9);
  EXPECT_GT(tank.at(ball).y, 0.8);
  EXPECT_LT(distance(tank.at(stone), {2.9, 0.2}), 0.02);
}

TEST(WaterCases, ATightPileOfLightBoxesFloatsUp) {
  Tank tank(3);
  std::vector<ObjectId> boxes;
  for (const double y : {0.2, 0.6}) {
    for (const double x : {0.2, 0.6, 1.0}) boxes.push_back(tank.add(block({x, y}, {0.4, 0.4})));
  }
  tank.run(60);
  const ObjectId water = tank.fill_to(1.7);
  tank.run(15 * kTicksPerSecond, [&] { ASSERT_LT(tank.fastest(water), 10); });
  for (const ObjectId box : boxes) EXPECT_GT(tank.at(box).y, 0.8) << box;
}

TEST(WaterCases, JoinedTanksFindOneLevel) {
  for (const double opening : {0.2, 0.5}) {
    Tank tank(3, 4);
    tank.add(Box{{1.5, 2 + opening}, {0.6, 4}});
    const ObjectId water = tank.add(Water{{0, 0}, {1.2, 2.2}});
    ASSERT_TRUE(tank.water_falls_asleep(30));
    EXPECT_NEAR(tank.level(water, 0, 1.2), tank.level(water, 1.8, 3), kSpacing) << opening;
  }
}

TEST(WaterCases, ASteelBoatFloatsUntilItIsFlooded) {
  Tank tank(3.5, 4);
  const ObjectId water = tank.fill_to(1.2);
  RigidBody hull = cup({1.75, 1.25}, {1.6, 0.6}, 0.02);
  hull.density = 7.8 * kDensity;
  const ObjectId boat = tank.add(hull);
  ASSERT_TRUE(tank.water_falls_asleep(20));
  const double draught = tank.engine().material(boat).mass / (kDensity * 1.6);
  EXPECT_NEAR(tank.level(water, 0, 0.4) - tank.engine().pose(boat).origin.y, draught, kSpacing / 2);

  const ObjectId tap = tank.add(Tap{.at = {tank.at(boat).x, 2.5}, .rate = 0.3});
  tank.run(4 * kTicksPerSecond);
  tank.remove(tap);
  tank.run(8 * kTicksPerSecond);
  EXPECT_LT(tank.engine().box(boat).min.y, kOneRow);
}

TEST(WaterCases, ATapTurnsAPaddleWheel) {
  Tank tank(4, 4);
  RigidBody paddles{.at = {2, 1.5}, .shape = BodyShape::compound};
  for (const double angle : {0, 45, 90, 135}) paddles.parts.push_back({.angle = angle, .size = {2, 0.04}});
  const ObjectId rotor = tank.add(paddles);
  tank.add(joint_at(JointType::hinge, paddles.at, rotor));
  tank.add(Tap{.at = {2.7, 3.2}});
  tank.add(Drain{{2, 0}, 0.4});
  tank.run(5 * kTicksPerSecond);
  EXPECT_LT(angle_of(tank, rotor), -360);
}

}  // namespace
}  // namespace weft::world
