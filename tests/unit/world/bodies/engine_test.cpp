#include <hwy/targets.h>
#include <malloc.h>

#include <thread>

#include "core/limits/bodies.hpp"
#include "physics/grabs.hpp"
#include "physics/queries.hpp"
#include "support/refusals.hpp"
#include "world/bodies/lab.hpp"

namespace weft::world {
namespace {

// A little of everything, with cloth that tears.
Lab busy_lab() {
  Lab lab({.gust = 3});
  lab.add(Circle{{-3, 3}, 1});
  const ObjectId cloth = lab.add(Cloth{{-5, 7}, {-1, 4.5}, 23, 14});
  const ObjectId rope = lab.add(Rope{{3, 8}, {6, 8}});
  lab.add(Link{{rope, lab.last(rope)}, {lab.add(Ball{{6, 8}})}});
  for (int i = 0; i < 4; ++i) {
    lab.add(SoftBody{{2 + 0.2 * i, 1 + 1.1 * i}});
    lab.add(Ball{{-4.0 + i, 8}, 0.1 + 0.05 * i});
  }
  lab.grab(1, {cloth, 200});
  lab.drag(1, {4, 2}, false);
  return lab;
}

std::uint64_t busy_hash() {
  Lab lab = busy_lab();
  lab.run(90);
  EXPECT_GT(lab.torn(), 0U);
  return lab.hash();
}

// Balls at rest have kernels of their own.
std::uint64_t pile_hash(double friction) {
  Lab lab({.bounds = {{0, 0}, {2.1, 9}}, .friction = friction, .sleep = false});
  for (int row = 0; row < 6; ++row) {
    for (int i = 0; i < 10; ++i) {
      const Vec2 at{0.1 + 0.2 * i + 0.1 * (row % 2), 0.1 + 0.175 * row};
      lab.add(Ball{.at = at, .radius = 0.1, .mass = 1.0 + i, .friction = friction});
    }
  }
  lab.run(30);
  return lab.hash();
}

TEST(Determinism, HoldsOnEveryVectorTarget) {
  const auto hashes = [] { return std::array{busy_hash(), pile_hash(0), pile_hash(0.5)}; };
  const auto expected = hashes();
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    EXPECT_EQ(hashes(), expected) << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Determinism, HoldsOnAnyThreadsAndHoweverTicksAreGrouped) {
  Lab whole = busy_lab();
  Lab single = whole;
  std::thread other([&] { whole.run(600); });
  // A copy starts with fresh working memory.
  for (int tick = 0; tick < 600; ++tick) {
    single = Lab(single);
    single.step();
  }
  other.join();
  EXPECT_EQ(single.hash(), whole.hash());
}

TEST(Memory, ReturnsAfterTenThousandRoundsOfSpawnAndRemove) {
  Lab lab({.substeps = 1});
  const ObjectId anchor = lab.add_anchor({0, 8});
  const auto rounds = [&](int count) {
    const std::array<Definition, 4> kinds{Ball{{0, 4}}, Rope{{0, 4}, {1, 4}}, SoftBody{{0, 4}},
                                          Cloth{{0, 4}, {0.5, 3.5}}};
    for (int i = 0; i < count; ++i) {
      const ObjectId body = lab.add(kinds[static_cast<std::size_t>(i) % kinds.size()]);
      const ObjectId shape = lab.add(Box{{0, 3}});
      lab.add(Link{{anchor}, {body}});
      lab.grab(1, {body});
      lab.step();
      lab.remove(body);
      lab.remove(shape);
    }
    return mallinfo2().uordblks;
  };
  const std::size_t bytes = rounds(100);
  EXPECT_LE(rounds(10'000), bytes + 16'384);
  EXPECT_EQ(lab.engine().totals().points, 1U);
  EXPECT_EQ(lab.engine().totals().links, 0U);
  EXPECT_TRUE(physics::grabs_of(lab.engine()).empty());
}

class Sleep : public ::testing::Test {
 protected:
  void SetUp() override {
    lab.run(300);
    ASSERT_TRUE(lab.engine().asleep(ball));
    rest = lab.at(ball);
  }
  bool moves() {
    lab.run(60);
    return distance(lab.at(ball), rest) > 0.05;
  }

  Lab lab;
  ObjectId shelf = lab.add(Box{{0, 2}, {3, 0.2}});
  ObjectId cushion = lab.add(SoftBody{{0, 2.7}, SoftShape::box});
  ObjectId ball = lab.add(Ball{{0, 3.5}});
  Vec2 rest;
};

TEST_F(Sleep, IsPerfectlyStillWhileOthersPassClose) {
  lab.add(Ball{{-1.56, 6}, 0.05});
  lab.add(Rope{{3, 6}, {0.6, 6}});
  lab.run(120, [&] { ASSERT_TRUE(lab.engine().asleep(ball)); });
  EXPECT_EQ(lab.at(ball), rest);
  EXPECT_EQ(lab.top_speed(cushion), 0);
}

TEST_F(Sleep, EndsAtATouch) {
  lab.add(Ball{rest - Vec2{2, 0}, 0.2, {20, 0}});
  EXPECT_TRUE(moves());
}

TEST_F(Sleep, EndsWhenTheShapeBelowGoes) {
  lab.remove(shelf);
  EXPECT_TRUE(moves());
}

TEST_F(Sleep, EndsWhenTheShapeBelowMoves) {
  lab.change(shelf, {Box{{0, 1}, {3, 0.2}}});
  EXPECT_TRUE(moves());
}

TEST_F(Sleep, EndsWhenTheBodyBelowGoes) {
  lab.remove(cushion);
  EXPECT_TRUE(moves());
}

TEST_F(Sleep, EndsWhenASettingChanges) {
  lab.set([](Settings& settings) { settings.wind = 20; });
  EXPECT_TRUE(moves());
}

TEST_F(Sleep, EndsInAField) {
  lab.add(ForceField{.ax = "0", .ay = "20"});
  EXPECT_TRUE(moves());
}

TEST_F(Sleep, SurvivesASave) {
  Lab loaded(World::load(lab.save()));
  for (Lab* world : {&lab, &loaded}) {
    world->add(Ball{{0.1, 6}});
    world->run(120);
  }
  EXPECT_EQ(loaded.hash(), lab.hash());
}

TEST(Bounds, ShrunkAroundBodiesBringThemInWholeAndWithoutSpeed) {
  Lab lab({.gravity = 0});
  const std::array bodies{lab.add(Ball{{7, 8}}), lab.add(SoftBody{{-7, 8}}), lab.add(Rope{{5, 1}, {7, 1}})};
  lab.set([](Settings& settings) { settings.bounds = {{-2, 0}, {2, 4}}; });
  for (const ObjectId body : bodies) EXPECT_TRUE(lab.settings().bounds.contains(lab.centre(body)));
  lab.run(60, [&] { ASSERT_LT(lab.energy().kinetic, 0.01); });
  EXPECT_NEAR(lab.rope_length(bodies[2]), 2, 1e-3);
}

TEST(Bounds, ThatCrushARopeLeaveItSlack) {
  Lab lab({.gravity = 0});
  lab.add(Rope{{0, 1}, {7, 1}});
  lab.set([](Settings& settings) { settings.bounds = {{-2, 0}, {2, 4}}; });
  lab.run(60);
  EXPECT_LT(lab.energy().kinetic, 0.01);
  EXPECT_EQ(lab.torn(), 0U);
}

TEST(Recipes, CountWhatTheyBuild) {
  for (const Definition& body :
       {Definition(Rope{{0, 4}, {3, 4}}), Definition(Cloth{{0, 4}, {2, 3}}), Definition(SoftBody{{0, 4}}),
        Definition(SoftBody{{0, 4}, SoftShape::box, 1, {4, 0.1}})}) {
    Lab lab;
    const ObjectId id = lab.add(body);
    const Cost cost = world::cost(lab.object(id).definition);
    EXPECT_EQ(cost.points, lab.engine().point_count(id));
    EXPECT_EQ(cost.links, lab.engine().link_count(id));
    EXPECT_EQ(lab.complete(lab.object(id)), lab.object(id));
  }
}

TEST(Recipes, TakeEachLimitAndRefusePastIt) {
  const auto check = [](const char* field, Range range, const auto& with) {
    Lab lab;
    lab.add_anchor({0, 1});
    lab.add_anchor({0, 2});
    for (const double edge : {range.min, range.max}) {
      EXPECT_NO_THROW(lab.complete({with(edge)})) << field;
      const double past = edge == range.min ? edge - 1 : edge + 1;
      EXPECT_THAT([&] { lab.complete({with(past)}); }, testing::refuses(ErrorCode::invalid_params, field));
    }
  };
  check("mass", limits::kMass, [](double value) { return Ball{.mass = value}; });
  check("radius", limits::kRadius, [](double value) { return Circle{.radius = value}; });
  check("restitution", limits::kShare, [](double value) { return Ball{.restitution = value}; });
  check("size", limits::kSize, [](double value) { return Box{.size = {1, value}}; });
  check("angle", world::kAngle, [](double value) { return Box{.angle = value}; });
  check("points", Rope::kPoints, [](double value) { return Rope{.points = static_cast<int>(value)}; });
  check("rows", Cloth::kSidePoints, [](double value) { return Cloth{.rows = static_cast<int>(value)}; });
  check("k", Link::kSpringRate, [](double value) { return Link{.a = {1}, .b = {2}, .k = value}; });
  check("length", Link::kLength, [](double value) { return Link{.a = {1}, .b = {2}, .length = value}; });
  check("break_force", Link::kBreakForce,
        [](double value) { return Link{.a = {1}, .b = {2}, .break_force = value}; });
}

TEST(Queries, FindWhatLiesAtAPoint) {
  Lab lab;
  const std::array objects{
      std::pair(lab.add(Cloth{.from = {-6, 8}, .to = {-4, 6}, .columns = 3, .rows = 3, .shear = false}),
                Vec2{-5.5, 7.3}),
      std::pair(lab.add(SoftBody{{0, 4}}), Vec2{0.3, 4}),
      std::pair(lab.add(Box{{4, 4}, {3, 0.1}, 45}), Vec2{5, 5})};
  for (const auto& [id, at] : objects)
    EXPECT_THAT(physics::overlapping(lab.engine(), {at, at}), ::testing::ElementsAre(id));
  EXPECT_THAT(physics::overlapping(lab.engine(), {{4.5, 3}, {5, 3.5}}), ::testing::IsEmpty());
}

}  // namespace
}  // namespace weft::world
