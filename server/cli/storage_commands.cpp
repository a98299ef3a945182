#include "cli/storage_commands.hpp"

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "cli/machine.hpp"
#include "commands/scenes.hpp"
#include "core/format.hpp"
#include "core/parallel.hpp"
#include "rooms/limits/storage.hpp"
#include "rooms/timeline/recording.hpp"
#include "store/copy.hpp"

namespace weft::cli {
namespace {

// The recording's server may have had its limits raised.
limits::WorldLimits replay_limits() {
  constexpr std::size_t kHeadroom = 16;
  const limits::WorldLimits usual;
  return {.objects = usual.objects * kHeadroom,
          .points = usual.points * kHeadroom,
          .work = usual.work * kHeadroom,
          .particles = usual.particles * kHeadroom,
          .water = usual.water * kHeadroom};
}

Bytes read_recording_file(const std::string& file) {
  std::error_code failure;
  const auto size = std::filesystem::file_size(file, failure);
  if (failure) throw std::system_error(failure, "cannot read it");
  if (size > limits::kMaxRecordingBytes) {
    refuse(ErrorCode::over_limit, "it has {} bytes; the limit is {}", size, limits::kMaxRecordingBytes);
  }
  Bytes bytes(size, '\0');
  if (!std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    throw std::system_error(errno, std::generic_category(), "cannot read it");
  }
  return bytes;
}

void write_scene_file(const std::string& file, const world::World& world) {
  const std::string text = commands::write_scene(world);
  if (!(std::ofstream(file, std::ios::binary) << text << std::flush)) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + file);
  }
}

int replay_file(const std::string& file, const std::string& scene_file) {
  const rooms::Recording recording = rooms::decode_recording(read_recording_file(file));
  const rooms::Replayed replayed = rooms::replay(recording, replay_limits());
  const world::World& world = replayed.world;
  if (!scene_file.empty()) write_scene_file(scene_file, world);

  if (replayed.missed_hash) {
    fmt::print(stderr, "weft replay: {}: at tick {} the hash is {:016x}, but {:016x} was recorded\n", file,
               world.tick(), world.hash(), *replayed.missed_hash);
    return 1;
  }
  fmt::print("replayed ticks {} to {}, ending with hash {:016x}: ", recording.first_tick(), world.tick(),
             world.hash());
  if (recording.has_comparable_hashes()) {
    fmt::print("all {} hashes match\n", replayed.hashes_checked);
  } else {
    fmt::print(
        "another version of Weft recorded it, so it was opened from its checkpoints and no hash was "
        "checked\n");
  }
  return 0;
}

// What went wrong, if anything did.
std::string copy_one_room(store::Store& from, store::Store& to, const std::string& room, bool overwrite) {
  try {
    switch (store::copy_room(from, to, room, overwrite)) {
      case store::CopyOutcome::already_there:
        return "the target has it already; --overwrite replaces it";
      case store::CopyOutcome::in_use:
        return "a server is running it in the target";
      case store::CopyOutcome::copied:
        break;
    }
    return {};
  } catch (const store::Error& error) {
    if (error.kind() != store::Error::Kind::damaged) throw;
    return error.what();
  }
}

int copy_rooms(const std::string& from, const std::string& to, bool overwrite) {
  const auto source = store::open(from, {.read_only = true});
  const std::vector<std::string> rooms = source->rooms();
  // Port 0 takes no connections, so a request for the room in hand waits and tries again.
  const auto target = store::open(to, {.address = "127.0.0.1:0"});

  std::size_t copied = 0;
  for (const std::string& room : rooms) {
    const std::string fault = copy_one_room(*source, *target, room, overwrite);
    if (fault.empty()) {
      ++copied;
    } else {
      fmt::print(stderr, "weft copy: room {} was not copied: {}\n", room, fault);
    }
  }
  fmt::print("copied {} of {} rooms\n", copied, rooms.size());
  return copied == rooms.size() ? 0 : 1;
}

}  // namespace

int run_replay(const std::string& file, const std::string& scene_file) {
  set_thread_limits({.team = usable_cores(), .cores = usable_cores()});
  try {
    return replay_file(file, scene_file);
  } catch (const std::exception& error) {
    fmt::print(stderr, "weft replay: {}: {}\n", file, error.what());
    return 1;
  }
}

int run_copy(const std::string& from, const std::string& to, bool overwrite) {
  try {
    return copy_rooms(from, to, overwrite);
  } catch (const std::exception& error) {
    fmt::print(stderr, "weft copy: {}\n", error.what());
    return 1;
  }
}

}  // namespace weft::cli
