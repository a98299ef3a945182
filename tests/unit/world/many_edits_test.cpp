// A long row of edits builds indices that a world which has just been loaded lacks. Both must give the same.

#include "core/limits/particles.hpp"
#include "core/random.hpp"
#include "physics/queries.hpp"
#include "support/heavy_worlds.hpp"
#include "support/refusals.hpp"

namespace weft::world {
namespace {

using namespace weft::testing;

Vec2 place_among_balls(Random& random) { return {random.between(-7.9, -4), random.between(0.1, 4)}; }

// Gives what its searches found.
std::vector<std::uint64_t> edit_at_random(World& world, Random random, std::vector<ObjectImage>& removed) {
  const Vec2 at = place_among_balls(random);
  const Vec2 to = place_among_balls(random);
  const PointRef point = physics::nearest_point(world.engine(), at, 1).value();
  const PointRef other = physics::nearest_point(world.engine(), to, 1).value();
  const Cut cut = random.below(2) == 0 ? world.crossing(at, to) : world.near(at, 0.5);
  switch (random.below(6)) {
    case 0:
      world.spawn({Ball{at, 0.05}});
      break;
    case 1:
      if (point != other) world.spawn({Link{point, other}});
      break;
    case 2:
      world.change(point.id, {Ball{to, random.between(0.02, 0.2)}});
      break;
    case 3:
      world.set_pinned(point, !world.engine().pinned(point));
      break;
    default:
      if (removed.empty()) {
        removed = world.images(point.id);
        world.remove(point.id);
      } else {
        world.restore(std::exchange(removed, {}));
      }
  }
  std::vector<std::uint64_t> found = cut.joints;
  found.insert(found.end(), {point.id, other.id, world.hash()});
  return found;
}

TEST(ManyEdits, TheyFindAndWakeWhatTheyWouldInAWorldJustLoaded) {
  World world = world_with_each(
      100,
      [](int i) {
        return Ball{grid_cell(i, 10, 0.4), 0.05};
      },
      empty_world({.gravity = 0, .substeps = 1}));
  for (int tick = 0; tick < 50; ++tick) world.step();
  ASSERT_TRUE(world.engine().asleep(1));
  std::vector<ObjectImage> removed;
  for (int edit = 1; edit <= 400; ++edit) {
    World loaded = World::load(world.save());
    std::vector<ObjectImage> removed_too = removed;
    ASSERT_EQ(edit_at_random(world, Random(edit), removed), edit_at_random(loaded, Random(edit), removed_too))
        << edit;
    for (int tick = 0; edit % 130 == 0 && tick < 50; ++tick) world.step();
  }
}

TEST(ManyEdits, SearchesOfALargeClothMissNothingAfterItMoves) {
  World world = world_with_each(1, [](int /*i*/) { return Cloth{{-8, 4}, {-4, 0.5}, 30, 30}; });
  const physics::Engine& engine = world.engine();
  world.grab(1, {1, 400});
  Random random(1);
  for (int round = 0; round < 40; ++round) {
    const Vec2 at = place_among_balls(random);
    const std::vector<Vec2> places = engine.places(1);
    std::vector<LinkRef> near;
    for (std::uint32_t i = 0; i < engine.link_count(1); ++i) {
      const physics::LinkState link = engine.link({1, i});
      if (link.intact && distance((places[link.a] + places[link.b]) / 2, at) <= 0.3) near.push_back({1, i});
      if (link.intact && link.a == 400) {
        EXPECT_EQ(world.between(1, link.b, link.a).links, (std::vector<LinkRef>{{1, i}}));
      }
    }
    EXPECT_EQ(world.near(at, 0.3).links, near);
    const auto nearest =
        std::ranges::min_element(places, {}, [&](Vec2 place) { return distance(place, at); });
    EXPECT_EQ(physics::nearest_point(engine, at, 1.01 * distance(*nearest, at)).value().index,
              nearest - places.begin());
    world.drag(1, place_among_balls(random), true);
    if (round % 4 == 0) world.step();
  }
}

TEST(ManyEdits, ARestoreThatFailsLateWakesNothing) {
  World world = world_with_each(
      3,
      [](int i) {
        return Ball{{0.4 * i, 1}};
      },
      empty_world({.gravity = 0}));
  world.spawn({Link{{1, 0}, {2, 0}}});
  std::vector<ObjectImage> images = world.images(2);
  world.remove(2);
  for (int tick = 0; tick < 50; ++tick) world.step();
  ASSERT_TRUE(world.engine().asleep(3));
  const std::uint64_t hash = world.hash();

  images.back().state.pop_back();
  EXPECT_THAT([&] { world.restore(images); }, refuses(ErrorCode::invalid_params, "damaged"));
  std::get<Link>(images.back().object.definition).a.index = 1;
  EXPECT_THAT([&] { world.restore(images); }, refuses(ErrorCode::invalid_params, "points 0 to 0"));
  images.back() = images.front();
  EXPECT_THAT([&] { world.restore(images); }, refuses(ErrorCode::already_exists));
  EXPECT_EQ(world.hash(), hash);
}

TEST(ManyEdits, FormulasAreLimitedInAllButTheServersOwnSaves) {
  const std::string blank(limits::kMaxFormulaLength, ' ');
  const Object wordy{Particle{.forces = std::vector<ParticleForce>(16, {"", {blank, blank, blank}})}};
  World world;
  for (std::size_t i = 0; i < limits::kMaxFormulaCharacters / (48 * blank.size()); ++i) world.spawn(wordy);
  const auto is_refused = refuses(ErrorCode::over_limit, "formulas would have");
  EXPECT_THAT([&] { world.spawn(wordy); }, is_refused);
  const ObjectId plain = world.spawn({Particle{}});
  EXPECT_THAT([&] { world.change(plain, wordy); }, is_refused);

  std::vector<ObjectImage> images = world.images(1);
  images.front().id = world.next_id();
  world.restore(images);
  EXPECT_EQ(World::load(world.save()).hash(), world.hash());
  EXPECT_THAT([&] { World::load(world.save(), {}, Source::visitor); }, is_refused);
}

}  // namespace
}  // namespace weft::world
