#include <gmock/gmock.h>

#include <cmath>

#include "core/random.hpp"
#include "world/bodies/soft_lab.hpp"

namespace weft::world {
namespace {

// The share of its height that it loses when it lands from 5 m.
double deepest_squash(SoftBody shape) {
  Lab lab;
  shape.at = {0, 5.5};
  const ObjectId body = lab.add(shape);
  const double height = lab.extent(body).size().y;
  double flattest = height;
  lab.run(90, [&] { flattest = std::min(flattest, lab.extent(body).size().y); });
  EXPECT_TRUE(lab.falls_asleep(10));
  EXPECT_GT(lab.extent(body).size().y, 0.88 * height);
  return 1 - flattest / height;
}

// The speed with which it leaves the floor over that with which it came, from the heights of its centre.
double bounce_of(SoftBody shape, double drop) {
  Lab lab({.damping = 1});
  shape.at = {0, drop + 0.515};
  const ObjectId body = lab.add(shape);
  const double energy = lab.total_energy();
  const double landed = shape.at.y - lab.extent(body).min.y + SoftBody::kPointRadius;
  double top = landed;
  bool rose = false;
  lab.run(150, [&] {
    rose |= lab.engine().centre(body).velocity.y > 0;
    if (rose) top = std::max(top, lab.centre(body).y);
    EXPECT_LE(lab.total_energy(), energy * 1.001);
  });
  return std::sqrt((top - landed) / (shape.at.y - landed));
}

// Case S6.
TEST(Jelly, ABoxDroppedFiveMetresSquashesBulgesWobblesAndSleeps) {
  Lab lab;
  const ObjectId box = lab.add(SoftBody{.at = {0, 5.5}, .shape = SoftShape::box});
  double flattest = 1;
  double widest = 1;
  int wobbles = 0;
  bool is_squashed = false;
  lab.run(180, [&] {
    const Vec2 size = lab.extent(box).size();
    flattest = std::min(flattest, size.y);
    widest = std::max(widest, size.x);
    wobbles += is_squashed && size.y > 1.02 ? 1 : 0;
    is_squashed = size.y < 0.98 || (is_squashed && size.y <= 1.02);
  });
  EXPECT_THAT(1 - flattest, ::testing::AllOf(::testing::Gt(0.2), ::testing::Lt(0.35)));
  EXPECT_GT(widest, 1.2);
  EXPECT_GE(wobbles, 4);
  EXPECT_TRUE(lab.falls_asleep(2));
  EXPECT_NEAR(lab.extent(box).size().y, 1, 0.01);
}

TEST(Jelly, SquashesDeeperWithMoreSoftness) {
  for (SoftBody body : {SoftBody{}, SoftBody{.shape = SoftShape::box}, soft_polygon({}, star_points())}) {
    double before = 0;
    for (const double softness : {0.0, 0.25, 0.5, 0.75, 1.0}) {
      body.softness = softness;
      const double squash = deepest_squash(body);
      EXPECT_GT(squash, before + 0.02) << softness;
      EXPECT_TRUE(softness > 0 || squash < 0.15) << squash;
      before = squash;
    }
    EXPECT_GT(before, 0.35);
  }
}

TEST(Jelly, BouncesAsABallOfItsRestitutionWould) {
  for (const SoftShape shape : {SoftShape::blob, SoftShape::box}) {
    for (const auto& [softness, drop] : {std::pair(0.0, 1.0), {0.5, 1.0}, {0.5, 4.0}}) {
      SCOPED_TRACE(::testing::Message() << static_cast<int>(shape) << " " << softness << " " << drop);
      const SoftBody dead{.shape = shape, .softness = softness, .restitution = 0};
      EXPECT_LT(bounce_of(dead, drop), 0.1);
      for (const double restitution : {0.3, 0.5, 0.7, 0.9, 1.0}) {
        SoftBody lively = dead;
        lively.restitution = restitution;
        EXPECT_NEAR(bounce_of(lively, drop), restitution, 0.03);
      }
    }
  }
}

TEST(Jelly, GainsNoEnergyAtFullRestitution) {
  for (const double gravity : {0.0, 9.81}) {
    Lab lab({.gravity = gravity, .damping = 1, .bounds = {{-2, 0}, {2, 5}}});
    lab.add(Circle{{0.3, 0.6}, 0.3});
    for (SoftBody body :
         {soft_polygon({-1, 3.5}, star_points()), SoftBody{.at = {1, 3}, .shape = SoftShape::box}}) {
      body.velocity = {4, -3};
      body.restitution = 1;
      lab.add(body);
    }
    const double energy = lab.total_energy();
    lab.run(900, [&] { ASSERT_LE(lab.total_energy(), energy * 1.001); });
  }
}

TEST(Jelly, KeepsItsMomentaAsItSpinsAndWobbles) {
  Lab lab({.gravity = 0, .damping = 1, .bounds = {{-50, -50}, {50, 50}}});
  const ObjectId cup = lab.add(soft_polygon({}, cup_points()));
  lab.strike({cup, 0}, {1, -2});
  lab.strike({cup, 20}, {0, 3});
  const physics::Momentum before = lab.momentum();
  lab.run(600);
  EXPECT_LT(distance(lab.momentum().linear, before.linear), 1e-3 * length(before.linear));
  EXPECT_NEAR(lab.momentum().angular, before.angular, 5e-3 * std::abs(before.angular));
}

TEST(Jelly, TakesANewSoftnessInItsSleep) {
  Lab lab;
  const ObjectId box = lab.add(SoftBody{.at = {0, 0.515}, .shape = SoftShape::box, .softness = 0});
  ASSERT_TRUE(lab.falls_asleep(5));
  EXPECT_GT(lab.extent(box).size().y, 0.997);
  Object softer = lab.object(box);
  std::get<SoftBody>(softer.definition).softness = 1;
  lab.change(box, softer);
  ASSERT_TRUE(lab.falls_asleep(5));
  EXPECT_NEAR(lab.extent(box).size().y, 0.945, 0.02);
}

TEST(Jelly, ComesBackFromAMirrorImageAndFromAnyTangle) {
  for (SoftBody shape :
       {SoftBody{.at = {0, 3}}, soft_polygon({0, 3}, star_points()), soft_polygon({0, 3}, cup_points())}) {
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
      Lab lab;
      shape.softness = static_cast<double>(seed % 2);
      const ObjectId body = lab.add(shape);
      const double area = lab.area(body);
      BodyMotion tangled = lab.motion(body);
      Random random(seed);
      for (Vec2& at : tangled.positions)
        at = seed < 2 ? Vec2{-at.x, at.y} : Vec2{random.between(-0.5, 0.5), random.between(2.5, 3.5)};
      lab.set_motion({&tangled, 1});
      lab.run(300);
      EXPECT_NEAR(lab.area(body), area, area * 0.05) << seed;
      EXPECT_NO_THROW(check_outline({lab.outline(body)}, "")) << seed;
    }
  }
}

TEST(SoftPolygons, AreTheSameHoweverTheirPointsAreListed) {
  Lab plain;
  const ObjectId cup = plain.add(soft_polygon({0, 2}, cup_points()));
  EXPECT_NEAR(plain.area(cup), 0.96, 1e-12);
  EXPECT_NEAR(plain.engine().material(cup).mass, 4.8, 1e-12);
  EXPECT_LT(distance(plain.engine().centre(cup).at, {0, 2 - 0.075}), 1e-9);

  Ring untidy = cup_points();
  untidy.insert(untidy.begin() + 1, {untidy[0], {0.1, -0.5}});
  std::ranges::reverse(untidy);
  std::ranges::rotate(untidy, untidy.begin() + 3);
  Lab other;
  other.add(soft_polygon({0, 2}, untidy));
  EXPECT_EQ(other.places(cup), plain.places(cup));
}

TEST(SoftPolygons, ThatCrossThemselvesAreRefusedWithThePlace) {
  Lab lab;
  EXPECT_THAT(
      [&] {
        lab.add(soft_polygon({0, 4}, {{0, 0}, {2, 2}, {2, 0}, {0, 2}}));
      },
      ::testing::ThrowsMessage<Refusal>(::testing::HasSubstr("points crosses itself at [1, 1]")));
  EXPECT_THROW(lab.add(soft_polygon({0, 4}, {})), Refusal);
  EXPECT_THROW(lab.add(SoftBody{.at = {0, 4}, .points = cup_points()}), Refusal);
  EXPECT_TRUE(lab.objects().empty());
}

TEST(SoftPolygons, OfManyCornersAreThinnedOut) {
  Ring circle;
  for (int i = 0; i < 240; ++i) circle.push_back(exact::direction(exact::radians(1.5 * i)));
  Lab lab;
  const ObjectId body = lab.add(soft_polygon({0, 2}, circle));
  EXPECT_LT(lab.last(body), 40U);
  EXPECT_NEAR(lab.area(body), 3.1416, 0.02 * 3.1416);
}

TEST(SoftPolygons, HoldThingsInTheirHollows) {
  for (const Definition& load :
       {Definition(Ball{{0.1, 3}, 0.2}), Definition(SoftBody{.at = {0.1, 3}, .radius = 0.2}),
        Definition(RigidBody{.at = {0.1, 3}, .size = {0.4, 0.4}})}) {
    Lab lab;
    const ObjectId cup = lab.add(soft_polygon({0, 0.515}, cup_points()));
    const ObjectId held = lab.add(load);
    ASSERT_TRUE(lab.falls_asleep(20));
    EXPECT_NEAR(lab.centre(held).y, 0.54, 0.03);
    EXPECT_NEAR(lab.centre(held).x, lab.centre(cup).x, 0.3);
  }
}

TEST(SoftPolygons, ThatAreSpawnedHookedThroughEachOtherPartAndSleep) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    Lab lab;
    Random random(seed);
    for (const Ring& points : {cup_points(), seed % 2 == 0 ? star_points() : cup_points()}) {
      SoftBody body = soft_polygon({random.between(-0.4, 0.4), random.between(1, 1.5)}, points);
      body.angle = random.between(0, 360);
      lab.add(body);
    }
    EXPECT_TRUE(lab.falls_asleep(30)) << seed;
    EXPECT_FALSE(lab.interpenetrate(1, 2)) << seed;
  }
}

TEST(SoftBodies, StartAtTheirAngle) {
  Lab lab;
  const ObjectId box = lab.add(SoftBody{.at = {0, 4}, .shape = SoftShape::box, .size = {2, 1}, .angle = 90});
  EXPECT_LT(distance(lab.at(box, 0), {0.5, 3}), 1e-12);
  EXPECT_NEAR(lab.engine().centre(box).angle, 90, 1e-9);
  EXPECT_THROW(lab.add(SoftBody{.at = {0, 4}, .shape = SoftShape::box, .size = {12, 1}, .angle = 90}),
               Refusal);
}

}  // namespace
}  // namespace weft::world
