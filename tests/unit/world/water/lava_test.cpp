#include "world/water/puddle.hpp"

namespace weft::world {
namespace {

// A volcano that has just begun to erupt, with a rope in its lava's way. There is no gravity, so that a water
// stays where it is put.
Lab erupting_under_a_rope() {
  Lab lab({.gravity = 0});
  const ObjectId volcano = lab.add(Volcano{.at = {0, 0}, .max_particles = 400});
  lab.add(Rope{.from = {-1, 4.5}, .to = {1, 4.5}, .pin = RopePins::both});
  while (!lab.systems().volcanoes().at(volcano).erupting()) lab.step();
  return lab;
}

TEST(LavaInWater, CoolsAtOnceSlowsAndBurnsNothing) {
  Lab dry = erupting_under_a_rope();
  Lab wet = dry;
  dry.run(60);
  ASSERT_GT(dry.torn(), 0);

  const ObjectId water = wet.add(Water{.from = {-1.5, 3.3}, .to = {1.5, 4}, .spacing = 0.1});
  const std::size_t particles = wet.water_in(water);
  std::size_t quenched = 0;
  wet.run(60, [&] {
    for (const Lava& drop : wet.systems().volcanoes().at(1).lava()) {
      EXPECT_TRUE(drop.position.y > 3.1F || drop.cooled < 0.2F);
      if (drop.position.y < 3.3F) continue;
      ++quenched;
      EXPECT_GE(drop.cooled, 0.8F);
      EXPECT_LT(length(drop.velocity), 0.31F);
    }
  });
  EXPECT_GT(quenched, 0);
  EXPECT_EQ(wet.torn(), 0);
  EXPECT_EQ(wet.water_in(water), particles);
}

}  // namespace
}  // namespace weft::world
