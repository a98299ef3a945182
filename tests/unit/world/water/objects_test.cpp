// Waters as objects of a world: how they are made, edited, saved and brought back.

#include "support/refusals.hpp"
#include "world/water/puddle.hpp"

namespace weft::world {
namespace {

using testing::refuses;

TEST(WaterObjects, FillTheirAreaFromEitherCornerWithinTheBounds) {
  Lab lab;
  const ObjectId plain = lab.add(puddle());
  EXPECT_EQ(lab.water_in(plain), 200);

  Lab swapped;
  swapped.add(Water{.from = {-6, 0}, .to = {-8, 1}, .spacing = 0.1});
  EXPECT_EQ(particles_in(swapped, plain), particles_in(lab, plain));

  Lab overhanging;
  overhanging.add(Water{.from = {-1000, -1000}, .to = {-6, 1}, .spacing = 0.1});
  EXPECT_EQ(particles_in(overhanging, plain), particles_in(lab, plain));

  EXPECT_EQ(lab.water_in(lab.add(Water{.from = {1, 1}, .to = {1, 1}})), 0);
  const Water outside{.from = {9, 0}, .to = {10, 1}};
  EXPECT_THAT([&] { lab.add(outside); }, refuses(ErrorCode::invalid_params, "inside the bounds"));
}

TEST(WaterObjects, ThatDifferTooMuchAreRefusedByEveryWayIn) {
  Lab lab;
  const ObjectId fine = lab.add(Water{.spacing = 0.01});
  const std::vector<ObjectImage> images = lab.images(fine);
  // A water is not compared with what it was.
  lab.change(fine, {Water{.spacing = 0.01, .density = 1000}});
  lab.remove(fine);

  lab.add(Water{});
  const ObjectId other = lab.add(Water{.spacing = 0.2, .density = 200});
  const std::uint64_t hash = lab.hash();
  EXPECT_THAT([&] { lab.add(Water{.spacing = 0.21}); }, refuses(ErrorCode::over_limit, "spacing is 0.21"));
  EXPECT_THAT([&] { lab.add(Water{.density = 9}); }, refuses(ErrorCode::over_limit, "20 times"));
  const Water heavier{.spacing = 0.2, .density = 201};
  EXPECT_THAT([&] { lab.change(other, {heavier}); }, refuses(ErrorCode::over_limit, "density is 201"));
  EXPECT_THAT([&] { lab.restore(images); }, refuses(ErrorCode::over_limit, "4 times"));
  EXPECT_EQ(lab.hash(), hash);
}

TEST(WaterObjects, AreNotFilledAgainByALoadOrARestore) {
  Lab lab;
  const ObjectId id = lab.add(puddle());
  lab.erase_water({{-7, 0.5}, 0.3});
  const std::vector<physics::WaterParticle> particles = particles_in(lab, id);
  ASSERT_LT(particles.size(), 200);
  EXPECT_EQ(particles_in(World::load(lab.save()), id), particles);

  const std::vector<ObjectImage> images = lab.images(id);
  lab.remove(id);
  EXPECT_EQ(all_water(lab), 0);
  lab.restore(images);
  EXPECT_EQ(particles_in(lab, id), particles);
}

TEST(WaterObjects, GoOnBitForBitFromASaveWithAHandInThem) {
  Lab lab;
  lab.add(puddle());
  lab.add(Tap{.at = {-7, 2}});
  lab.add(Drain{.at = {-5, 0}});
  lab.run(10);
  const std::uint64_t unstirred = lab.hash();
  lab.stir(1, {-7, 0.3});
  lab.drag(1, {-6.8, 0.3}, false);
  lab.set_tap_ceiling(all_water(lab) + 2);
  EXPECT_EQ(lab.hash(), unstirred);

  Lab loaded(World::load(lab.save()));
  EXPECT_TRUE(loaded.has_grab(1));
  EXPECT_EQ(loaded.tap_ceiling(), lab.tap_ceiling());
  lab.run(20);
  loaded.run(20);
  EXPECT_EQ(loaded.hash(), lab.hash());
}

TEST(WaterObjects, AreSavedExactlyBetweenAShrinkingOfTheBoundsAndTheNextTick) {
  Lab lab;
  lab.add(puddle());
  lab.set([](Settings& settings) { settings.bounds.min.x = -7; });
  Lab loaded(World::load(lab.save()));
  EXPECT_EQ(loaded.hash(), lab.hash());
  lab.run(2);
  loaded.run(2);
  EXPECT_EQ(loaded.hash(), lab.hash());
}

TEST(WaterObjects, LeaveNothingInTheSaveOnceTheyAreGone) {
  Lab wet;
  Lab dry;
  for (const Definition& each : std::vector<Definition>{puddle(), Tap{.at = {0, 2}}, Drain{}}) {
    wet.add(each);
    dry.add(Label{});
  }
  for (Lab* lab : {&wet, &dry}) {
    lab->run(3);
    for (ObjectId id = 1; id <= 3; ++id) lab->remove(id);
  }
  EXPECT_EQ(wet.save(), dry.save());
  EXPECT_EQ(wet.memory_bytes(), dry.memory_bytes());
}

TEST(WaterObjects, StartAfreshInARestartRoundWhatCameAfterThem) {
  Lab lab;
  const ObjectId old = lab.add(puddle());
  const World start = lab;
  const ObjectId added = lab.add(Water{.from = {0, 0}, .to = {2, 1}, .spacing = 0.1});
  lab.add(Box{.at = {1, 0.25}, .size = {1, 0.5}});
  lab.run(10);
  lab.erase_water({{0, 0}, 20});

  const World restarted = lab.restarted_from(start);
  EXPECT_EQ(particles_in(restarted, old), particles_in(start, old));
  EXPECT_NEAR(restarted.water_in(added), 150, 10);
}

TEST(WaterObjects, CountInEnergyAndMomentum) {
  Lab lab;
  const ObjectId id = lab.add(Water{.spacing = 0.1});
  EXPECT_FALSE(lab.World::centre(id));
  // Each weighs 0.1 kg.
  const std::array<WaterPortion, 1> pair{{{id, {{{1, 2}, {3, 1}}, {{3, 2}, {3, -1}}}}}};
  lab.add_water(pair);
  for (const std::optional<ObjectId> which : {std::optional<ObjectId>(), std::optional(id)}) {
    EXPECT_NEAR(lab.energy(which).kinetic, 1, 1e-9);
    EXPECT_NEAR(lab.energy(which).potential, 0.2 * 9.81 * 2, 1e-6);
    EXPECT_NEAR(lab.momentum(which).linear.x, 0.6, 1e-9);
    EXPECT_NEAR(lab.momentum(which).angular, -1.4, 1e-9);
  }
  const physics::Centre centre = lab.World::centre(id).value();
  EXPECT_EQ(centre.at, (Vec2{2, 2}));
  EXPECT_EQ(centre.velocity, (Vec2{3, 0}));
  EXPECT_NEAR(exact::radians(centre.angular_velocity), -1, 1e-9);
}

TEST(WaterObjects, RefuseParticlesThatCouldNotBeStored) {
  Lab lab;
  const ObjectId id = lab.add(puddle());
  const std::array<WaterPortion, 2> far{{{id, {{{0, 1}}}}, {id, {{{1e9, 1}}}}}};
  const std::array<WaterPortion, 1> homeless{{{id + 1, {{{0, 1}}}}}};
  EXPECT_THAT([&] { lab.add_water(far); }, refuses(ErrorCode::invalid_params, "out of range"));
  EXPECT_THAT([&] { lab.add_water(homeless); }, refuses(ErrorCode::not_found));
  EXPECT_EQ(all_water(lab), 200);
}

}  // namespace
}  // namespace weft::world
