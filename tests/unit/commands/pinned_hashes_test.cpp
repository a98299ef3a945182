// Every built-in scene moves bit for bit as it did, on every vector width that this processor has and at
// any count of threads.

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <algorithm>
#include <array>
#include <set>

#include "commands/scene/builtin.hpp"
#include "commands/scenes.hpp"
#include "core/archive.hpp"
#include "core/exact_math.hpp"
#include "physics/water.hpp"
#include "support/scoped_threads.hpp"
#include "support/test_names.hpp"
#include "world/engine_revision.hpp"

namespace weft::commands {
namespace {

struct PinnedScene {
  std::string_view name;
  Tick tick;
  // Of MotionHash. It changes only when the scene moves differently.
  std::uint64_t motion;
  // What `world.get` and recordings give. It also covers the fields and the solver's hidden state.
  std::uint64_t hash;
};

// 480 ticks take in the volcano's first eruption. The dearer scenes get fewer, for the sanitizers' sake.
constexpr std::array kPinnedScenes{
    PinnedScene{"atwood", 120, 0x0efd8a55e3b438d8, 0xef55e65591a4d398},
    PinnedScene{"ballistic-pendulum", 120, 0xcb1d436499ada4e2, 0x7585467f77ba4ceb},
    PinnedScene{"boats", 60, 0x158d8d53d1d3fdf4, 0xefbf9e65da345ac9},
    PinnedScene{"buoyancy", 40, 0x2a051c6d26bd03b5, 0x6f8c5285a52e0f0b},
    PinnedScene{"burst", 480, 0x0d6260fc780d5e7c, 0x4ab8801dc7a13264},
    PinnedScene{"car", 120, 0xb31e0b68300f790f, 0x34f364f803d9d9ec},
    PinnedScene{"cloth", 480, 0x78aae21f4ee0c6e2, 0x1b2549ef3f229f77},
    PinnedScene{"collisions", 120, 0x881948ed4bbd76e4, 0x745b587ec079cef9},
    PinnedScene{"dam", 40, 0x3ebb157c5e4c363f, 0xd50bfd4473ca9901},
    PinnedScene{"driven-spring", 120, 0x25be7825e1fa46a2, 0xd7e53529ef6c16cc},
    PinnedScene{"empty", 480, 0x2d06800538d394c2, 0x5dfe5a28a26b314c},
    PinnedScene{"flag", 200, 0xe6eec59bc99e0eeb, 0xbf261d6e2f61e30f},
    PinnedScene{"formulas", 480, 0xf786f1ebe3fa5d62, 0xcd97245b4ba40069},
    PinnedScene{"hammock", 200, 0x6900e736f2b07ed3, 0xe22560acba6c416e},
    PinnedScene{"ideal-gas", 120, 0x985b284495374fd0, 0xf38283651d9d8500},
    PinnedScene{"incline", 120, 0x0061478d3667bef2, 0xe5895004b1e57a9c},
    PinnedScene{"jelly", 200, 0x8aeb1c70021bcbd9, 0xca20a02e137c4a7d},
    PinnedScene{"marble-run", 120, 0x62958d6b424c8ff2, 0xde50adc287b815fc},
    PinnedScene{"orbits", 120, 0x3cc593886ee1a900, 0x86219c3a71342bd6},
    PinnedScene{"pendulums", 480, 0x3b198c0c084d3d19, 0x25c0336ea62a8406},
    PinnedScene{"playground", 480, 0x4a0c1d4216828adc, 0x1b949d18db9aff32},
    PinnedScene{"projectile", 480, 0x47f1dc875ec90d4d, 0xafa33217df548a04},
    PinnedScene{"ragdoll", 120, 0xd2c3bce30e144131, 0x9a69a90b2e1315f1},
    PinnedScene{"rolling-race", 120, 0x9759a8104dc1a25a, 0xf2b96ea33b17852c},
    PinnedScene{"seesaw", 120, 0x2ac6976283a4218c, 0x562b37c3380b7409},
    PinnedScene{"standing-waves", 120, 0x2b64566e89491f8e, 0xfd89a8e297311f5c},
    PinnedScene{"stress", 120, 0x90895d55859befff, 0xc0c7c723e4d2dcb7},
    PinnedScene{"terminal-velocity", 120, 0xb0b4f13aa5be25ab, 0xe9bfb5f8b7b460f1},
    PinnedScene{"trebuchet", 120, 0xd28b0adfa830ff1f, 0x39cd644ce33a0ed5},
    PinnedScene{"truss", 120, 0x3d1cdb1f7b2b88fa, 0x895c1a490adc062f},
    PinnedScene{"volcano", 480, 0x4c17d08dd0336b57, 0xfd9316c55f9a88ac},
    PinnedScene{"vortex", 480, 0xe48f4877e4241d66, 0xb09c91a64dcc7a55},
    PinnedScene{"web", 120, 0x223bf86aab70b7e3, 0x3dbde7e57076c6cd},
    PinnedScene{"wheel", 120, 0xa8dd020a8670d6e8, 0x0e0ae003ae82e232},
};

// Hashes what the public queries show of a world's motion, and so depends on no stored form.
class MotionHash {
 public:
  explicit MotionHash(const world::World& world) {
    for (const auto& [id, object] : world.objects()) {
      if (world.engine().has_body(id)) add_body(world, id);
      if (std::holds_alternative<world::Link>(object.definition)) {
        add(world.engine().joint(id).tension, world.engine().joint(id).broken);
      }
    }
    for (const ObjectId id : physics::waters_of(world.engine())) {
      for (const auto& particle : physics::particles_of(world.engine(), id))
        add(particle.position, particle.velocity);
    }
    for (const auto& emitter : world.systems().emitters()) {
      for (std::size_t i = 0; i < emitter.count(); ++i) {
        add(emitter.x()[i], emitter.y()[i], emitter.vx()[i], emitter.vy()[i], emitter.age_ticks(i));
      }
    }
    for (const auto& volcano : world.systems().volcanoes()) {
      add(volcano.pressure());
      for (const world::Lava& lava : volcano.lava()) add(lava.position, lava.velocity, lava.cooled);
      for (const world::Ash& ash : volcano.ash()) add(ash.position, ash.velocity, ash.age_ticks);
    }
    for (const auto& particle : world.systems().particles()) {
      add(particle.position(), particle.velocity(), particle.time());
    }
  }

