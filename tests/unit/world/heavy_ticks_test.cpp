#include "core/interruption.hpp"
#include "core/memory_budget.hpp"
#include "physics/tick_meter.hpp"
#include "support/heavy_worlds.hpp"
#include "support/refusals.hpp"

namespace weft::world {
namespace {

using namespace weft::testing;

// A meter with only this much work left, before the solver adds its shares for the world's size.
physics::TickMeter meter_with(std::uint64_t work, physics::Load spent_on = physics::Load::contacts) {
  physics::TickMeter meter;
  meter.spend(spent_on, limits::kTickWork - work);
  return meter;
}

std::string refusal_of_step(World world) {
  try {
    world.step();
  } catch (const Refusal& refusal) {
    EXPECT_EQ(refusal.code(), ErrorCode::over_limit);
    return refusal.what();
  }
  return "";
}

TEST(HeavyTicks, ARefusalNamesTheCauseAndTheObjects) {
  using ::testing::ContainsRegex;
  EXPECT_THAT(refusal_of_step(close_ropes(2, 7000)),
              ContainsRegex("memory: too many points overlap .such as objects 1 and 2.*Move"));
  EXPECT_THAT(refusal_of_step(balls_on_boxes(1300, 1300)),
              ContainsRegex("such as object [0-9]+. are in or against too many shapes"));
  EXPECT_THAT(refusal_of_step(balls_in_balls(20'000)), ContainsRegex("too many points overlap"));
}

TEST(HeavyTicks, ARopeThatMeetsItselfCostsAsItsLengthDoesOrIsRefused) {
  EXPECT_THAT(refusal_of_step(folded_rope(10'000)),
              ::testing::HasSubstr("too many points overlap (such as object 1)"));
  World world = poured_rope(1500);
  for (int tick = 0; tick < 60; ++tick) {
    world.step();
    ASSERT_LT(world.engine().contact_bytes(), 1500U * 2000);
  }
}

TEST(HeavyTicks, WorkIsBoundedAsMemoryIs) {
  const auto step_with_little = [](const World& world, physics::Load load) {
    return [&world, load] {
      physics::TickMeter meter = meter_with(1'000'000, load);
      physics::Engine(world.engine()).step(0, {}, meter);
    };
  };
  const World pile = ball_pile(600);
  const World zipped = zipped_ropes(700);
  const World buried = cloth_in_boxes(20, 300);
  EXPECT_NO_THROW(step_with_little(pile, physics::Load::contacts)());
  EXPECT_THAT(step_with_little(zipped, physics::Load::contacts),
              refuses(ErrorCode::over_limit, "too long: too many points overlap (such as objects 1 and 2)"));
  EXPECT_THAT(step_with_little(buried, physics::Load::solids),
              refuses(ErrorCode::over_limit, "too long: things (such as object 301)"));
}

TEST(HeavyTicks, BurningIsBounded) {
  World world = world_with_each(1, [](int /*i*/) { return Volcano{{0, 0}, 3, 3000}; });
  for (int tick = 0; tick < 420; ++tick) world.step();
  world.spawn({Cloth{{-1, 5}, {1, 3}, 40, 40}});
  physics::Engine engine = world.engine();
  physics::TickMeter meter = meter_with(10'000, physics::Load::lava);
  std::vector<Event> events;
  EXPECT_THAT([&] { Systems(world.systems()).burn(world.objects(), engine, events, meter); },
              refuses(ErrorCode::over_limit, "too much lava is near too many links (such as object 2)"));
}

// Else a room's journal could hold a tick that its recovery refuses.
TEST(HeavyTicks, WhatIsCountedDoesNotDependOnEarlierTicks) {
  World world = world_with_each(
      3,
      [](int i) {
        return SoftBody{.at = {1.0 * i, 0.7}};
      },
      ball_pile(50));
  physics::Engine warm = world.engine();
  const auto work_left = [](physics::Engine& engine) {
    physics::TickMeter meter;
    engine.step(0, {}, meter);
    return meter.work_left();
  };
  for (int tick = 0; tick < 60; ++tick) {
    physics::Engine cold = warm;
    ASSERT_EQ(work_left(warm), work_left(cold)) << tick;
  }
}

TEST(HeavyTicks, ABodyInsideManyShapesIsFreed) {
  World world = cloth_in_boxes(60, 500);
  world.step();
  const ObjectId cloth = world.next_id() - 1;
  for (const Vec2 place : world.engine().places(cloth))
    EXPECT_FALSE((Rect{{-2.4, 0.1}, {2.4, 4.9}}).contains(place));
}

TEST(HeavyTicks, EveryPointOfALargeClothMayTouchShapes) {
  EXPECT_EQ(refusal_of_step(cloth_in_boxes(316, 20)), "");
}

TEST(HeavyTicks, FindingTheSleepersWithinReachIsLinear) {
  constexpr int kSleepers = 2000;
  World world = world_with_each(
      kSleepers,
      [](int i) {
        return Ball{grid_cell(i, 50, 0.03), 0.01};
      },
      empty_world({.gravity = 0, .substeps = 1, .bounds = {{-8, 0}, {100, 9}}}));
  const ObjectId far = world.spawn({Ball{{90, 5}}});
  while (!world.engine().asleep(far)) world.step();
  world.spawn({Ball{{-6, 4}, 0.01, {200, 0}}});
  // For the whole tick. Each sleeper finding every other would alone take over 6,000 for each.
  physics::TickMeter meter = meter_with(1500 * kSleepers);
  EXPECT_NO_THROW(physics::Engine(world.engine()).step(0, {}, meter));
}

TEST(HeavyTicks, ContactsAreReservedAsTheyGrow) {
  World world = close_ropes(2, 2500);
  const World before = world;
  {
    const MemoryScope scope(std::make_shared<MemoryBudget>(3U << 20U));
    EXPECT_THAT([&] { world.step(); }, refuses(ErrorCode::over_limit, "--memory-mb"));
  }
  world = before;
  world.remove(2);
  const MemoryScope scope(std::make_shared<MemoryBudget>(0));
  EXPECT_NO_THROW(world.step());
}

TEST(HeavyTicks, ALargeTickCanBeInterruptedAnywhere) {
  const auto field = [](int /*i*/) { return ForceField{"sin(x) * cos(y) * exp(-t)", "0"}; };
  const auto particle = [](int /*i*/) { return Particle{.fx = "sin(x) + sin(y) + sin(z) + sin(t)"}; };
  const auto rope = [](int /*i*/) { return Rope{{-7, 5}, {7, 5}, 300}; };
  const auto cloth = [](int /*i*/) { return Cloth{{-3, 8}, {3, 2}, 50, 50}; };
  for (const World& start : {world_with_each(1, field, world_with_each(1, cloth)),
                             world_with_each(1500, particle), world_with_each(1, rope), ball_pile(1000)}) {
    World twin = start;
    int points = 0;
    {
      const InterruptionScope counting([&] { return ++points < 0; });
      twin.step();
    }
    ASSERT_GE(points, 2);
    World world = start;
    for (const int stop_at : {1, points / 2, points}) {
      int passed = 0;
      const InterruptionScope stopping([&] { return ++passed == stop_at; });
      EXPECT_THROW(world.step(), Interrupted);
      world = start;
    }
    world.step();
    EXPECT_EQ(world.hash(), twin.hash());
  }
}

}  // namespace
}  // namespace weft::world
