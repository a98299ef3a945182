#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "world/bodies/soft_lab.hpp"

namespace weft::world {
namespace {

std::vector<SoftBody> one_of_each_outline(Vec2 at) {
  return {{.at = at},
          {.at = at, .shape = SoftShape::box},
          soft_polygon(at, star_points()),
          soft_polygon(at, cup_points())};
}

double mass_of_piece(const Lab& lab, ObjectId id, std::uint32_t point) {
  Lab twin = lab;
  twin.set_motion(std::array{BodyMotion{id, lab.places(id), std::vector(lab.last(id) + 1, Vec2f{1, 0})}});
  const double whole = twin.momentum(id).linear.x;
  twin.set_erased(id, twin.engine().piece({id, point}), true);
  return whole - twin.momentum(id).linear.x;
}

// Case S6.
TEST(SoftSlices, GiveTwoFilledHalvesThatRestOnTheirFaces) {
  Lab lab;
  const ObjectId blob = lab.add(SoftBody{.at = {0, 0.52}});
  const double area = lab.area(blob);
  slice(lab, blob, {-1, 0.52}, {1, 0.52});
  ASSERT_EQ(lab.engine().pieces(blob), 2U);
  for (const Ring& half : piece_rings(lab, blob)) EXPECT_NEAR(moments_of(half).area, area / 2, area * 0.001);

  // The lower half is put down beside the other, face down too.
  BodyMotion apart = lab.motion(blob);
  for (Vec2& place : apart.positions) place = place.y < 0.52 ? Vec2{2 - place.x, 0.8 - place.y} : place;
  lab.set_motion({&apart, 1});
  ASSERT_TRUE(lab.falls_asleep(10));
  for (const Ring& half : piece_rings(lab, blob)) {
    Ring face = half;
    std::erase_if(face, [](Vec2 place) { return place.y > SoftBody::kPointRadius + 0.001; });
    EXPECT_NEAR(box_of(face).size().x, 1, 0.02);
    EXPECT_NEAR(box_of(half).size().y, 0.5, 0.01);
    EXPECT_NEAR(moments_of(half).area, area / 2, area * 0.005);
  }
}

TEST(SoftSlices, LeaveTheTopOfABoxLyingOnItsBottom) {
  Lab lab;
  const ObjectId box = lab.add(SoftBody{.at = {0, 0.515}, .shape = SoftShape::box});
  slice(lab, box, {-1, 0.7}, {1, 0.7});
  ASSERT_TRUE(lab.falls_asleep(5));
  const std::vector<Ring> pieces = piece_rings(lab, box);
  // Their two skins lie between them.
  EXPECT_NEAR(box_of(pieces[1]).min.y - box_of(pieces[0]).max.y, 2 * SoftBody::kPointRadius, 0.003);
  EXPECT_NEAR(moments_of(pieces[1]).centre().x, 0, 0.01);
}

TEST(SoftSlices, FollowTheBladeAndKeepAreaMassAndMomentum) {
  for (const SoftBody& shape : one_of_each_outline({0, 4})) {
    for (int turn = 0; turn < 24; ++turn) {
      SCOPED_TRACE(::testing::Message()
                   << shape.points.size() << " " << static_cast<int>(shape.shape) << " " << turn);
      Lab lab = Lab::undamped(0);
      const ObjectId body = lab.add(shape);
      BodyMotion moving = lab.motion(body);
      for (std::size_t i = 0; i < moving.positions.size(); ++i)
        moving.velocities[i] =
            physics::narrow(Vec2{1, 2} + perpendicular(moving.positions[i] - shape.at) * 3.0);
      lab.set_motion({&moving, 1});
      const double area = lab.area(body);
      const Vec2 momentum = lab.momentum(body).linear;
      const Vec2 way = exact::direction(turn * std::numbers::pi / 12);
      const Vec2 through = shape.at + perpendicular(way) * (0.07 * (turn % 4));
      slice(lab, body, through - way * 2.0, through + way * 2.0);

      ASSERT_GE(lab.engine().pieces(body), 2U);
      double sum = 0;
      for (const std::vector<std::uint32_t>& outline : lab.engine().piece_outlines(body)) {
        const double own = moments_of(ring_of(lab, body, outline)).area;
        sum += own;
        EXPECT_NEAR(mass_of_piece(lab, body, outline[0]), lab.engine().material(body).mass * own / area,
                    0.01);
      }
      EXPECT_NEAR(sum, area, area * 0.001);
      EXPECT_LT(distance(lab.momentum(body).linear, momentum), 0.01 * length(momentum));
      const auto hub = static_cast<std::uint32_t>(moving.positions.size() - 1);
      for (std::uint32_t i = 0; i <= lab.last(body); ++i) {
        const Vec2 at = lab.at(body, i);
        EXPECT_LT(distance(lab.velocity(body, i), Vec2{1, 2} + perpendicular(at - shape.at) * 3.0), 1e-5);
        EXPECT_TRUE(i >= hub || at == moving.positions[i]);
        EXPECT_TRUE(i <= hub || std::abs(cross(way, at - through)) < 0.01) << i;
      }
    }
  }
}

TEST(SoftSlices, AreStraightThroughASquashedBody) {
  Lab lab;
  const ObjectId box = lab.add(SoftBody{.at = {0, 5.5}, .shape = SoftShape::box, .softness = 1});
  while (lab.extent(box).size().y > 0.7) lab.step();
  const std::uint32_t hub = lab.last(box);
  slice(lab, box, {-0.6, -0.5}, {0.9, 1});
  ASSERT_EQ(lab.engine().pieces(box), 2U);
  for (std::uint32_t i = hub + 1; i <= lab.last(box); ++i)
    EXPECT_NEAR(lab.at(box, i).x - lab.at(box, i).y, -0.1, 0.015);
  EXPECT_TRUE(lab.falls_asleep(20));
}

TEST(SoftSlices, OfManyStrokesAreThoseOfOne) {
  for (const SoftBody& shape : one_of_each_outline({0, 4})) {
    for (const int strokes : {7, 40, 301}) {
      Lab once;
      const ObjectId body = once.add(shape);
      Lab stepwise = once;
      const Vec2 from{-1.5, 3.93};
      const Vec2 to{1.5, 4.4};
      slice(once, body, from, to);
      std::vector<Vec2> path{from};
      for (int i = 1; i <= strokes; ++i) {
        path.push_back(from + (to - from) * (1.0 * i / strokes));
        stepwise.divide(stepwise.divisions(path));
      }
      EXPECT_GE(once.engine().pieces(body), 2U);
      EXPECT_EQ(stepwise.hash(), once.hash()) << shape.points.size() << " " << strokes;
    }
  }
}

TEST(SoftSlices, LeaveNoSliverAndNeedNotBeMadeTwice) {
  Lab lab;
  const ObjectId box = lab.add(SoftBody{.at = {0, 4}, .shape = SoftShape::box});
  for (const double x : {0.5, 0.49, 0.6})
    EXPECT_TRUE(lab.divisions(std::array<Vec2, 2>{{{x, 3}, {x, 5}}}).empty()) << x;
  slice(lab, box, {0, 3}, {0, 5});
  EXPECT_TRUE(lab.divisions(std::array<Vec2, 2>{{{0, 3}, {0, 5}}}).empty());
}

TEST(SoftSlices, ByADiscTakeOffACornerAndCleaveAFlatSide) {
  for (const auto& [at, least_area] : {std::pair(Vec2{0.5, 4.5}, 0.25 * 0.25 / 2), {{0.2, 4.5}, 0.3}}) {
    Lab lab;
    const ObjectId box = lab.add(SoftBody{.at = {0, 4}, .shape = SoftShape::box});
    EXPECT_TRUE(lab.bites({0, 4.75}, 0.3).empty());
    lab.divide(lab.bites(at, 0.25));
    const std::vector<Ring> pieces = piece_rings(lab, box);
    ASSERT_EQ(pieces.size(), 2U);
    EXPECT_NEAR(std::min(moments_of(pieces[0]).area, moments_of(pieces[1]).area), least_area, 0.001);
  }
}

TEST(SoftSlices, DiceABodyUpToTheLimitOfItsPoints) {
  Lab lab;
  const ObjectId box = lab.add(SoftBody{.at = {0, 1.02}, .shape = SoftShape::box, .size = {2, 2}});
  for (const double at : {-0.5, 0.0, 0.5}) {
    slice(lab, box, {at, -1}, {at, 3});
    slice(lab, box, {-2, 1.02 + at}, {2, 1.02 + at});
  }
  EXPECT_EQ(lab.engine().pieces(box), 16U);
  Lab diced = lab;
  ASSERT_TRUE(lab.falls_asleep(20));
  const std::vector<Ring> pieces = piece_rings(lab, box);
  for (const Ring& piece : pieces) {
    EXPECT_NEAR(moments_of(piece).area, 0.25, 0.01);
    const auto holds_it = [&](const Ring& other) {
      return physics::encloses(other, moments_of(piece).centre());
    };
    EXPECT_EQ(std::ranges::count_if(pieces, holds_it), 1);
  }

  std::uint64_t hash = 0;
  const auto mince = [&] {
    for (double at = -0.875; at < 1; at += 0.125) {
      for (const Vec2 way : {Vec2{0, 2}, Vec2{2, 0}}) {
        hash = diced.hash();
        diced.divide(diced.divisions(std::array{Vec2{at, 1.02 + at} - way, Vec2{at, 1.02 + at} + way}));
      }
    }
  };
  EXPECT_THAT(mince, ::testing::ThrowsMessage<Refusal>(::testing::HasSubstr("more than 512 points")));
  EXPECT_EQ(diced.hash(), hash);
}

TEST(SoftSlices, KeepPinsGrabsAndLinks) {
  Lab lab;
  const ObjectId blob = lab.add(SoftBody{.at = {0, 5}});
  const ObjectId ball = lab.add(Ball{.at = {0.5, 3}, .radius = 0.1});
  const ObjectId rod = lab.add(Link{{blob, 22}, {ball}});
  const double rod_length = distance(lab.at(blob, 22), lab.at(ball));
  lab.set_pinned({blob, 10}, true);
  const Vec2 pin = lab.at(blob, 10);
  lab.grab(1, {blob, 2});
  slice(lab, blob, {0.05, 4}, {0.05, 6});
  lab.drag(1, {3, 6}, false);
  lab.run(300);
  EXPECT_EQ(lab.at(blob, 10), pin);
  EXPECT_LT(distance(lab.at(blob, 2), {3, 6}), 0.01);
  EXPECT_FALSE(lab.engine().joint(rod).broken);
  EXPECT_NEAR(distance(lab.at(blob, 22), lab.at(ball)), rod_length, 0.005);
  EXPECT_GT(lab.at(blob, 22).x, 2);
}

TEST(SoftSlices, GoOnBitForBitFromASaveAtAnyTickOfABounce) {
  Lab lab;
  const ObjectId star = lab.add(soft_polygon({0, 1.2}, star_points()));
  slice(lab, star, {-1, 0.5}, {1, 2});
  std::vector<Lab> twins;
  lab.run(40, [&] {
    for (Lab& twin : twins) twin.step();
    twins.emplace_back(World::load(lab.save()));
  });
  for (const Lab& twin : twins) EXPECT_EQ(twin.hash(), lab.hash());
}

// As Weft 1.0 cut them, link by link.
TEST(SoftSlices, OfStoredJournalsKeepTheirShapes) {
  for (const SoftShape shape : {SoftShape::blob, SoftShape::box}) {
    for (const double x : {0.03, 0.25, 0.45}) {
      Lab lab;
      const ObjectId body = lab.add(SoftBody{.at = {0, 2}, .shape = shape});
      lab.set_intact(lab.crossing({x, 1}, {x, 3}), false);
      EXPECT_TRUE(lab.divisions(std::array<Vec2, 2>{{{-1, 2.1}, {1, 2.1}}}).empty());
      lab.run(240);
      for (const physics::LinkState& link : lab.engine().links(body)) {
        if (!link.intact) continue;
        EXPECT_NEAR(distance(lab.at(body, link.a), lab.at(body, link.b)), link.rest, 0.03 * link.rest) << x;
      }
    }
  }
}

}  // namespace
}  // namespace weft::world
