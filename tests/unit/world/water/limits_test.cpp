// How much water a world may have, and how its taps keep to that.

#include "core/memory_budget.hpp"
#include "support/refusals.hpp"
#include "world/water/puddle.hpp"

namespace weft::world {
namespace {

using testing::refuses;

const Tap kGushingTap{.at = {0, 2}, .rate = 1};

// The messages of the taps that stop in that time.
std::vector<std::string> stops_within(Lab& lab, int ticks) {
  std::vector<std::string> messages;
  for (; ticks > 0; --ticks) {
    for (const Event& event : lab.step()) messages.push_back(std::get<TapStopped>(event.what).message);
  }
  return messages;
}

TEST(WaterLimits, TheDefaultsAllow200000ParticlesAndNoMore) {
  Lab lab({.bounds = {{0, 0}, {160, 9}}});
  lab.add(Water{.from = {0, 0}, .to = {125, 4}});
  EXPECT_EQ(lab.live_particles(), 200'000);
  const Water drop{.from = {130, 1}, .to = {130.05, 1.05}};
  EXPECT_THAT([&] { lab.add(drop); },
              refuses(ErrorCode::over_limit, "200001 particles of water; the limit is 200000"));
}

TEST(WaterLimits, AnOceanIsRefusedBeforeAnyOfItIsMade) {
  Lab lab({.bounds = {{-1000, -1000}, {1000, 1000}}});
  const Object ocean{Water{.from = {-1000, -1000}, .to = {1000, 1000}, .spacing = 0.01}};
  EXPECT_THAT([&] { lab.spawn(ocean); }, refuses(ErrorCode::over_limit, "40000000000 particles"));
  EXPECT_THAT([&] { lab.check_fills(ocean); }, refuses(ErrorCode::over_limit, "40000000000 particles"));
}

TEST(WaterLimits, HoldForWhatIsLoadedRestoredReturnedOrRestarted) {
  Lab lab(World({.water = 300}));
  const World start = lab;
  const ObjectId first = lab.add(puddle());
  const Bytes saved = lab.save();
  const std::vector<WaterPortion> portions = lab.water_within({{0, 0}, 20});
  std::vector<ObjectImage> images = lab.images(first);
  images.front().id = 9;
  lab.erase_water({{0, 0}, 20});
  lab.add(puddle());

  const std::uint64_t hash = lab.hash();
  const auto is_refused = refuses(ErrorCode::over_limit, "particles of water");
  EXPECT_THAT([&] { World::load(saved, {.water = 199}, Source::visitor); }, is_refused);
  EXPECT_THAT([&] { lab.restore(images); }, is_refused);
  EXPECT_THAT([&] { lab.add_water(portions); }, is_refused);
  EXPECT_THAT([&] { lab.restarted_from(start); }, is_refused);
  EXPECT_EQ(lab.hash(), hash);
}

TEST(WaterLimits, ParticlesCostWorkAndSoDoTheFieldsAndSubstepsThatGoWithThem) {
  const auto is_refused = refuses(ErrorCode::over_limit, "units of work");
  Lab lab(World({.work = 200 * limits::kWaterParticleWork}));
  lab.add(puddle());
  EXPECT_THAT([&] { lab.add(ForceField{.ax = "1", .ay = "0"}); }, is_refused);

  Lab coarse(World({.work = limits::kLeastSubstepsInWater - 1}));
  coarse.configure({.substeps = 1});
  coarse.add(Ball{.at = {0, 1}});
  EXPECT_THAT([&] { coarse.add(Water{}); }, is_refused);
}

TEST(WaterLimits, ParticlesAreChargedToTheMemoryBudgetFirst) {
  Lab lab;
  const std::size_t empty = lab.memory_bytes();
  const Water lake{.from = {-8, 0}, .to = {4.5, 4}};
  const ObjectId id = lab.add(lake);
  EXPECT_GT(lab.memory_bytes(), empty + 20'000 * physics::footprint::kWaterParticle);
  const Bytes saved = lab.save();
  const std::vector<ObjectImage> images = lab.images(id);
  lab.remove(id);

  const auto budget = std::make_shared<MemoryBudget>(2U << 20U);
  const std::vector<std::function<void()>> growths{[&] { lab.add(lake); }, [&] { lab.restore(images); },
                                                   [&] { World::load(saved); }};
  for (const auto& grow : growths) {
    const MemoryScope scope(budget);
    EXPECT_THAT(grow, refuses(ErrorCode::over_limit, "memory"));
    EXPECT_EQ(lab.memory_bytes(), empty);
  }
}

TEST(Taps, MakeAWaterOnceTheyAreOpenIfThereIsNone) {
  Lab lab;
  const ObjectId tap = lab.add(Tap{.at = {0, 2}, .rate = 0});
  lab.run(2);
  EXPECT_EQ(lab.objects().size(), 1);

  lab.change(tap, {kGushingTap});
  const std::uint64_t revision = lab.revision();
  lab.run(10);
  ASSERT_EQ(lab.objects().size(), 2);
  EXPECT_EQ(lab.object(tap + 1), water_for_taps());
  EXPECT_GT(lab.revision(), revision);
  EXPECT_GT(lab.water_in(tap + 1), 0);
}

TEST(Taps, AddToTheWaterThatTheyNameOrElseToTheFirst) {
  Lab lab;
  const ObjectId first = lab.add(Water{});
  const ObjectId named = lab.add(Water{.density = 5});
  lab.add(Tap{.at = {0, 2}, .rate = 1, .water = named});
  lab.run(10);
  EXPECT_EQ(lab.water_in(first), 0);
  EXPECT_GT(lab.water_in(named), 0);
  lab.remove(named);
  lab.run(10);
  EXPECT_GT(lab.water_in(first), 0);
}

TEST(Taps, PourNoMoreInASecondThanIsReservedForThem) {
  for (const Vec2 velocity : {Vec2{}, Vec2{0, -0.1}, Vec2{0, -2}, Vec2{20, 0}}) {
    Lab lab;
    lab.add(Tap{.at = {0, 6}, .velocity = velocity, .rate = 1});
    const std::size_t most = lab.most_poured_in_second();
    lab.run(kTicksPerSecond);
    EXPECT_LE(all_water(lab), most) << velocity.x << ", " << velocity.y;
  }
}

TEST(Taps, StopAtTheLimitSaySoOnceAndGoOnWhenThereIsRoom) {
  Lab lab(World({.water = 50}));
  const ObjectId tap = lab.add(kGushingTap);
  EXPECT_THAT(stops_within(lab, 30),
              ::testing::ElementsAre("tap 1 has stopped at 50 particles of water: the limit is 50"));
  EXPECT_EQ(all_water(lab), 50);
  EXPECT_EQ(Tap::State(lab.live(tap)).status, "at_limit");

  lab.erase_water({{0, 0}, 20});
  lab.run(4);
  EXPECT_EQ(Tap::State(lab.live(tap)).status, "running");
  EXPECT_GT(all_water(lab), 0);
}

TEST(Taps, ThatMakeUpForWhatIsTakenTellOfTheLimitOnce) {
  Lab lab(World({.water = 200}));
  lab.add(kGushingTap);
  std::size_t stops = stops_within(lab, 40).size();
  for (int i = 0; i < 10; ++i) {
    lab.erase_water({particles_in(lab, 2).front().position, 0.1});
    stops += stops_within(lab, 5).size();
  }
  EXPECT_EQ(stops, 1);
  EXPECT_EQ(all_water(lab), 200);
}

TEST(Taps, StopAtTheLimitOfWorkWithAWorldThatStillLoads) {
  const limits::WorldLimits small{.work = 40 * limits::kWaterParticleWork};
  Lab lab{World(small)};
  lab.add(kGushingTap);
  EXPECT_THAT(stops_within(lab, 30), ::testing::ElementsAre(::testing::HasSubstr("work")));
  EXPECT_EQ(all_water(lab), 40);
  EXPECT_EQ(World::load(lab.save(), small).hash(), lab.hash());
}

TEST(Taps, StopAtACeilingAsAtALimitOfThatSize) {
  Lab limited(World({.water = 50}));
  Lab roomy;
  roomy.set_tap_ceiling(50);
  limited.add(kGushingTap);
  roomy.add(kGushingTap);
  limited.run(30);
  EXPECT_THAT(stops_within(roomy, 30), ::testing::ElementsAre(::testing::HasSubstr("server has no room")));
  EXPECT_EQ(roomy.hash(), limited.hash());
}

TEST(Taps, MakeNoWaterPastTheLimitOfObjects) {
  Lab lab(World({.objects = 1}));
  lab.add(kGushingTap);
  EXPECT_THAT(stops_within(lab, 10), ::testing::ElementsAre(::testing::HasSubstr("objects")));
  EXPECT_EQ(lab.objects().size(), 1);
}

}  // namespace
}  // namespace weft::world
