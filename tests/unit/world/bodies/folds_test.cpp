// Ropes and cloth that meet themselves and each other.

#include "core/random.hpp"
#include "world/bodies/lab.hpp"

namespace weft::world {
namespace {

int self_crossings(const std::vector<Vec2>& line) {
  int count = 0;
  for (std::size_t i = 0; i + 1 < line.size(); ++i) {
    for (std::size_t j = i + 2; j + 1 < line.size(); ++j) {
      count += physics::overlap(physics::spanning(line[i], line[i + 1]),
                                physics::spanning(line[j], line[j + 1])) &&
               physics::crosses(line[i], line[i + 1], line[j], line[j + 1]);
    }
  }
  return count;
}

TEST(Folds, ClothAndRopesRestOnAHungCloth) {
  Random random(5);
  for (int i = 0; i < 12; ++i) {
    SCOPED_TRACE(i);
    Lab lab;
    const double half = random.between(1.5, 2.5);
    const ObjectId hung = lab.add(Cloth{.from = {-half, 3},
                                        .to = {half, 2},
                                        .pin = i % 2 == 0 ? ClothPins::corners : ClothPins::edge,
                                        .shear = i % 5 != 0,
                                        .bulk = i % 4 == 0 ? 0 : 0.2});
    const double top = random.between(5.5, 8.9);
    const std::vector<Definition> things{
        Cloth{.from = {-0.8, top}, .to = {0.9, top - 1.5}, .pin = ClothPins::none},
        Rope{{-1, top}, {0.9, top - 0.6}, {}, RopePins::none}, Rope{{0, 8.9}, {0.2, 4}, {}, RopePins::none}};
    const ObjectId dropped = lab.add(things[i % 3]);
    ASSERT_TRUE(lab.falls_asleep(60));
    const std::vector<Vec2> hem = lab.places(hung);
    const auto columns =
        static_cast<std::ptrdiff_t>(std::get<Cloth>(lab.object(hung).definition).grid_columns());
    EXPECT_GT(lab.extent(dropped).min.y,
              std::ranges::min(std::span(hem.begin(), hem.begin() + columns), {}, &Vec2::y).y);
    EXPECT_EQ(lab.torn(), 0U);
  }
}

TEST(Folds, LooseClothsPileUp) {
  Lab lab;
  std::vector<ObjectId> cloths;
  for (const double top : {2.5, 5.0, 7.5})
    cloths.push_back(lab.add(Cloth{.from = {-1, top}, .to = {1, top - 2}, .pin = ClothPins::none}));
  ASSERT_TRUE(lab.falls_asleep(30));
  for (int i = 0; i < 3; ++i) EXPECT_NEAR(lab.centre(cloths[i]).y, 0.2 + 0.42 * i, 0.1);
}

TEST(Folds, ClothsOnOtherLayersPassInFrontOfEachOther) {
  Lab lab;
  lab.add(Cloth{{-2, 4}, {2, 3}});
  const ObjectId cloth = lab.add(Cloth{.from = {-1, 6}, .to = {1, 5}, .pin = ClothPins::none, .layers = 2});
  lab.run(120);
  EXPECT_LT(lab.extent(cloth).max.y, 0.5);
}

TEST(Folds, ARopesTailRestsOnItsOwnSpan) {
  Lab lab;
  const ObjectId rope = lab.add(Rope{.path = std::vector<Vec2>{{-2, 4}, {2.05, 4}, {2.05, 4.45}, {-1, 6}}});
  lab.set_pinned({rope, 27}, true);
  ASSERT_EQ(lab.at(rope, 27), (Vec2{2.05, 4}));
  ASSERT_TRUE(lab.falls_asleep(30));
  EXPECT_NEAR(lab.at(rope, lab.last(rope)).y, 4.03, 0.03);
  EXPECT_EQ(self_crossings(lab.places(rope)), 0);
}

TEST(Folds, APouredRopeCoilsInAHeap) {
  for (const std::optional<int> points : {std::optional<int>(), {150}, {500}}) {
    SCOPED_TRACE(points.value_or(0));
    Lab lab;
    const ObjectId rope = lab.add(Rope{{0, 0.5}, {0.05, 8.5}, points, RopePins::none});
    ASSERT_TRUE(lab.falls_asleep(30));
    const Vec2 size = lab.extent(rope).size();
    EXPECT_LT(size.x, 2.5);
    EXPECT_GT(size.y, 0.2);
    // It takes up as much room as its length and thickness make.
    EXPECT_GT(size.x * size.y, 8 * 2 * Rope::kRadius);
    EXPECT_NEAR(lab.rope_length(rope), 8, 0.01);
    if (points) continue;
    EXPECT_EQ(self_crossings(lab.places(rope)), 0);
    int sharp_bends = 0;
    for (std::uint32_t i = 1; i < lab.last(rope); ++i)
      sharp_bends += dot(lab.at(rope, i) - lab.at(rope, i - 1), lab.at(rope, i + 1) - lab.at(rope, i)) < 0;
    EXPECT_LT(sharp_bends, 54 / 3);
  }
}

TEST(Folds, ARopeThatIsDrawnAcrossItselfComesToRestAndPullsStraight) {
  Lab lab;
  std::vector<Vec2> loops;
  for (int i = 0; i <= 90; ++i) loops.push_back(Vec2{0.03 * i - 1.5, 3} + exact::direction(0.2 * i) * 0.4);
  const ObjectId rope = lab.add(Rope{.pin = RopePins::none, .path = loops});
  ASSERT_GT(self_crossings(lab.places(rope)), 1);
  EXPECT_TRUE(lab.falls_asleep(60));
  lab.grab(1, {rope});
  lab.drag(1, {0, 8.9}, false);
  lab.run(600);
  EXPECT_GT(lab.extent(rope).size().y, 0.9 * lab.rope_length(rope));
  EXPECT_EQ(lab.torn(), 0U);
}

}  // namespace
}  // namespace weft::world
