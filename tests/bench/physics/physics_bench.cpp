// Usage: physics_bench CASE [THREADS]. Times World::step from the first tick, and prints one line of JSON.
#include <malloc.h>

#include <functional>
#include <map>
#include <string>

#include "core/format.hpp"
#include "core/parallel.hpp"
#include "core/random.hpp"
#include "timing.hpp"
#include "world/world.hpp"

namespace {

using namespace weft;
using namespace weft::world;

World world_with(const Settings& settings) {
  World world;
  world.configure(settings);
  return world;
}

void run(World& world, int ticks) {
  for (int i = 0; i < ticks; ++i) world.step();
}

// Prints the times and the hash, and leaves the object open for more.
void time_world(
    World& world, int ticks, const std::function<void()>& after = [] {}) {
  const std::string times = bench::time_ticks(
      ticks, [&] { world.step(); }, after);
  fmt::print(R"({{{},"hash":"{:016x}")", times, world.hash());
}

double heap_bytes() {
  const auto heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
}

enum class Fall : std::uint8_t { hung, beside_ball, loose };

// Points 0.1 m apart, for 20 s. It is hung from its top edge, or let fall on the floor.
void cloth(int side, int substeps, bool shear, Fall fall) {
  const double bytes_before = heap_bytes();
  const double span = 0.1 * (side - 1);
  // The large one would tear at 8 substeps, and a torn cloth is less work.
  World world = world_with({.substeps = substeps,
                            .tear_ratio = side > 100 ? 100.0 : 2.0,
                            .bounds = {{-100, fall == Fall::loose ? -span - 0.1 : -200}, {100, 10}},
                            .sleep = false});
  const ClothPins pins = fall == Fall::loose ? ClothPins::none : ClothPins::edge;
  const ObjectId id = world.spawn({Cloth{{0, 0}, {span, -span}, side, side, pins, shear}});
  if (fall == Fall::beside_ball) world.spawn({Ball{{-1, 0}}});
  const physics::Engine& engine = world.engine();
  bench::Stretch stretch;
  time_world(world, bench::kClothTicks, [&] {
    if (!bench::samples_stretch(world.tick())) return;
    for (const physics::LinkState& link : engine.links(id))
      stretch.add(distance(engine.position({id, link.a}), engine.position({id, link.b})), link.rest);
  });
  fmt::print(R"(,{},"bytes":{})", stretch.json(), (heap_bytes() - bytes_before) / (side * side));
}

// The load is a hundred times the whole rope's mass, and starts level with the pin.
void rope() {
  World world = world_with({.sleep = false});
  const ObjectId id = world.spawn({Rope{{0, 8}, {5, 8}, 101, RopePins::start, 1}});
  const ObjectId load = world.spawn({Ball{.at = {5, 8}, .radius = 0.1, .mass = 100}});
  world.spawn({Link{{id, 100}, {load}}});
  double longest = 0;
  time_world(world, 300, [&] {
    double sum = distance(world.engine().position({id, 100}), world.engine().position({load}));
    for (std::uint32_t i = 0; i < 100; ++i)
      sum += distance(world.engine().position({id, i}), world.engine().position({id, i + 1}));
    longest = std::max(longest, sum);
  });
  fmt::print(R"(,"maxStretch":{})", longest / 5 - 1);
}

// Two hundred blobs and boxes, `columns` to a row and `spacing` apart.
World soft_bodies(int columns, double spacing, bool sleep) {
  World world = world_with({.bounds = {{0, 0}, {columns * spacing, 30}}, .sleep = sleep});
  Random random(1);
  for (int i = 0; i < 200; ++i) {
    const int row = i / columns;
    const Vec2 at{(i % columns + 0.5) * spacing + random.between(-0.07, 0.07), 0.5 + row * 0.9};
    world.spawn({SoftBody{at, i % 3 == 0 ? SoftShape::box : SoftShape::blob, 0.35, {0.6, 0.6}}});
  }
  return world;
}

void heap(int columns, double spacing) {
  World world = soft_bodies(columns, spacing, false);
  time_world(world, 420);
}

void asleep() {
  World world = soft_bodies(20, 0.9, true);
  const auto is_asleep = [&](const auto& entry) { return world.engine().asleep(entry.first); };
  while (world.time() < 60 && !std::ranges::all_of(world.objects(), is_asleep)) world.step();
  const double seconds = world.time();
  time_world(world, 120);
  fmt::print(R"(,"seconds":{})", seconds);
}

// The default bounds, or so many of them side by side. The volume is measured after `settling` more ticks.
void dam_break(int widths, int settling) {
  const Rect bounds{{0, 0}, {16.0 * widths, 9}};
  const Vec2 size{12.5 * widths, 4};
  World world = world_with({.bounds = bounds});
  const ObjectId water = world.spawn({Water{{0, 0}, size}});
  time_world(world, 240);
  run(world, settling);
  const double depth = 2 * world.centre(water)->at.y;
  fmt::print(R"(,"lost":{})", 1 - depth * bounds.max.x / (size.x * size.y));
}

}  // namespace

int main(int count, char** arguments) {
  const std::map<std::string, std::function<void()>> cases{
      {"cloth", [] { cloth(100, 8, false, Fall::hung); }},
      {"cloth-200", [] { cloth(200, 8, false, Fall::hung); }},
      {"cloth-300", [] { cloth(300, 8, false, Fall::hung); }},
      {"cloth-400", [] { cloth(400, 8, false, Fall::hung); }},
      {"large-cloth", [] { cloth(500, 8, false, Fall::hung); }},
      {"cloth-and-ball", [] { cloth(100, 8, false, Fall::beside_ball); }},
      {"large-cloth-and-ball", [] { cloth(500, 8, false, Fall::beside_ball); }},
      {"crumpled-cloth", [] { cloth(100, 8, false, Fall::loose); }},
      {"default-cloth", [] { cloth(100, Settings().substeps, true, Fall::hung); }},
      {"crumpled-default-cloth", [] { cloth(100, Settings().substeps, true, Fall::loose); }},
      {"rope", rope},
      {"dam", [] { dam_break(1, 960); }},
      {"wide-dam", [] { dam_break(10, 0); }},
      {"dam-start", [] { dam_break(1, 0); }},
      {"heap", [] { heap(20, 0.9); }},
      {"apart", [] { heap(200, 2); }},
      {"asleep", asleep}};
  const auto found = cases.find(count > 1 ? arguments[1] : "");
  if (found == cases.end()) return 2;
  const std::size_t threads = count > 2 ? std::stoul(arguments[2]) : 1;
  set_thread_limits({.team = threads, .cores = threads});
  found->second();
  fmt::print("}}\n");
}
