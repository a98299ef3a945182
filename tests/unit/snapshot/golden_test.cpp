// The other half of these tests is tests/wire/golden.test.mjs, which decodes the same files.

#include <gtest/gtest.h>

#include <limits>
#include <numbers>

#include "core/limits/world.hpp"
#include "snapshot/codec/force_levels.hpp"
#include "snapshot/golden_writer.hpp"
#include "snapshot/water_rasteriser.hpp"

namespace weft::testing {
namespace {

using world::Appearance;

Appearance lattice(std::uint32_t columns, std::uint32_t rows) {
  Appearance appearance{.points = columns * rows, .radius = 0.03125};
  for (std::uint32_t i = 0; i < appearance.points; ++i) {
    if (i % columns != 0) appearance.links.push_back({i, i - 1, 0.25F});
    if (i >= columns) appearance.links.push_back({i - columns, i, 0.5F});
  }
  return appearance;
}

// An accelerating wave, in whole numbers so that every machine makes the same one.
void sway(GoldenWriter& golden, ObjectId id, int columns) {
  const auto tick = static_cast<int>(golden.snapshot.tick);
  int index = 0;
  for (Vec2f& point : golden.points(id)) {
    const int row = index / columns;
    const int column = index++ % columns;
    point = {static_cast<float>(256 * column + row * tick * tick - 2000) / 1024,
             static_cast<float>(8000 - 512 * row + (column * tick * 7) % 23) / 1024};
  }
}

void put_ball(GoldenWriter& golden, ObjectId id, Vec2f at) {
  golden.put(id, {world::Ball{}, "tomato"}, {.points = 1, .fineness = 2, .radius = 0.25}, {{"radius", 0.25}});
  golden.points(id) = {at};
}

TEST(Golden, Series) {
  constexpr std::int32_t kMost = std::numeric_limits<std::int32_t>::max();
  std::vector<std::vector<std::int32_t>> cases{{}, {0}, {-1}, {kMost, -kMost - 1, kMost, 0, -kMost - 1}};
  const auto add = [&](int count, auto value) {
    cases.emplace_back();
    for (int i = 0; i < count; ++i) cases.back().push_back(value(i));
  };
  add(70, [](int) { return 0; });
  add(64, [](int) { return 77; });
  add(33, [](int i) { return 1000 - 13 * i; });
  add(50, [](int i) { return i * i % 3 - 1; });
  add(40, [](int i) { return i == 20 ? 1'000'000 : i % 2; });
  for (const int size : {5, 300, 70'000, 9'000'000})
    add(32, [&](int i) { return (i * i * 31 % 17 - 8) * size; });

  std::string lines;
  for (const std::vector<std::int32_t>& values : cases) {
    Packer out;
    snapshot::write_series(out, std::vector<snapshot::Word>(values.begin(), values.end()));
    lines += nlohmann::json{{"bytes", to_hex(out.view())}, {"values", values}}.dump() + "\n";
  }
  expect_golden("series", lines);
}

TEST(Golden, Shapes) {
  GoldenWriter golden;
  golden.write_frame(0);
  golden.put(1, {world::Circle{{1, 2}, 0.5}, "#fa0"}, {}, {{"at", {1, 2}}, {"radius", 0.5}});
  golden.put(2, {world::Box{{-3, 1}, {2, 0.1}, 30}, "grün"}, {},
             {{"at", {-3, 1}}, {"size", {2, 0.1}}, {"angle", 30}});
  golden.put(3, {world::Ramp{{0, 0}, {4, 1}, 0.2}}, {},
             {{"from", {0, 0}}, {"to", {4, 1}}, {"thickness", 0.2}});
  golden.put(4, {world::ForceField{"x", "y"}}, {}, {{"bounds", nullptr}});
  golden.put(limits::kMaxObjectId, {world::ForceField{"x", "y", Rect{{0, 1}, {2, 3}}}}, {},
             {{"bounds", {0, 1, 2, 3}}});
  golden.write_frame();
  golden.put(1, {world::Circle{{5, 2}, 0.75}}, {}, {{"at", {5, 2}}, {"radius", 0.75}});
  golden.remove(3);
  golden.write_frame();
  expect_golden("shapes", golden.lines());
}

TEST(Golden, Erased) {
  GoldenWriter golden;
  golden.put(1, {world::Rope{}}, lattice(5, 1), {{"columns", 0}});
  sway(golden, 1, 5);
  golden.mark(1, {.pinned = {0, 4}, .torn = {2}});
  golden.write_frame(0);
  golden.mark(1, {.pinned = {0}, .torn = {2, 3}, .erased = {3, 4}});
  golden.write_frame(0);
  golden.write_frame();
  golden.mark(1, {.pinned = {0, 4}, .torn = {2}});
  golden.write_frame();
  expect_golden("erased", golden.lines());
}

TEST(Golden, Pieces) {
  GoldenWriter golden;
  world::Appearance ring = lattice(5, 1);
  ring.outline = {0, 1, 2, 3, 4};
  golden.put(1, {world::SoftBody{}}, ring, {{"columns", 0}});
  sway(golden, 1, 5);
  const auto write_with = [&](const snapshot::Marks& marks, Tick ticks_later) {
    golden.mark(1, marks);
    golden.write_frame(ticks_later);
  };
  write_with({.pieces = {ring.outline}}, 0);
  write_with({.torn = {1}, .pieces = {{0, 1}, {2, 3, 4}}, .split = true}, 0);
  write_with({.torn = {0, 1}, .erased = {0, 1}, .pieces = {{2, 3, 4}}, .split = true}, 1);
  write_with({.pieces = {ring.outline}}, 1);
  expect_golden("pieces", golden.lines());
}

TEST(Golden, Cuts) {
  GoldenWriter golden;
  const auto write_with = [&](const snapshot::Marks& marks, Tick ticks_later) {
    sway(golden, 1, 6);
    golden.mark(1, marks);
    golden.write_frame(ticks_later);
  };
  golden.put(1, {world::Rope{}}, lattice(6, 1), {{"columns", 0}});
  write_with({}, 0);
  write_with({.torn = {1, 3}, .cuts = {{1, 64}}}, 0);
  write_with({.torn = {0, 1, 3, 4}, .cuts = {{0, 1}, {1, 64}, {4, 255}}}, 1);
  // Between two frames one is mended, and one is mended and cut again.
  write_with({.torn = {1, 3, 4}, .cuts = {{1, 200}, {4, 255}}}, 1);
  golden.put(1, {world::Rope{}, "red"}, lattice(6, 1), {{"columns", 0}});
  write_with({.torn = {4}, .cuts = {{4, 255}}}, 1);
  write_with({}, 1);
  expect_golden("cuts", golden.lines());
}

TEST(Golden, Loads) {
  GoldenWriter golden;
  const auto write_with = [&](std::vector<snapshot::LoadSnapshot> loads, Tick ticks_later) {
    golden.snapshot.loads = std::move(loads);
    golden.write_frame(ticks_later);
  };
  constexpr ObjectId kLast = limits::kMaxObjectId;
  put_ball(golden, 1, {0, 1});
  put_ball(golden, 2, {1, 1});
  for (const ObjectId id : {ObjectId{3}, ObjectId{4}, kLast})
    golden.put(id, {world::Link{{1, 0}, {2, 0}, world::LinkType::rod, 50, 1}}, {}, {{"type", "rod"}});
  write_with({{3}, {4, 0, 96}, {kLast}}, 0);
  write_with({{3, 80}, {4, -93, 96}, {kLast, 1}}, 1);
  write_with({{3, 80}, {4, -93, 96}, {kLast, 1}}, 1);
  write_with({{3, -8}, {4, -93, 120}, {kLast, 1}}, 0);
  golden.remove(4);
  write_with({{3}, {kLast, 300}}, 1);
  expect_golden("loads", golden.lines());
}

TEST(ForceLevels, AreEightToADoublingAndKeepTheSign) {
  EXPECT_EQ(snapshot::force_level(0), 0);
  EXPECT_NEAR(snapshot::force_level(0.01), 8, 1e-9);
  EXPECT_NEAR(snapshot::force_level(10.23), 80, 1e-9);
  EXPECT_NEAR(snapshot::force_level(-20.47), -88, 1e-9);
  EXPECT_EQ(snapshot::force_level(std::numeric_limits<double>::quiet_NaN()), 0);
  EXPECT_LT(snapshot::force_level(std::numeric_limits<double>::infinity()), 600);
}

TEST(Golden, Bodies) {
  GoldenWriter golden;
  const auto write_frame = [&](Tick ticks) {
    golden.snapshot.tick += ticks;
    sway(golden, 5, 7);
    golden.write_frame(0);
  };
  const auto put_link = [&](bool broken) {
    golden.put(10, {world::Link{{5, 34}, {9, 0}, world::LinkType::spring, 50, 1.5}}, {.broken = broken},
               {{"a", {{"id", 5}, {"point", 34}}}, {"type", "spring"}, {"length", 1.5}, {"broken", broken}});
  };
  golden.put(5, {world::Cloth{.columns = 7}}, lattice(7, 5), {{"columns", 7}, {"radius", 0.03125}});
  golden.mark(5, {.pinned = {0, 6}});
  put_ball(golden, 9, {7.75F, 0.25F});
  put_link(false);
  write_frame(0);
  write_frame(1);

  golden.body(9).asleep = true;
  golden.mark(5, {.pinned = {0, 3}, .torn = {2, 3, 40}});
  golden.snapshot.cursors = {{3, {1.5, 2.25}}, {200, {-7, 8}}};
  golden.snapshot.grabs = {{77, 3, {5, 34}}};
  write_frame(1);
  golden.snapshot.cursors.pop_back();
  write_frame(0);

  golden.put(2, {world::Rope{}}, lattice(4, 1), {{"rest", {0.25, 0.25, 0.25}}});
  sway(golden, 2, 4);
  put_link(true);
  write_frame(4);

  Appearance blob = lattice(2, 2);
  blob.outline = {2, 3, 1, 0};
  golden.put(2, {world::SoftBody{}}, blob, {{"outline", {2, 3, 1, 0}}});
  sway(golden, 2, 2);
  golden.remove(10);
  golden.remove(9);
  golden.mark(5, {.pinned = {0, 3}, .torn = {40}});
  golden.snapshot.grabs.clear();
  write_frame(1);

  golden.snapshot.paused = true;
  golden.points(2)[1] = {-8, 9};
  ++golden.snapshot.edits;
  write_frame(0);
  golden.snapshot.space = {{{-20, -1}, {20, 9}}, 40.0 / 4096};
  write_frame(0);
  golden.snapshot.epoch = 2;
  golden.snapshot.tick = 0;
  write_frame(0);
  expect_golden("bodies", golden.lines());
}

TEST(Golden, Poses) {
  constexpr world::PoseGrid kGrid{1, 12};
  GoldenWriter golden;
  snapshot::Snapshot& now = golden.snapshot;
  const auto put_body = [&](ObjectId id, const world::RigidBody& body, const nlohmann::json& form) {
    golden.put(id, {body}, {.pose = kGrid, .rigid = true, .centre = {0.25, 0}},
               {{"form", form}, {"centre", {0.25, 0}}});
    now.poses.push_back({id, kGrid, {static_cast<double>(id) - 8, 1}, 0});
  };
  const auto tumble = [&](std::size_t index, double radians) {
    now.poses[index].centre += Vec2{0.03125, 0.001 * now.tick};
    now.poses[index].angle += radians;
  };
  for (ObjectId id = 1; id <= 9; ++id)
    put_body(id, {.size = {2, 0.5}}, {{"shape", "box"}, {"size", {2, 0.5}}});
  const world::Ring corners{{0, 0}, {4, 0}, {0, 4}};
  const world::Ring hole{{1, 1}, {2, 1}, {1, 2}};
  put_body(10,
           {.shape = world::BodyShape::compound,
            .parts = {{.at = {1, 0}, .shape = world::BodyShape::disc},
                      {.angle = 30, .shape = world::BodyShape::polygon, .points = corners, .holes = {hole}}}},
           nlohmann::json::parse(R"({"shape": "compound", "parts": [
             {"at": [1, 0], "angle": 0, "shape": "disc", "radius": 0.5},
             {"at": [0, 0], "angle": 30, "shape": "polygon", "points": [[0, 0], [4, 0], [0, 4]],
              "holes": [[[1, 1], [2, 1], [1, 2]]]}]})"));
  golden.put(11, {world::Ball{}}, {.points = 1, .fineness = 2, .radius = 0.25, .pose = kGrid},
             {{"radius", 0.25}});
  now.turns = {{11, kGrid, {}, -1}};
  golden.put(12, {world::Circle{{1, 2}, 0.5}}, {.pose = kGrid}, {{"at", {1, 2}}});
  now.poses.push_back({12, kGrid, {1, 2}, 0});
  golden.put(13, {world::Force{.on = {2, 0, Vec2{0.1, 0}}, .local = true, .keys = world::Keys{"W"}}}, {},
             {{"on", {{"id", 2}, {"point", 0}, {"offset", {0.1, 0}}}}, {"local", true}, {"keys", {"w"}}});
  now.readings = {{13, {-12.3, 1e7, 0, 1}}};
  golden.write_frame(0);

  // Between those that move lie a short run at rest and a long one. The last goes past what a word holds.
  now.poses[10].angle = 2 * std::numbers::pi * (1U << 19U) - 5;
  now.grabs = {{1, 3, {11, 0}}, {2, 3, {3, 0, Vec2{0.7, -0.1}}}};
  for (int frame = 0; frame < 4; ++frame) {
    for (const std::size_t index : {0, 2, 10}) tumble(index, 2.5);
    tumble(9, -4);
    now.turns[0].angle -= 0.3;
    now.readings[0].values[0] += 5;
    golden.write_frame();
  }
  golden.write_frame();

  for (ObjectId id = 10; id <= 13; ++id) golden.remove(id);
  now.poses.resize(9);
  now.turns.clear();
  now.readings.clear();
  now.grabs.clear();
  golden.write_frame();
  golden.put(11, {world::Ball{}}, {.points = 1, .fineness = 2, .radius = 0.25, .pose = kGrid},
             {{"radius", 0.25}});
  now.turns = {{11, kGrid, {}, 2}};
  golden.write_frame();
  expect_golden("poses", golden.lines());
}

// Gives birth to one particle a tick, which lives for six.
class Fountain {
 public:
  void put(GoldenWriter& golden, double force) {
    emitter_ = {.at = {1, 4},
                .radius = 0.75,
                .lifetime = 0.1,
                .rotate = -500,
                .force = force,
                .spinning = 9,
                .friction = 0.05};
    golden.put(1, {emitter_}, {},
               {{"at", {1, 4}}, {"radius", 0.75}, {"lifetime", 0.1}, {"history", emitter_.history}});
  }

  void step(Tick ticks) {
    for (Tick i = 0; i < ticks; ++i) {
      if (x_.size() == 6) {
        for (auto* column : {&x_, &y_, &vx_, &vy_}) column->erase(column->begin());
      }
      world::advance(world::EmitterRule(emitter_), {x_.data(), y_.data(), vx_.data(), vy_.data()}, x_.size());
      x_.push_back(1 + static_cast<float>(births_++ % 4) / 4);
      y_.push_back(4);
      vx_.push_back(0.3F);
      vy_.push_back(static_cast<float>(births_ % 5));
    }
  }

  void write_frame(GoldenWriter& golden, Tick ticks) const {
    const auto age = [this](std::size_t index) { return static_cast<Tick>(x_.size() - 1 - index); };
    golden.snapshot.emitters = {{1, world::EmitterRule(emitter_), births_, x_, y_, vx_, vy_, age}};
    golden.write_frame(ticks);
  }

 private:
  world::Emitter emitter_;
  std::uint64_t births_ = 0;
  std::vector<float> x_, y_, vx_, vy_;
};

TEST(Golden, Emitter) {
  GoldenWriter golden;
  Fountain fountain;
  fountain.put(golden, -10);
  for (const Tick ticks : {0, 2, 1, 1, 4, 1, 100}) {
    fountain.step(ticks);
    fountain.write_frame(golden, ticks);
  }
  // The rule changes between two frames, so the decoder's guess needs correcting.
  fountain.step(2);
  fountain.put(golden, 300);
  fountain.step(1);
  fountain.write_frame(golden, 3);
  expect_golden("emitter", golden.lines());
}

TEST(Golden, Volcano) {
  GoldenWriter golden;
  golden.put(3, {world::Volcano{{0, 1}, 1.5}}, {.terrain = {-2, 2, 1, {0, 2, 1.5F, 2, 0}}},
             {{"at", {0, 1}}, {"power", 1.5}, {"left", -2}, {"right", 2}, {"heights", {1, 3, 2.5, 3, 1}}});
  std::vector<world::Lava> lava;
  std::vector<world::Ash> ash;
  for (std::uint32_t tick = 0; tick < 6; ++tick) {
    for (world::Lava& grain : lava) {
      grain.position += grain.velocity;
      grain.cooled += 1.0F / 420;
    }
    for (world::Ash& grain : ash) {
      grain.position.y += 0.01F;
      ++grain.age_ticks;
    }
    std::erase_if(lava, [&](const world::Lava& grain) { return tick == 4 && grain.serial % 4 == 2; });
    if (tick == 5) ash.erase(ash.begin());
    lava.push_back({2 * tick, {0, 2.5F}, {static_cast<float>(tick) / 32 - 0.1F, 3}});
    ash.push_back({2 * tick + 1, {0.1F, 2.5F}, {}, 0, 300 + 7 * tick});
    golden.snapshot.volcanoes = {{3, tick / 8.0, tick > 2, lava, ash}};
    golden.write_frame();
  }
  expect_golden("volcano", golden.lines());
}

TEST(Golden, Water) {
  GoldenWriter golden;
  golden.put(2, {world::Water{.spacing = 0.125}}, {}, {{"spacing", 0.125}});
  golden.put(3, {world::Water{.spacing = 0.125}}, {}, {{"spacing", 0.125}});
  golden.put(5, {world::Water{.spacing = 0.25}, "gold"}, {}, {{"spacing", 0.25}});
  golden.put(6, {world::Drain{{1, 0}, 0.5}}, {}, {{"at", {1, 0}}, {"radius", 0.5}});
  golden.put(7, {world::Tap{{0, 5}, {1, -2}, 0.25}}, {},
             {{"at", {0, 5}}, {"velocity", {1, -2}}, {"rate", 0.25}});
  golden.snapshot.readings = {{7, {2, 0, 0, 0}}};
  put_ball(golden, 9, {1, 2});

  // A block that slides along the floor, half of it each water's, and drops that come and go.
  std::array<std::vector<physics::WaterParticle>, 3> waters;
  for (int row = 0; row < 18; ++row) {
    for (int column = 0; column < 20; ++column)
      waters.at(column / 10).push_back({{-7.9375 + column / 8.0, 0.0625 + row / 8.0}, {3.75F, 0}});
  }
  waters[2] = {{{4, 4}}, {{4.25, 4}}, {{4, 4.25}}, {{4.25, 4.25}}};
  snapshot::WaterRasteriser rasteriser;
  const auto pool = [&](ObjectId id, std::vector<snapshot::WaterRasteriser::Source> sources, double spacing) {
    return snapshot::PoolSnapshot{id, std::make_shared<const snapshot::WaterGrid>(rasteriser.rasterise(
                                          sources, golden.snapshot.space.bounds, spacing))};
  };
  golden.snapshot.pools = {{}, pool(5, {{2, waters[2]}}, 0.25)};
  for (int frame = 0; frame < 5; ++frame) {
    for (std::vector<physics::WaterParticle>& water : waters) {
      for (physics::WaterParticle& particle : water)
        particle.position += Vec2(particle.velocity) * 4.0 / 60.0;
    }
    if (frame == 3) waters[1].erase(waters[1].end() - 2);
    waters[1].push_back({{frame - 2.0, 8}, {0, -7.5F}});
    golden.snapshot.pools[0] = pool(2, {{0, waters[0]}, {1, waters[1]}}, 0.125);
    golden.write_frame(4);
  }
  golden.write_frame();
  golden.remove(5);
  golden.snapshot.pools.pop_back();
  golden.write_frame();
  expect_golden("water", golden.lines());
}

TEST(Golden, FormulaParticles) {
  GoldenWriter golden;
  const world::RoundingGrid near{{0, 0, 0}, 1.0 / 4096};
  const world::RoundingGrid far{{1e12, 0, -5}, 1.0 / 1024};
  golden.put(4, {world::Particle{}, "red"}, {.grid = near}, nlohmann::json::object());
  golden.put(7, {world::Particle{}}, {.grid = far}, nlohmann::json::object());
  std::array<world::Trail, 2> trails;
  golden.snapshot.particles = {{4, near, near.origin, &trails.front()}, {7, far, far.origin, &trails.back()}};
  const auto write_frame = [&](Tick ticks) {
    for (Tick tick = golden.snapshot.tick + 1; tick <= golden.snapshot.tick + ticks; ++tick) {
      const double t = tick / 64.0;
      trails[0].append(golden.snapshot.particles[0].position = {t, 3 * t - t * t, -t / 3});
      trails[1].append(golden.snapshot.particles[1].position = {1e12 + t, 0, -5});
    }
    golden.write_frame(ticks);
  };
  for (const Tick ticks : {0, 1, 1, 12, 1}) write_frame(ticks);
  golden.put(4, {world::Particle{}, "blue"}, {.grid = near}, nlohmann::json::object());
  for (const Tick ticks : {1, 300, 1}) write_frame(ticks);
  expect_golden("particles", golden.lines());
}

}  // namespace
}  // namespace weft::testing
