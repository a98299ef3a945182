// Usage: ticks_bench [CASE...]. Steps worlds that are dear or large. For each it prints the slowest tick, the
// longest time without an interruption point, the peak of the heap, and the hash or the refusal.
#include <fmt/format.h>
#include <malloc.h>

#include <algorithm>
#include <string_view>

#include "core/interruption.hpp"
#include "physics/timing.hpp"
#include "support/heavy_worlds.hpp"

namespace {

using namespace weft;
using namespace weft::testing;
using namespace weft::world;

struct Case {
  std::string_view name;
  int ticks = 1;
  std::function<World()> make;
};

World large_cloth(ClothPins pins, double top) {
  return world_with_each(1, [=](int /*i*/) { return Cloth{{-3, top}, {3, top - 6}, 540, 540, pins}; });
}

World blob_heap() {
  return world_with_each(
      5000, [](int i) { return SoftBody{.at = grid_cell(i, 500, 0.42), .radius = 0.19}; },
      empty_world({.bounds = {{-8, 0}, {202, 9}}}));
}

World long_ropes() {
  return world_with_each(
      30,
      [](int i) {
        return Rope{{-900, 1.0 + i}, {900, 1.0 + i}, 10'000};
      },
      empty_world({.bounds = {{-1000, 0}, {1000, 40}}}));
}

// One fast ball among sleepers, with one more that it cannot reach.
World struck_sleepers() {
  World world = world_with_each(
      19'998,
      [](int i) {
        return Ball{grid_cell(i, 200, 0.03), 0.01};
      },
      empty_world({.gravity = 0, .bounds = {{-8, 0}, {100, 9}}}));
  world.spawn({Ball{{90, 5}}});
  for (int tick = 0; tick < 50; ++tick) world.step();
  world.spawn({Ball{{0, 8}, 0.01, {200, 0}}});
  return world;
}

World springs_on_a_pin() {
  World world = world_with_each(1, [](int /*i*/) { return Cloth{{-3, 8}, {3, 2}, 40, 40}; });
  for (GrabId grab = 1; grab <= 1024; ++grab) world.grab(grab, {1, 40 + grab});
  return world_with_each(
      19'999,
      [](int i) {
        return Link{{1, 0}, {1, 1U + i % 1500}, LinkType::spring, 0.01};
      },
      std::move(world));
}

World cloth_in_lava() {
  World world = world_with_each(8, [](int /*i*/) { return Volcano{{0, 0}, 3, 20'000}; });
  for (int tick = 0; tick < 500; ++tick) world.step();
  world.spawn({Cloth{{-1, 5}, {1, 3}, 500, 500}});
  return world;
}

World slow_field() {
  std::string remainders = "1e300%(x*1e-300)";
  while (remainders.size() < 900) remainders += "+1e300%(y*1e-300)";
  World world = world_with_each(1, [](int /*i*/) { return Cloth{{1, 8}, {5, 4}, 100, 100}; });
  world.spawn({ForceField{remainders, remainders}});
  return world;
}

std::vector<Case> cases() {
  return {
      {"six-ropes", 3, [] { return close_ropes(6, 10'000); }},
      {"six-coarse-ropes", 20, [] { return close_ropes(6, 500); }},
      {"folded-rope", 3, [] { return folded_rope(10'000); }},
      {"poured-rope", 90, [] { return poured_rope(2500); }},
      {"balls-on-boxes", 3, [] { return balls_on_boxes(2000, 2000); }},
      {"balls-on-fewer-boxes", 10, [] { return balls_on_boxes(2000, 200); }},
      {"cloth-in-boxes", 5, [] { return cloth_in_boxes(316, 20); }},
      {"cloth-in-more-boxes", 3, [] { return cloth_in_boxes(316, 2000); }},
      {"few-blobs-on-a-spot", 10, [] { return blobs_on_one_spot(200); }},
      {"blobs-on-a-spot", 3, [] { return blobs_on_one_spot(10'000); }},
      {"balls-on-a-spot", 5, [] { return balls_on_one_spot(20'000); }},
      {"balls-in-balls", 3, [] { return balls_in_balls(20'000); }},
      {"zipped-ropes", 3, [] { return zipped_ropes(10'000); }},
      {"struck-sleepers", 2, struck_sleepers},
      {"springs-on-a-pin", 2, springs_on_a_pin},
      {"cloth-in-lava", 3, cloth_in_lava},
      {"slow-field", 1, slow_field},
      {"ball-pile", 60, [] { return ball_pile(20'000); }},
      {"blob-heap", 25, blob_heap},
      {"long-ropes", 2, long_ropes},
      {"hung-cloth", 60, [] { return large_cloth(ClothPins::corners, 8.9); }},
      {"dropped-cloth", 60, [] { return large_cloth(ClothPins::none, 6.1); }},
  };
}

void run(const Case& each) {
  World world = each.make();
  double slowest = 0;
  double longest_gap = 0;
  double last = 0;
  std::size_t peak_bytes = 0;
  int calls = 0;
  const auto look = [&] {
    longest_gap = std::max(longest_gap, bench::processor_ms() - last);
    // Reading the heap is slow.
    if (calls++ % 64 == 0) {
      const auto heap = mallinfo2();
      peak_bytes = std::max(peak_bytes, heap.uordblks + heap.hblkhd);
    }
    last = bench::processor_ms();
    return false;
  };
  const InterruptionScope scope(look);
  std::string refusal;
  for (int tick = 0; tick < each.ticks && refusal.empty(); ++tick) {
    const double start = last = bench::processor_ms();
    try {
      world.step();
    } catch (const Refusal& error) {
      refusal = fmt::format("tick {}: {}", tick, error.what());
    }
    look();
    slowest = std::max(slowest, last - start);
  }
  fmt::print("{:22} {:6.0f} ms a tick, {:4.0f} ms unbroken, {:4} MB, {}\n", each.name, slowest, longest_gap,
             peak_bytes >> 20U, refusal.empty() ? fmt::format("{:016x}", world.hash()) : refusal);
  std::fflush(stdout);
}

}  // namespace

int main(int count, char** arguments) {
  const std::vector<std::string_view> wanted(arguments + 1, arguments + count);
  for (const Case& each : cases()) {
    if (wanted.empty() || std::ranges::count(wanted, each.name) > 0) run(each);
  }
}
