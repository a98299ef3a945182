#include <hwy/targets.h>

#include <cmath>
#include <thread>

#include "core/limits/particles.hpp"
#include "world/particles/fixture.hpp"

namespace weft::world {
namespace {

class SystemsTest : public ParticleWorld {
 protected:
  // In mid-eruption.
  void run_one_of_each() {
    spawn(Emitter{.at = {-5, 5}, .rate = 1001, .rotate = 100, .force = -3, .spinning = 2, .friction = 0.01});
    spawn(Volcano{.at = {2, 0}});
    spawn(Particle{
        .p0_fis = {0, 3, 0}, .a0_fis = {0, 9.81, 0}, .fx = "random() - x", .events = {{.conditions = {{}}}}});
    spawn(ForceField{.ax = "random() - 0.5", .ay = "sqrt(1 - t)"});
    spawn(Rope{.from = {0, 5}, .to = {3, 5}, .pin = RopePins::both});
    run(400);
  }

  void expect_refusal(Definition definition, ErrorCode code, const std::string& part) {
    const std::uint64_t before = world.hash();
    EXPECT_THAT([&] { spawn(definition); }, testing::refuses(code, part));
    EXPECT_EQ(world.hash(), before);
  }

  Vec2 velocity_of(ObjectId id) const { return world.engine().velocity({id, 0}); }
};

std::uint64_t hash_after(World twin, int ticks) {
  for (; ticks > 0; --ticks) twin.step();
  return twin.hash();
}

TEST_F(SystemsTest, ACopyOnAnotherThreadAndALoadedSaveRunOnAlike) {
  run_one_of_each();
  std::uint64_t threaded = 0;
  std::thread other([&threaded, twin = world] { threaded = hash_after(twin, 200); });
  const std::uint64_t loaded = hash_after(World::load(world.save()), 200);
  run(200);
  other.join();
  EXPECT_EQ(threaded, world.hash());
  EXPECT_EQ(loaded, world.hash());
}

TEST_F(SystemsTest, EveryVectorWidthGivesTheSameHash) {
  spawn(Emitter{.rate = 1001, .rotate = 100, .force = -3, .spinning = 2, .friction = 0.01});
  const std::uint64_t expected = hash_after(world, 200);
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    EXPECT_EQ(hash_after(world, 200), expected) << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST_F(SystemsTest, ARemovedSystemComesBackAsItWas) {
  run_one_of_each();
  for (ObjectId id = 1; id <= 4; ++id) {
    const std::vector<ObjectImage> images = world.images(id);
    world.remove(id);
    world.restore(images);
    EXPECT_EQ(checksum(world.images(id)[0].state), checksum(images[0].state));
  }
}

TEST_F(SystemsTest, ANewSeedIsFeltByWhatIsAlreadyThere) {
  run_one_of_each();
  World unchanged = world;
  set(&Settings::seed, 2U);
  run(1);
  unchanged.step();
  for (const ObjectId id : {1, 2, 3, 5})
    EXPECT_NE(checksum(world.images(id)[0].state), checksum(unchanged.images(id)[0].state)) << id;
}

TEST_F(SystemsTest, DamagedStateIsRefusedOrHarmless) {
  run_one_of_each();
  for (ObjectId id = 1; id <= 4; ++id) {
    const ObjectImage image = world.images(id)[0];
    for (std::size_t at = 0; at < std::min<std::size_t>(image.state.size(), 120); ++at) {
      ObjectImage damaged = image;
      damaged.state[at] = static_cast<char>(damaged.state[at] ^ 0x7f);
      World target;
      try {
        target.restore({&damaged, 1});
      } catch (const Refusal&) {
        continue;
      }
      target.step();
      EXPECT_TRUE(std::isfinite(target.energy().kinetic));
    }
  }
}

TEST_F(SystemsTest, AFieldAcceleratesWhatIsInItsArea) {
  set(&Settings::gravity_enabled, false);
  set(&Settings::damping, 1);
  const ObjectId inside = spawn(Ball{.at = {-4, 4}});
  const ObjectId outside = spawn(Ball{.at = {4, 4}});
  spawn(ForceField{.ax = "2", .ay = "x < 0 ? -t : 100", .bounds = Rect{{-8, 0}, {0, 9}}});
  run(60);
  EXPECT_NEAR(velocity_of(inside).x, 2, 0.01);
  EXPECT_NEAR(velocity_of(inside).y, -0.5, 0.01);
  EXPECT_EQ(velocity_of(outside), Vec2{});
}

TEST_F(SystemsTest, AFieldWakesWhatSleepsAndLetsGoWhenRemoved) {
  const ObjectId ball = spawn(Ball{.at = {0, 0.5}});
  run(300);
  const ObjectId field = spawn(ForceField{.ay = "20"});
  run(400);
  EXPECT_GT(world.engine().position({ball, 0}).y, 8);
  world.remove(field);
  run(60);
  EXPECT_LT(world.engine().position({ball, 0}).y, 6);
}

TEST_F(SystemsTest, AFieldThatIsNotFiniteOrHugeSaysSoOnceAndBreaksNothing) {
  const ObjectId ball = spawn(Ball{.at = {0, 4}});
  spawn(ForceField{.ax = "1/0", .ay = "1e300"});
  run(60);
  EXPECT_EQ(seen<FormulaFailed>().size(), 1);
  EXPECT_TRUE(world.settings().bounds.contains(world.engine().position({ball, 0})));
}

TEST_F(SystemsTest, AWrongDefinitionIsRefusedByName) {
  constexpr ErrorCode kInvalid = ErrorCode::invalid_params;
  expect_refusal(Emitter{.lifetime = 0}, kInvalid, "lifetime");
  expect_refusal(Emitter{.friction = 1.01}, kInvalid, "friction");
  expect_refusal(Volcano{.power = 3.01}, kInvalid, "power");
  expect_refusal(Volcano{.max_particles = 20'001}, kInvalid, "max_particles");
  expect_refusal(Particle{.mass = 0}, kInvalid, "mass");
  expect_refusal(Particle{.v0_fis = {0, 0, 2e12}}, kInvalid, "v0_fis");
  expect_refusal(Particle{.forces = {{}, {"", {"", "x=3", ""}}}}, kInvalid,
                 "forces[1].vec[1] has a mistake at position 2");
  expect_refusal(Particle{.events = {{.actions = {{Action::Type::change_color}}}}}, kInvalid, "payload");
  expect_refusal(ForceField{.ay = "1,5"}, kInvalid, "ay has a mistake at position 2");
  expect_refusal(ForceField{.bounds = Rect{{1, 0}, {1, 1}}}, kInvalid, "bounds");
}

TEST_F(SystemsTest, AParticlesListsHaveLimits) {
  const Trigger full{.name = std::string(limits::kMaxLabelBytes, 'n'),
                     .conditions = std::vector<Condition>(Trigger::kMaxConditions),
                     .actions = std::vector<Action>(Trigger::kMaxActions)};
  const Particle largest{.forces = std::vector<ParticleForce>(Particle::kMaxForces),
                         .events = std::vector(Particle::kMaxEvents, full)};
  spawn(largest);
  const auto expect_one_too_many = [&](const char* field, auto grow) {
    Particle larger = largest;
    grow(larger);
    expect_refusal(larger, ErrorCode::invalid_params, field);
  };
  expect_one_too_many("forces", [](Particle& p) { p.forces.emplace_back(); });
  expect_one_too_many("events", [](Particle& p) { p.events.emplace_back(); });
  expect_one_too_many("name", [](Particle& p) { p.events[0].name += 'n'; });
  expect_one_too_many("conditions", [](Particle& p) { p.events[0].conditions.emplace_back(); });
  expect_one_too_many("actions", [](Particle& p) { p.events[0].actions.emplace_back(); });
}

TEST_F(SystemsTest, EachKindsNumberHasALimit) {
  const auto fill = [&](const Definition& definition, std::size_t most) {
    world = World();
    for (std::size_t count = 0; count < most; ++count) spawn(definition);
    expect_refusal(definition, ErrorCode::over_limit, "limit");
  };
  fill(Emitter{.rate = 1}, Emitter::kMostInWorld.count);
  fill(Emitter{.lifetime = 1, .rate = 100'000}, 2);
  fill(Volcano{}, Volcano::kMostInWorld.count);
  fill(Particle{}, Particle::kMostInWorld.count);
  fill(ForceField{}, ForceField::kMostInWorld.count);
}

}  // namespace
}  // namespace weft::world
