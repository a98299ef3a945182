// A world comes to the same bits at any count of threads, and whichever way its tick is solved.

#include <gtest/gtest.h>

#include <functional>

#include "core/random.hpp"
#include "support/heavy_worlds.hpp"
#include "support/scoped_threads.hpp"

namespace weft::world {
namespace {

using BeforeTick = std::function<void(World&)>;

std::uint64_t hash_after(World world, Tick ticks, const BeforeTick& before_tick) {
  while (world.tick() < ticks) {
    if (before_tick) before_tick(world);
    world.step();
  }
  return world.hash();
}

void expect_alike_at_any_count(const std::function<World()>& make, Tick ticks,
                               const BeforeTick& before_tick = {}) {
  const std::uint64_t alone = hash_after(make(), ticks, before_tick);
  for (const std::size_t threads : {2, 3, 8}) {
    const testing::ScopedThreads limits(threads);
    EXPECT_EQ(hash_after(make(), ticks, before_tick), alone) << threads << " threads";
  }
}

World with_objects(const Settings& settings, const std::vector<Definition>& objects) {
  World world = testing::empty_world(settings);
  for (const Definition& object : objects) world.spawn({object});
  return world;
}

// Boxes, discs and balls that nearly touch, with their ids in no order of place.
World with_crowd(int count, World world) {
  Random random(1);
  const auto make = [&](int i) -> Definition {
    const Vec2 at = testing::grid_cell(i * 7 % count, 120, 0.1) + Vec2{random.between(0, 0.004), 0};
    if (i % 3 == 0) return Ball{at, 0.049};
    return RigidBody{.at = at,
                     .shape = i % 3 == 1 ? BodyShape::box : BodyShape::disc,
                     .size = {0.098, 0.098},
                     .radius = 0.049};
  };
  return testing::world_with_each(count, make, std::move(world));
}

void watch_all(World& world) {
  world.watch_forces(1);
  world.watch_contacts();
}

TEST(Threads, StepAHangingClothAlike) {
  expect_alike_at_any_count(
      [] {
        return with_objects({.gust = 8, .substeps = 10}, {Cloth{{-5, 8}, {5, 3}, 151, 161, ClothPins::edge}});
      },
      6);
}

TEST(Threads, StepAClothThatLandsAndTearsAlike) {
  const auto make = [] {
    return with_objects({.gravity = 60, .substeps = 8, .tear_ratio = 1.1},
                        {Cloth{{-4, 4}, {4, 0.02}, 200, 130, ClothPins::edge},
                         Ball{.at = {0, 4.2}, .velocity = {0, -60}, .mass = 50}});
  };
  expect_alike_at_any_count(make, 12);
  World world = make();
  while (world.tick() < 12) world.step();
  EXPECT_FALSE(std::ranges::all_of(world.engine().links(1), &physics::LinkState::intact));
}

TEST(Threads, StepSeveralClothsAlikeWhileOneIsPulled) {
  const auto cloth = [](int i) {
    return Cloth{{-7.0 + 3.5 * i, 8}, {-4.0 + 3.5 * i, 5}, 45, 45, ClothPins::edge};
  };
  expect_alike_at_any_count([&] { return testing::world_with_each(4, cloth); }, 6,
                            [](World& world) {
                              if (world.tick() == 2) world.grab(1, {2, 45 * 45 - 20});
                              if (world.tick() >= 2) world.drag(1, {-2, 2}, false);
                            });
}

TEST(Threads, StepACrowdAlike) {
  expect_alike_at_any_count([] { return with_crowd(3600, World()); }, 10);
}

TEST(Threads, StepADamBreakAlike) {
  expect_alike_at_any_count([] { return with_objects({}, {Water{{-8, 0}, {-1, 2.5}}}); }, 8);
}

TEST(Threads, StepEverythingTogetherAlikeWhileItIsMeasured) {
  const auto make = [] {
    World world = with_crowd(
        2400, with_objects({.substeps = 8, .air_density = 0.1},
                           {Cloth{{-7, 5}, {-2, 2.05}, 90, 70, ClothPins::none}, Rope{{-1, 2.1}, {2, 2.1}},
                            SoftBody{.at = {3, 2.5}}, Water{{4.1, 0}, {8, 2}}, RigidBody{.at = {6, 2.2}},
                            Box{.at = {0, 2.4}, .size = {1, 0.1}, .angular_velocity = 200}}));
    for (ObjectId id = 10; id < 600; id += 3) {
      const Vec2 at = world.engine().position({id});
      world.spawn({Joint{.a = {{id}}, .b = ObjectOrPoint{{id + 1}}, .at = at}});
    }
    return world;
  };
  expect_alike_at_any_count(make, 5, watch_all);
}

// A tick that is measured is always solved in full.
void expect_alike_when_solved_in_full(const Settings& settings, const std::vector<Definition>& cloths,
                                      Tick ticks) {
  EXPECT_EQ(hash_after(with_objects(settings, cloths), ticks, {}),
            hash_after(with_objects(settings, cloths), ticks, watch_all));
}

TEST(FreeCloth, MovesAsInAFullTickAtAnySize) {
  for (const auto& [columns, rows] : {std::pair{2, 2}, {2, 900}, {700, 3}, {33, 70}, {301, 61}}) {
    for (const bool shear : {false, true})
      expect_alike_when_solved_in_full({.gust = 9, .substeps = 9, .tear_ratio = 0},
                                       {Cloth{{-3, 8}, {3, 5}, columns, rows, ClothPins::corners, shear}}, 8);
  }
}

TEST(FreeCloth, MovesAsInAFullTickWhileItBunchesAndTears) {
  expect_alike_when_solved_in_full({.substeps = 11, .iterations = 2}, {Cloth{{-3, 8}, {3, 5}, 30, 20, 100}},
                                   90);
  expect_alike_when_solved_in_full({.substeps = 3, .tear_ratio = 1.1}, {Cloth{{-3, 8}, {3, 5}, 40, 30}}, 90);
}

TEST(FreeCloth, MovesAsInAFullTickWhenItMeetsSomething) {
  const Cloth falling{{-1, 7}, {1, 6}, 12, 8, ClothPins::none};
  expect_alike_when_solved_in_full({}, {falling}, 90);
  expect_alike_when_solved_in_full({}, {falling, Circle{{0.3, 3}, 0.2}}, 70);
  expect_alike_when_solved_in_full({}, {falling, Cloth{{-2, 4}, {2, 3}, 12, 8, ClothPins::edge}}, 60);
}

}  // namespace
}  // namespace weft::world