  std::uint64_t value() const { return checksum(bytes_); }

 private:
  void add(const auto&... values) {
    (bytes_.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
  }

  void add_body(const world::World& world, ObjectId id) {
    const world::BodyMotion motion = world.motion(id);
    for (std::size_t i = 0; i < motion.positions.size(); ++i) add(motion.positions[i], motion.velocities[i]);
    for (const physics::LinkState& link : world.engine().links(id)) add(link.intact);
    add(world.engine().asleep(id));
  }

  Bytes bytes_;
};

class PinnedHashes : public ::testing::TestWithParam<std::string_view> {
 protected:
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }
};

TEST_P(PinnedHashes, HoldOnEveryHighwayTarget) {
  const auto* pinned = std::ranges::find(kPinnedScenes, GetParam(), &PinnedScene::name);
  ASSERT_NE(pinned, kPinnedScenes.end()) << "this scene has no pinned hash";
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    world::World world = builtin_scene(GetParam());
    while (world.tick() < pinned->tick) world.step();
    const std::uint64_t motion = MotionHash(world).value();
    EXPECT_TRUE(motion == pinned->motion && world.hash() == pinned->hash)
        << fmt::format(R"(on {} it is PinnedScene{{"{}", {}, {:#018x}, {:#018x}}})", hwy::TargetName(target),
                       pinned->name, pinned->tick, motion, world.hash());
  }
}

class PinnedHashesWithThreads : public ::testing::TestWithParam<std::string_view> {};

TEST_P(PinnedHashesWithThreads, HoldAtEveryCount) {
  const PinnedScene& pinned = *std::ranges::find(kPinnedScenes, GetParam(), &PinnedScene::name);
  for (const std::size_t threads : {2, 5}) {
    const testing::ScopedThreads limits(threads);
    world::World world = builtin_scene(pinned.name);
    while (world.tick() < pinned.tick) world.step();
    EXPECT_EQ(world.hash(), pinned.hash) << threads << " threads";
  }
}

// The others are too small for a second thread.
INSTANTIATE_TEST_SUITE_P(BuiltIn, PinnedHashesWithThreads, ::testing::Values("boats", "dam", "stress"),
                         testing::scene_test_name);

void expect_alike_on_every_target(void (*build)(world::World&)) {
  std::set<std::uint64_t> hashes;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    world::World world;
    build(world);
    while (world.tick() < 40) world.step();
    hashes.insert(world.hash());
  }
  hwy::SetSupportedTargetsForTest(0);
  EXPECT_EQ(hashes.size(), 1);
}

// No built-in scene has a crowd of every shape, which takes kernels of its own.
TEST(Crowds, OfEveryShapeMoveAlikeOnEveryHighwayTarget) {
  expect_alike_on_every_target([](world::World& world) {
    for (int i = 0; i < 400; ++i) {
      const int row = i / 40;
      const int corners = i % 9 % 8 + 1;
      world::RigidBody body{
          .at = {0.3 * (i % 40) - 6, 0.2 + 0.3 * row}, .angle = 7.0 * i, .size = {0.3, 0.15}, .radius = 0.15};
      body.shape = corners == 1 ? world::BodyShape::disc : world::BodyShape::capsule;
      for (int k = 0; corners > 2 && k < corners; ++k) {
        body.shape = world::BodyShape::polygon;
        body.points.push_back(exact::direction(exact::radians(360.0 * k / corners)) * body.radius);
      }
      world.spawn({body});
    }
  });
}

// So do waters that differ.
TEST(Waters, OfEverySortMoveAlikeOnEveryHighwayTarget) {
  expect_alike_on_every_target([](world::World& world) {
    world.spawn({world::Water{{0, 0}, {1, 1}, 0.05, 6, 0.5}});
    world.spawn({world::Water{{1, 0}, {2, 1.5}, 0.08}});
    world.spawn({world::Water{.from = {0.5, 1}, .to = {1, 2}, .layers = 2}});
  });
}

TEST(EngineRevision, FollowsThePinnedHashes) {
  Writer pins;
  for (const PinnedScene& scene : kPinnedScenes) pins(scene.motion, scene.hash);
  const std::uint64_t revision = checksum(pins.take());
  EXPECT_EQ(world::kEngineRevision, revision) << fmt::format("set kEngineRevision to {:#018x}", revision);
}

INSTANTIATE_TEST_SUITE_P(BuiltIn, PinnedHashes, ::testing::ValuesIn(builtin_scene_names()),
                         testing::scene_test_name);

}  // namespace
}  // namespace weft::commands
