// Each line of the input is "METHOD PARAMS". A line that starts with "@" is a second caller's.

#include <cstdint>
#include <cstdlib>
#include <sstream>

#include "../unit/commands/test_room.hpp"
#include "commands/scenes.hpp"

namespace {

// Small enough that no input is slow merely for its size.
constexpr weft::limits::WorldLimits kLimits{.objects = 40, .points = 400, .work = 60'000, .particles = 2000};
constexpr int kMostLines = 40;
constexpr int kMostTicks = 4;

void run_line(weft::commands::TestRoom& room, std::string_view line) {
  using weft::commands::parse_json;
  const bool second = line.starts_with('@');
  room.as(second ? "second" : "first");
  line.remove_prefix(second ? 1 : 0);
  const std::size_t space = std::min(line.find(' '), line.size());
  // Large and always the same.
  if (line.starts_with("rpc.discover")) return;

  const std::uint64_t before = room.hash();
  try {
    const auto params = parse_json(space == line.size() ? "{}" : line.substr(space));
    if (!weft::commands::Json::accept(room.call_for_text(line.substr(0, space), params, kMostTicks)))
      std::abort();
  } catch (const weft::Refusal&) {
    if (room.hash() != before) std::abort();
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  weft::commands::TestRoom room(kLimits);
  std::istringstream lines(std::string(reinterpret_cast<const char*>(data), size));
  std::string line;
  for (int count = 0; count < kMostLines && std::getline(lines, line); ++count) run_line(room, line);

  // Whatever commands can build must come back from its export. A refusal here is a finding.
  const auto again = weft::commands::read_scene(room.call("scene.export"), kLimits);
  if (again.world.hash() != room.hash() || !again.warnings.empty()) std::abort();
  return 0;
}
