#include "physics/state/model.hpp"
#include "world/bodies/random_commands.hpp"
#include "world/bodies/seeds.hpp"
#include "world/water/puddle.hpp"

namespace weft::world {
namespace {

// Small, so that the water meets much and the test is quick.
Lab small_wet_world() {
  Lab lab(World({.water = 600}));
  lab.configure({.bounds = {{-3, 1}, {3, 5}}});
  lab.add(Water{.from = {-3, 1}, .to = {1, 2}, .spacing = 0.15});
  return lab;
}

void meddle_with_either(Lab& lab, RandomCommands& commands) {
  if (commands.below(3) == 0) return commands.apply_one_to_water(lab);
  commands.apply_one(lab);
}

template <class Kind>
bool has_kind(const Lab& lab) {
  return std::ranges::any_of(
      lab.objects(), [](const auto& entry) { return std::holds_alternative<Kind>(entry.second.definition); });
}

void check_water(const Lab& lab) {
  const std::vector<physics::ShapeDef> shapes = still_shapes_in(lab);
  for (const ObjectId id : physics::waters_of(lab.engine())) {
    for (const physics::WaterParticle& particle : physics::particles_of(lab.engine(), id)) {
      ASSERT_TRUE(physics::is_possible_particle(particle)) << "water " << id;
      ASSERT_TRUE(lab.settings().bounds.contains(particle.position)) << "water " << id;
      for (const physics::ShapeDef& shape : shapes) {
        ASSERT_GE(separation(shape, particle.position, 0).gap, 0)
            << "water " << id << " at " << particle.position.x << ", " << particle.position.y;
      }
    }
  }
}

TEST(RandomWorlds, KeepTheirWaterFiniteInBoundsOutsideSolidsAndWhole) {
  for_each_seed(2, [](std::uint64_t seed) {
    Lab lab = small_wet_world();
    RandomCommands commands(seed);
    for (int tick = 0; tick < 400; ++tick) {
      SCOPED_TRACE(::testing::Message() << "tick " << tick);
      if (commands.below(4) == 0) meddle_with_either(lab, commands);
      const std::size_t before = all_water(lab);
      lab.step();
      ASSERT_LE(all_water(lab), has_kind<Tap>(lab) ? lab.limits().water : before);
      ASSERT_GE(all_water(lab), has_kind<Drain>(lab) ? 0 : before);
      ASSERT_TRUE(std::isfinite(lab.total_energy()));
      ASSERT_NO_FATAL_FAILURE(check_water(lab));
    }
  });
}

TEST(RandomWorlds, WithWaterGoOnBitForBitFromASaveOrACopy) {
  for_each_seed(1, [](std::uint64_t seed) {
    expect_twins_to_agree(small_wet_world(), seed, [](Lab& world, RandomCommands& source) {
      meddle_with_either(world, source);
      world.run(static_cast<int>(source.below(8)));
    });
  });
}

}  // namespace
}  // namespace weft::world
