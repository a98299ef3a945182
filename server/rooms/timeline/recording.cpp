#include "rooms/timeline/recording.hpp"

#include "core/archive.hpp"
#include "core/parallel.hpp"
#include "core/version.hpp"
#include "rooms/limits/storage.hpp"

namespace weft::rooms {
namespace {

constexpr std::string_view kRecordingName = "weft-recording ";
constexpr std::string_view kRecordingLine = "weft-recording 2\n";
constexpr std::string_view kBareRecordingLine = "weft-recording 1\n";

void check_recording(const Recording& recording) {
  Reader::require(!recording.restore_points.empty(), "it has no restore point");
  Reader::require(recording.restore_points.begin()->second.world && recording.end.world,
                  "a checkpoint is missing");
  for (const auto& [tick, restore_point] : recording.restore_points) {
    Reader::require(tick <= recording.last_tick, "a restore point lies past the end");
    Reader::require(restore_point.world || !restore_point.jump, "a checkpoint is missing");
  }
  Reader::require(recording.last_tick - recording.first_tick() <= limits::kMaxRecordingTicks,
                  "it is longer than any recording");
}

world::WorldSession world_session_at(Tick tick, const RestorePoint& restore_point,
                                     const limits::WorldLimits& limits) {
  world::World world = decompress_world(*restore_point.world, limits);
  Reader::require(world.tick() == tick, "a checkpoint is at the wrong tick");
  return scratch_world_session(std::move(world));
}

}  // namespace

RestorePoint restore_point_of(const world::World& world) {
  // A smaller world is hashed before a helper has woken.
  constexpr std::size_t kLeastSharedBytes = 2U << 20U;
  const ThreadTeam team(world.memory_bytes() < kLeastSharedBytes ? 1 : 2);
  RestorePoint restore_point;
  parallel_for(2, [&](std::size_t part) {
    if (part == 0) restore_point.world = compress_world(world);
    if (part == 1) restore_point.hash = world.hash();
  });
  return restore_point;
}

std::size_t Recording::bytes() const {
  std::size_t total = edits.bytes() + (end.world ? end.world->size() : 0);
  for (const auto& [tick, point] : restore_points) total += point.world ? point.world->size() : 0;
  return total;
}

Bytes encode_recording(const Recording& recording) {
  return Bytes(kRecordingLine) + compress(pack(recording));
}

Recording decode_recording(BytesView file) {
  if (!file.starts_with(kRecordingName)) refuse(ErrorCode::invalid_params, "this is not a Weft recording");
  const bool bare = file.starts_with(kBareRecordingLine);
  if (!bare && !file.starts_with(kRecordingLine)) {
    refuse(ErrorCode::invalid_params, "this recording has a newer format than Weft {} reads", version());
  }
  return unpack<Recording>(decompress(file.substr(kRecordingLine.size()), limits::kMaxRecordingBytes),
                           bare ? Layout::bare : Layout::chunks);
}

Replayed replay(const Recording& recording, const limits::WorldLimits& limits) {
  check_recording(recording);
  const bool comparable = recording.has_comparable_hashes();
  world::WorldSession world_session =
      world_session_at(recording.first_tick(), recording.restore_points.begin()->second, limits);
  std::size_t checked = 0;

  const auto agrees_with = [&](Tick tick, const RestorePoint& restore_point) {
    if (comparable && !restore_point.jump) {
      ++checked;
      return world_session.world().hash() == restore_point.hash;
    }
    if (restore_point.world) world_session = world_session_at(tick, restore_point, limits);
    return true;
  };

  for (const auto& [tick, restore_point] : recording.restore_points) {
    recording.edits.play_to(tick, world_session);
    if (!agrees_with(tick, restore_point)) return {world_session.world(), checked, restore_point.hash};
  }
  recording.edits.play_through(recording.last_tick, world_session);
  if (!agrees_with(recording.last_tick, recording.end))
    return {world_session.world(), checked, recording.end.hash};
  return {world_session.world(), checked, std::nullopt};
}

}  // namespace weft::rooms
