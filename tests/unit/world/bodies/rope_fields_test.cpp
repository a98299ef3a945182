// A rope's `length`, `path` and `k`.

#include <cmath>
#include <numbers>

#include "support/refusals.hpp"
#include "world/bodies/lab.hpp"

namespace weft::world {
namespace {

using testing::refuses;
using Path = std::vector<Vec2>;

TEST(RopeLength, HangsAsACatenaryFromTheStart) {
  Lab lab;
  const ObjectId rope = lab.add(Rope{.from = {-2.5, 6}, .to = {2.5, 6}, .pin = RopePins::both, .length = 6});
  EXPECT_EQ(lab.last(rope), 40U);
  EXPECT_EQ(lab.engine().material(rope).mass, 3);
  lab.run(60, [&] {
    ASSERT_NEAR(6 - lab.extent(rope).min.y, 1.462, 0.003);
    ASSERT_LT(lab.top_speed(rope), 0.001);
  });
  EXPECT_NEAR(lab.rope_length(rope), 6, 1e-4);
  EXPECT_TRUE(lab.engine().asleep(rope));
}

TEST(RopeLength, IsKeptBetweenAnyEnds) {
  for (const Vec2 to : {Vec2{3, 5}, {-3, 8.5}, {0.05, 7}, {0, 7}, {0, 4}, {0, 8.9}, {-4.999, 7}}) {
    for (const std::optional<int> points : {std::optional<int>(), {7}, {300}}) {
      SCOPED_TRACE(::testing::Message() << to.x << " " << to.y << " " << points.value_or(0));
      Lab lab;
      const ObjectId rope =
          lab.add(Rope{.from = {0, 7}, .to = to, .points = points, .pin = RopePins::both, .length = 5});
      EXPECT_EQ(lab.at(rope), (Vec2{0, 7}));
      EXPECT_EQ(lab.at(rope, lab.last(rope)), to);
      double fastest = 0;
      lab.run(120, [&] { fastest = std::max(fastest, lab.top_speed(rope)); });
      EXPECT_LT(fastest, 5);
      EXPECT_LT(lab.rope_length(rope), 5.003);
      // In a narrow loop the lowest link can be slack.
      EXPECT_GT(lab.rope_length(rope), 4.999 - (std::abs(to.x) < 1 ? 5.0 / lab.last(rope) : 0));
    }
  }
}

TEST(RopeLength, ThatReachesTheFloorLiesOnIt) {
  Lab lab;
  const ObjectId rope = lab.add(Rope{.from = {-1, 3}, .to = {1, 3}, .pin = RopePins::both, .length = 12});
  EXPECT_GE(lab.extent(rope).min.y, 0);
  lab.run(120, [&] { ASSERT_LT(lab.top_speed(rope), 5); });
  EXPECT_TRUE(lab.falls_asleep(60));
  lab.set_pinned({rope, lab.last(rope)}, false);
  lab.set_pinned({rope, 0}, false);
  lab.grab(1, {rope, 0});
  lab.grab(2, {rope, lab.last(rope)});
  lab.drag(1, {-6.2, 6}, false);
  lab.drag(2, {6.2, 6}, false);
  lab.run(240);
  EXPECT_NEAR(lab.rope_length(rope), 12, 0.02);
}

TEST(RopePath, IsFollowedAndKeepsItsCorners) {
  Lab lab({.gravity = 0});
  const Path path{{-2, 2}, {-2, 2}, {-2, 4.03}, {1.01, 4.03}, {1.01, 3}};
  const ObjectId rope = lab.add(Rope{.path = path});
  const auto& made = std::get<Rope>(lab.object(rope).definition);
  EXPECT_EQ(made.from, path.front());
  EXPECT_EQ(made.to, path.back());
  lab.run(60);
  EXPECT_NEAR(lab.rope_length(rope), 6.07, 1e-5);
  for (const Vec2 corner : path) {
    EXPECT_TRUE(std::ranges::any_of(lab.places(rope), [&](Vec2 at) { return distance(at, corner) < 1e-5; }));
  }
  for (const physics::LinkState& link : lab.engine().links(rope)) EXPECT_NEAR(link.rest, 0.15, 0.01);
}

TEST(RopeFields, ThatContradictEachOtherAreRefused) {
  const auto adding = [](const Rope& rope) { return [rope] { Lab().add(rope); }; };
  const auto invalid = [](const char* words) { return refuses(ErrorCode::invalid_params, words); };
  EXPECT_THAT(adding({.from = {0, 5}, .to = {3, 5}, .length = 2}), invalid("has to reach 3 m"));
  EXPECT_THAT(adding({.from = {0, 5}, .to = {3, 5}, .length = 0, .k = 5}), invalid("above 0"));
  EXPECT_THAT(adding({.path = Path{{0, 5}}}), invalid("at least 2"));
  EXPECT_THAT(adding({.length = 4, .path = Path{{0, 5}, {3, 5}}}), invalid("path is 3 m long"));
  EXPECT_THAT(adding({.path = Path{{0, 5}, {30, 5}, {1, 5}}}), invalid("path[1] is [30, 5]"));
}

TEST(RopeRate, IsThatOfTheWholeRope) {
  for (const auto& [points, iterations] : {std::pair(2, 1), {20, 1}, {200, 1}, {20, 3}}) {
    Lab lab({.damping = 1, .iterations = iterations});
    const ObjectId rope =
        lab.add(Rope{.from = {0, 8}, .to = {0, 6}, .points = points, .mass = 0.002, .k = 50});
    const ObjectId load = lab.add(Ball{.at = {0, 5.8}, .radius = 0.1, .mass = 2});
    lab.add(Link{{rope, lab.last(rope)}, {load}});
    const double energy = lab.total_energy();
    lab.run(150, [&] {
      ASSERT_NEAR(lab.at(load).y, 5.8 - 0.3924 * (1 - std::cos(5 * lab.time())), 0.01) << points;
      ASSERT_NEAR(lab.total_energy(), energy, 0.15) << points;
    });
  }
}

TEST(RopeRate, ChangesWhileItHangsAndNeverPushes) {
  Lab lab;
  Rope bungee{.from = {0, 8}, .to = {0, 6}, .mass = 0.01, .k = 100};
  const ObjectId rope = lab.add(bungee);
  const ObjectId load = lab.add(Ball{.at = {0, 5.8}, .radius = 0.1, .mass = 2});
  lab.add(Link{{rope, lab.last(rope)}, {load}});
  for (const std::optional<double> k : {std::optional(100.0), {40.0}, {}}) {
    bungee.k = k;
    lab.change(rope, {bungee});
    lab.run(20, [&] { ASSERT_LT(lab.top_speed(load), 8); });
    ASSERT_TRUE(lab.falls_asleep(90));
    EXPECT_NEAR(lab.rope_length(rope), 2 + (k ? 2.005 * 9.81 / *k : 0), 0.003);
  }
}

// Its fundamental has a period of twice the time that a wave takes, at the root of tension over density.
TEST(RopeRate, WithAShortLengthMakesATunedString) {
  Lab lab = Lab::undamped(0);
  const ObjectId rope = lab.add(Rope{
      .from = {-2, 4}, .to = {2, 4}, .points = 41, .pin = RopePins::both, .mass = 2, .length = 3, .k = 8});
  BodyMotion plucked = lab.motion(rope);
  for (int i = 0; i <= 40; ++i)
    plucked.velocities[i].y = 0.1F * std::sin(std::numbers::pi_v<float> * static_cast<float>(i) / 40);
  lab.set_motion({&plucked, 1});
  const double rate = std::numbers::pi / 4 * std::sqrt(8 / (2.0 / 41 / 0.1));
  lab.run(360,
          [&] { ASSERT_NEAR(lab.at(rope, 20).y, 4 + 0.1 / rate * std::sin(rate * lab.time()), 0.0005); });
}

}  // namespace
}  // namespace weft::world
