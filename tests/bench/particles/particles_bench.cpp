// Times worlds that hold one kind of particle, and a cloth, from the first tick. Prints a line of JSON for
// each.

#include <algorithm>
#include <cstdlib>
#include <new>
#include <string>
#include <vector>

#include "../physics/timing.hpp"
#include "core/format.hpp"
#include "world/world.hpp"

namespace {

using namespace weft::world;

// Long enough for the volcano's first eruption.
constexpr int kTicks = 720;

std::size_t allocations = 0;

struct Case {
  std::string name;
  Settings settings;
  std::vector<Definition> objects;
};

std::vector<Definition> thousand(const std::string& fx, const std::string& fy, const std::string& fz) {
  std::vector<Definition> particles;
  particles.reserve(1000);
  for (int index = 0; index < 1000; ++index) {
    particles.emplace_back(
        Particle{.p0_fis = {index * 0.01, 4, 1}, .v0_fis = {0, 1, 2}, .fx = fx, .fy = fy, .fz = fz});
  }
  return particles;
}

std::vector<Case> all_cases() {
  const auto springs = thousand("-4x - 0.1vx + sin(t)", "9.81 - 3(y - 4)", "-z * (1 + x^2)");
  const auto waves = thousand("-x * abs(cos(0.2t))", "20 * tanh(sin(t + x)) - y", "-z * exp(-x^2 / 50)");
  const Settings euler{.particle_ground = false};
  const Settings rk4{.particle_integrator = Integrator::rk4, .particle_ground = false};
  const Cloth cloth{
      .from = {-4.95, 12}, .to = {4.95, 2.1}, .columns = 100, .rows = 100, .pin = ClothPins::edge};
  const Emitter emitter{.radius = 3,
                        .lifetime = 2,
                        .rate = 50'000,
                        .rotate = -500,
                        .force = -10,
                        .spinning = -10,
                        .friction = 0.05};
  return {
      {"100 x 100 cloth", {.bounds = {{-8, 0}, {8, 13}}, .sleep = false}, {cloth}},
      {"100,000 emitter particles", {}, {emitter}},
      {"volcano at its cap of 4,000", {.gravity = 1}, {Volcano{.power = 3, .max_particles = 4000}}},
      {"1,000 x 3 formulas, springs, euler", euler, springs},
      {"1,000 x 3 formulas, springs, rk4", rk4, springs},
      {"1,000 x 3 formulas, waves, euler", euler, waves},
      {"1,000 x 3 formulas, waves, rk4", rk4, waves},
  };
}

// Of the particle systems alone, over two seconds.
std::size_t count_allocations(const World& world) {
  Systems systems = world.systems();
  std::vector<Event> events;
  events.reserve(8);
  weft::physics::TickMeter meter;
  systems.step(world.settings(), world.time(), events, meter);
  const std::size_t before = allocations;
  for (int tick = 0; tick < 120; ++tick) systems.step(world.settings(), world.time(), events, meter);
  return allocations - before;
}

}  // namespace

// Inlined, these look to GCC like a `new` that is paired with `free`.
[[gnu::noinline]] void* operator new(std::size_t size) {
  ++allocations;
  if (void* memory = std::malloc(std::max<std::size_t>(size, 1))) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

int main() {
  for (const Case& each : all_cases()) {
    World world;
    world.configure(each.settings);
    for (const Definition& definition : each.objects) world.spawn({definition, ""});
    const std::string times = weft::bench::time_ticks(kTicks, [&] { world.step(); });
    fmt::print("{{\"name\":\"{}\",{},\"particles\":{},\"allocations\":{}}}\n", each.name, times,
               world.systems().live_particles(), count_allocations(world));
  }
}
