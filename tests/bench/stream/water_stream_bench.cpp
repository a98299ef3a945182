// Times taking and encoding each frame of a dam break of 20,000 particles. Prints a line of JSON.

#include <algorithm>
#include <chrono>
#include <vector>

#include "core/format.hpp"
#include "snapshot/codec/encoder.hpp"
#include "snapshot/snapshot_builder.hpp"

int main() {
  using namespace weft;
  constexpr std::size_t kTicks = 600;
  world::World world;
  world.spawn({world::Water{{-8, 0}, {4.5, 4}}, ""});
  world::WorldSession session(std::move(world));
  snapshot::SnapshotBuilder builder;
  snapshot::Encoder encoder;
  const auto frame_ms = [&] {
    const auto start = std::chrono::steady_clock::now();
    encoder.encode(builder.take(session, {}, false));
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  };

  std::vector<double> changed(kTicks);
  std::vector<double> unchanged(kTicks);
  for (std::size_t tick = 0; tick < kTicks; ++tick) {
    session.step();
    changed[tick] = frame_ms();
    unchanged[tick] = frame_ms();
  }
  std::ranges::sort(changed);
  std::ranges::sort(unchanged);
  fmt::print(R"({{"median": {:.3f}, "95th percentile": {:.3f}, "median while unchanged": {:.4f}}})"
             "\n",
             changed[kTicks / 2], changed[kTicks * 95 / 100], unchanged[kTicks / 2]);
}
