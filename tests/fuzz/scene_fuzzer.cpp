// The input is a scene file's bytes.

#include <cstdint>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <optional>

#include "commands/scenes.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  namespace commands = weft::commands;
  // Small enough that no input is slow merely for its size.
  constexpr weft::limits::WorldLimits kLimits{
      .objects = 40, .points = 400, .work = 60'000, .particles = 2000};

  std::optional<weft::world::World> world;
  try {
    const auto file = commands::parse_json_file({reinterpret_cast<const char*>(data), size});
    world = commands::read_scene(file, kLimits).world;
  } catch (const weft::Refusal&) {
    return 0;
  }
  for (int tick = 0; tick < 3; ++tick) world->step();

  // Whatever loads must come back from its export. A refusal here is a finding.
  const auto again = commands::read_scene(commands::parse_json(commands::write_scene(*world)), kLimits);
  if (again.world.hash() != world->hash() || !again.warnings.empty()) std::abort();
  return 0;
}
