#include "rooms/timeline/recording.hpp"

#include "core/archive.hpp"
#include "core/limits/storage.hpp"
#include "core/version.hpp"

namespace weft::rooms {
namespace {

constexpr std::string_view kRecordingName = "weft-recording ";
constexpr std::string_view kRecordingLine = "weft-recording 1\n";

void check_recording(const Recording& recording) {
  Reader::require(!recording.snapshots.empty(), "it has no snapshot");
  Reader::require(recording.snapshots.begin()->second.world && recording.end.world,
                  "a checkpoint is missing");
  for (const auto& [tick, snapshot] : recording.snapshots) {
    Reader::require(tick <= recording.last_tick, "a snapshot lies past the end");
    Reader::require(snapshot.world || !snapshot.jump, "a checkpoint is missing");
  }
  Reader::require(recording.last_tick - recording.first_tick() <= limits::kMaxRecordingTicks,
                  "it is longer than any recording");
}

world::Stage stage_at(Tick tick, const Snapshot& snapshot, const limits::WorldLimits& limits) {
  world::World world = decompress_world(*snapshot.world, limits);
  Reader::require(world.tick() == tick, "a checkpoint is at the wrong tick");
  return scratch_stage(std::move(world));
}

}  // namespace

Snapshot snapshot_of(const world::World& world) { return {world.hash(), compress_world(world)}; }

Bytes encode_recording(const Recording& recording) {
  return Bytes(kRecordingLine) + compress(pack(recording));
}

Recording decode_recording(BytesView file) {
  if (!file.starts_with(kRecordingName)) refuse(ErrorCode::invalid_params, "this is not a Weft recording");
  if (!file.starts_with(kRecordingLine)) {
    refuse(ErrorCode::invalid_params, "this recording has a newer format than Weft {} reads", version());
  }
  return unpack<Recording>(decompress(file.substr(kRecordingLine.size()), limits::kMaxRecordingBytes));
}

Replayed replay(const Recording& recording, const limits::WorldLimits& limits) {
  check_recording(recording);
  const bool comparable = recording.version == version();
  world::Stage stage = stage_at(recording.first_tick(), recording.snapshots.begin()->second, limits);
  std::size_t checked = 0;

  const auto agrees_with = [&](Tick tick, const Snapshot& snapshot) {
    if (comparable && !snapshot.jump) {
      ++checked;
      return stage.world().hash() == snapshot.hash;
    }
    if (snapshot.world) stage = stage_at(tick, snapshot, limits);
    return true;
  };

  for (const auto& [tick, snapshot] : recording.snapshots) {
    recording.edits.play_to(tick, stage);
    if (!agrees_with(tick, snapshot)) return {stage.world(), checked, snapshot.hash};
  }
  recording.edits.play_to(recording.last_tick, stage);
  recording.edits.apply(stage);
  if (!agrees_with(recording.last_tick, recording.end)) return {stage.world(), checked, recording.end.hash};
  return {stage.world(), checked, std::nullopt};
}

}  // namespace weft::rooms
