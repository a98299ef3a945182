#include <cmath>

#include "core/archive.hpp"
#include "core/random.hpp"
#include "world/bodies/lab.hpp"

namespace weft::world {
namespace {

Cloth loose(Vec2 from, Vec2 to, bool shear = true) {
  return {.from = from, .to = to, .pin = ClothPins::none, .shear = shear};
}

Cloth cloth_of(const Lab& lab, ObjectId id) { return std::get<Cloth>(lab.object(id).definition); }

void set_bulk(Lab& lab, ObjectId id, double bulk) {
  Cloth cloth = cloth_of(lab, id);
  cloth.bulk = bulk;
  lab.change(id, {cloth});
}

// The share of its rest area that it hides, counted on a grid so that cells that overlap count once.
double cover(const Lab& lab, ObjectId id) {
  constexpr double kGap = 0.01;
  const Cloth cloth = cloth_of(lab, id);
  const auto columns = static_cast<std::size_t>(cloth.columns.value_or(0));
  const std::vector<Vec2> at = lab.places(id);
  const Rect extent = lab.extent(id);
  const auto across = static_cast<std::size_t>(extent.size().x / kGap) + 1;
  std::vector<bool> hidden(across * (static_cast<std::size_t>(extent.size().y / kGap) + 1));
  const auto index = [&](double offset) { return static_cast<std::size_t>(offset / kGap); };
  for (std::size_t i = 0; i + columns < at.size(); ++i) {
    if ((i + 1) % columns == 0) continue;
    const std::vector<Vec2> cell{at[i], at[i + 1], at[i + columns + 1], at[i + columns]};
    Rect box = physics::kNowhere;
    for (const Vec2 corner : cell) box = physics::joined(box, {corner - extent.min, corner - extent.min});
    for (std::size_t y = index(box.min.y); y <= index(box.max.y); ++y) {
      for (std::size_t x = index(box.min.x); x <= index(box.max.x); ++x) {
        const Vec2 middle{static_cast<double>(x) + 0.5, static_cast<double>(y) + 0.5};
        if (physics::encloses(cell, extent.min + middle * kGap)) hidden[y * across + x] = true;
      }
    }
  }
  const Vec2 size = cloth.to - cloth.from;
  return static_cast<double>(std::ranges::count(hidden, true)) * kGap * kGap / std::abs(size.x * size.y);
}

void expect_rests_with_a_body(Lab& lab, ObjectId cloth) {
  EXPECT_TRUE(lab.falls_asleep(12));
  EXPECT_GE(cover(lab, cloth), 0.15);
  EXPECT_LT(cover(lab, cloth), 0.35);
  EXPECT_EQ(lab.torn(), 0U);
}

TEST(ClothBulk, DrapesOverShapesAndFallsAsleep) {
  for (const Definition& shape : {Definition(Circle{{0, 2.5}, 1}), Definition(Circle{{0, 3}, 0.5}),
                                  Definition(Box{{0, 1.5}, {1.4, 3}}), Definition(Ramp{{-1, 3}, {1, 3}})}) {
    for (const bool shear : {true, false}) {
      SCOPED_TRACE(::testing::Message() << "kind " << shape.index() << ", shear " << shear);
      Lab lab;
      lab.add(shape);
      const ObjectId cloth = lab.add(loose({-2, 5.5}, {2, 4}, shear));
      expect_rests_with_a_body(lab, cloth);
      EXPECT_GT(lab.extent(cloth).max.y, 3.2);
    }
  }
}

TEST(ClothBulk, MakesAHeapOnTheFloorAtAnySizeSpacingOrOrientation) {
  for (const auto& [from, to, columns, rows] : {std::tuple(Vec2{-1, 3}, Vec2{1, 1}, 14, 14),
                                                {{-1, 8.5}, {1, 6.5}, 14, 14},
                                                {{-1, 3}, {1, 1}, 41, 41},
                                                {{-1, 3}, {1, 1}, 2, 2},
                                                {{-1, 3}, {1, 1}, 30, 5},
                                                {{1, 3}, {-1, 1}, 13, 14},
                                                {{-1, 1}, {1, 3}, 14, 13},
                                                {{-0.5, 5}, {0.5, 1}, 8, 28},
                                                {{-3, 6}, {3, 2}, 41, 28}}) {
    for (const bool shear : {true, false}) {
      SCOPED_TRACE(::testing::Message() << columns << " by " << rows << ", shear " << shear);
      Lab lab;
      expect_rests_with_a_body(lab, lab.add(Cloth{from, to, columns, rows, ClothPins::none, shear}));
    }
  }
}

TEST(ClothBulk, HoldsAtFewSubsteps) {
  for (const int substeps : {4, 8, 16}) {
    SCOPED_TRACE(substeps);
    Lab lab({.substeps = substeps});
    expect_rests_with_a_body(lab, lab.add(loose({-1, 3}, {1, 1})));
  }
}

TEST(ClothBulk, IsTheShareThatIsKeptAndChangesWithoutABang) {
  Lab lab;
  const ObjectId cloth = lab.add(loose({-1, 3}, {1, 1}));
  for (const double bulk : {0.0, 0.2, 0.6, 1.0, 0.1}) {
    const bool rises = bulk > cloth_of(lab, cloth).bulk;
    set_bulk(lab, cloth, bulk);
    lab.run(300, [&] { ASSERT_LT(lab.top_speed(cloth), rises ? 4 : 10) << bulk; });
    EXPECT_TRUE(lab.falls_asleep(20)) << bulk;
    EXPECT_NEAR(cover(lab, cloth), bulk, 0.05);
  }
  EXPECT_EQ(lab.torn(), 0U);
  EXPECT_THROW(set_bulk(lab, cloth, 1.01), Refusal);
  EXPECT_THROW(set_bulk(lab, cloth, -0.01), Refusal);
}

TEST(ClothBulk, GoesOnBitForBitFromASaveWhileItSwells) {
  Lab lab;
  const ObjectId cloth = lab.add(loose({-1, 2.1}, {1, 0.1}));
  lab.run(50);
  set_bulk(lab, cloth, 0.7);
  lab.run(10);
  Lab loaded(World::load(lab.save(), {}));
  lab.run(60);
  loaded.run(60);
  EXPECT_EQ(loaded.hash(), lab.hash());
}

TEST(ClothBulk, LeavesAHangingClothAsItWas) {
  Lab with;
  Lab without;
  const ObjectId cloth = with.add(Cloth{.from = {-2, 8}, .to = {2, 5}, .pin = ClothPins::edge});
  without.add(Cloth{.from = {-2, 8}, .to = {2, 5}, .pin = ClothPins::edge, .bulk = 0});
  with.run(200);
  without.run(200);
  EXPECT_EQ(with.places(cloth), without.places(cloth));
}

TEST(ClothBulk, HangsWholeFromOneCorner) {
  for (const Settings& settings : {Settings{}, Settings{.substeps = 4, .iterations = 4},
                                   Settings{.substeps = 1, .iterations = 5, .tear_ratio = 0}}) {
    for (const bool shear : {true, false}) {
      SCOPED_TRACE(::testing::Message() << settings.substeps << " substeps, shear " << shear);
      Lab lab(settings);
      const ObjectId cloth = lab.add(Cloth{.from = {-1, 7}, .to = {1, 5}, .shear = shear});
      lab.set_pinned({cloth, 0}, false);
      EXPECT_TRUE(lab.falls_asleep(40));
      EXPECT_GE(cover(lab, cloth), 0.15);
      EXPECT_EQ(lab.torn(), 0U);
    }
  }
}

TEST(ClothBulk, SurvivesBeingCrumpledByHand) {
  Lab lab;
  const ObjectId cloth = lab.add(loose({-1, 4}, {1, 2}));
  const Vec2 start = lab.at(cloth, 105);
  lab.grab(1, {cloth, 105});
  for (int tick = 0; tick < 240; ++tick) {
    lab.drag(1, {start.x + 2 * std::sin(tick * 0.05), start.y * (1 + std::cos(tick * 0.04)) / 2}, false);
    lab.step();
  }
  lab.release(1, Vec2{});
  EXPECT_TRUE(lab.falls_asleep(30));
  EXPECT_GT(cover(lab, cloth), 0.1);
  EXPECT_EQ(lab.torn(), 0U);
}

TEST(ClothBulk, OpensCellsThatWereTurnedOverWithoutTearing) {
  Lab lab;
  const ObjectId cloth = lab.add(Cloth{.from = {-1, 5}, .to = {1, 4}, .pin = ClothPins::edge, .bulk = 0});
  lab.set([](Settings& settings) { settings.gravity = -9.81; });
  lab.run(600);
  ASSERT_GT(lab.extent(cloth).max.y, 5.9);
  lab.set([](Settings& settings) { settings.gravity = 0; });
  set_bulk(lab, cloth, 0.2);
  lab.run(600, [&] { ASSERT_LT(lab.top_speed(cloth), 15); });
  EXPECT_LT(lab.centre(cloth).y, 5);
  EXPECT_EQ(lab.torn(), 0U);
}

TEST(ClothBulk, StaysFiniteWhenItIsThrownAboutInManyPassesOfFewSubsteps) {
  for (const int substeps : {1, 4}) {
    Lab lab({.substeps = substeps, .iterations = 15, .stiffness = 0.1, .tear_ratio = 0});
    const ObjectId cloth = lab.add(Cloth{.from = {-1, 3}, .to = {1, 1}, .pin = ClothPins::none});
    lab.run(60);
    Random random(1);
    BodyMotion shaken = lab.motion(cloth);
    for (Vec2f& velocity : shaken.velocities)
      velocity = physics::narrow({random.between(-150, 150), random.between(-150, 150)});
    lab.set_motion({&shaken, 1});
    lab.run(120);
    for (const Vec2 place : lab.places(cloth)) ASSERT_TRUE(lab.settings().bounds.contains(place)) << substeps;
  }
}

TEST(ClothBulk, DoesNotHoldACutTogether) {
  Lab lab;
  const ObjectId cloth = lab.add(Cloth{.from = {-1, 5}, .to = {1, 3}, .pin = ClothPins::edge});
  lab.set_intact(lab.crossing({-2, 4.5}, {2, 4.5}), false);
  const std::size_t cut = lab.torn();
  EXPECT_TRUE(lab.falls_asleep(30));
  EXPECT_EQ(lab.torn(), cut);
  EXPECT_LT(lab.at(cloth, lab.last(cloth)).y, 0.1);
  EXPECT_GT(lab.at(cloth, 14 * 4 + 7).y, 0.2);
}

TEST(ClothBulk, IsNoneInAClothThatWasStoredWithoutIt) {
  constexpr std::size_t kChunkHeader = 6;
  Bytes stored = pack(Cloth{}).substr(kChunkHeader);
  EXPECT_EQ(unpack<Cloth>(stored, Layout::bare).bulk, 0.2);
  // `bulk`, and after it an empty `static_friction`, `layers` and `angle`.
  stored.resize(stored.size() - 2 * sizeof(double) - 1 - sizeof(physics::Layers));
  stored[0] = 8;
  EXPECT_EQ(unpack<Cloth>(stored, Layout::bare).bulk, 0);
}

}  // namespace
}  // namespace weft::world
