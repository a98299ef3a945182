// Usage: physics_bench CASE. Times World::step, and prints one line of JSON.
#include <malloc.h>

#include <functional>
#include <map>
#include <numeric>
#include <string>

#include "core/format.hpp"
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

double tick_ms(World& world, std::size_t ticks) {
  return bench::median_ms(ticks, [&] { world.step(); });
}

double heap_bytes() {
  const auto heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
}

void cloth(int side, int settle_ticks) {
  const double bytes_before = heap_bytes();
  const double span = 0.1 * (side - 1);
  // The large one would tear at 8 substeps, and a torn cloth is less work.
  World world = world_with({.substeps = 8,
                            .tear_ratio = side > 100 ? 100.0 : 2.0,
                            .bounds = {{-100, -200}, {100, 10}},
                            .sleep = false});
  const ObjectId id = world.spawn({Cloth{{0, 0}, {span, -span}, side, side, ClothPins::edge, false}});
  run(world, settle_ticks);
  const double ms = tick_ms(world, 60);
  const double bytes = (heap_bytes() - bytes_before) / (side * side);
  const physics::Engine& engine = world.engine();
  bench::Stretch stretch;
  for (const physics::LinkState& link : engine.links(id)) {
    stretch.add(distance(engine.position({id, link.a}), engine.position({id, link.b})), link.rest);
  }
  fmt::print(R"({{"ms":{},"meanStretch":{},"maxStretch":{},"bytes":{}}})", ms, stretch.mean(), stretch.most,
             bytes);
}

// The mean and the worst of the first ten seconds, hung from its top edge or let fall on the floor.
void cloth_from_start(int substeps, bool shear, bool loose) {
  constexpr int kTicks = 600;
  World world =
      world_with({.substeps = substeps, .bounds = {{-20, loose ? -10.0 : -50.0}, {30, 10}}, .sleep = false});
  world.spawn({Cloth{{0, 0}, {9.9, -9.9}, 100, 100, loose ? ClothPins::none : ClothPins::edge, shear}});
  std::vector<double> times(kTicks);
  std::ranges::generate(times, [&] { return tick_ms(world, 1); });
  fmt::print(R"({{"ms":{},"worstMs":{}}})", std::reduce(times.begin(), times.end()) / kTicks,
             std::ranges::max(times));
}

// The load is a hundred times the whole rope's mass, and starts level with the pin.
void rope() {
  World world = world_with({.sleep = false});
  const ObjectId id = world.spawn({Rope{{0, 8}, {5, 8}, 101, RopePins::start, 1}});
  const ObjectId load = world.spawn({Ball{.at = {5, 8}, .radius = 0.1, .mass = 100}});
  world.spawn({Link{{id, 100}, {load}}});
  std::vector<double> times;
  double longest = 0;
  for (int tick = 0; tick < 300; ++tick) {
    times.push_back(tick_ms(world, 1));
    double sum = distance(world.engine().position({id, 100}), world.engine().position({load}));
    for (std::uint32_t i = 0; i < 100; ++i)
      sum += distance(world.engine().position({id, i}), world.engine().position({id, i + 1}));
    longest = std::max(longest, sum);
  }
  std::ranges::sort(times);
  fmt::print(R"({{"ms":{},"maxStretch":{}}})", times[times.size() / 2], longest / 5 - 1);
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
  run(world, 300);
  return world;
}

void heap() {
  World heaped = soft_bodies(20, 0.9, false);
  World apart = soft_bodies(200, 2, false);
  fmt::print(R"({{"ms":{},"apartMs":{}}})", tick_ms(heaped, 120), tick_ms(apart, 120));
}

void asleep() {
  World world = soft_bodies(20, 0.9, true);
  const double awake_ms = tick_ms(world, 20);
  const auto is_asleep = [&](const auto& entry) { return world.engine().asleep(entry.first); };
  while (world.time() < 60 && !std::ranges::all_of(world.objects(), is_asleep)) world.step();
  const double seconds = world.time();
  fmt::print(R"({{"ms":{},"awakeMs":{},"seconds":{}}})", tick_ms(world, 120), awake_ms, seconds);
}

// The default bounds, or so many of them side by side. The volume is measured after `settling` more ticks.
void dam_break(int widths, int settling) {
  constexpr int kTicks = 240;
  const Rect bounds{{0, 0}, {16.0 * widths, 9}};
  const Vec2 size{12.5 * widths, 4};
  World world = world_with({.bounds = bounds});
  const ObjectId water = world.spawn({Water{{0, 0}, size}});
  double sum = 0;
  double worst = 0;
  for (int tick = 0; tick < kTicks; ++tick) {
    const double ms = tick_ms(world, 1);
    sum += ms;
    worst = std::max(worst, ms);
  }
  run(world, settling);
  const double depth = 2 * world.centre(water)->at.y;
  fmt::print(R"({{"ms":{},"worstMs":{},"lost":{}}})", sum / kTicks, worst,
             1 - depth * bounds.max.x / (size.x * size.y));
}

}  // namespace

int main(int count, char** arguments) {
  const std::map<std::string, std::function<void()>> cases{
      {"cloth", [] { cloth(100, 1200); }},
      {"large-cloth", [] { cloth(500, 60); }},
      {"hung-cloth", [] { cloth_from_start(8, false, false); }},
      {"crumpled-cloth", [] { cloth_from_start(8, false, true); }},
      {"hung-default-cloth", [] { cloth_from_start(Settings().substeps, true, false); }},
      {"crumpled-default-cloth", [] { cloth_from_start(Settings().substeps, true, true); }},
      {"rope", rope},
      {"dam", [] { dam_break(1, 960); }},
      {"wide-dam", [] { dam_break(10, 0); }},
      {"heap", heap},
      {"asleep", asleep}};
  const auto found = cases.find(count > 1 ? arguments[1] : "");
  if (found == cases.end()) return 2;
  found->second();
  fmt::print("\n");
}
