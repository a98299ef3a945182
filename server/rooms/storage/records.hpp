#pragma once

// A stored room. Each record is compressed, which also gives it a checksum.
//
//   checkpoint     a Checkpoint
//   start          the saved world that Reset comes back to
//   journal/N      a JournalPage, numbered from 0 since the checkpoint
//   save/NAME      a named save
//   automatic/NAME an AutomaticSave
//   plots          what was plotted, if the room records that

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "core/archive.hpp"
#include "rooms/storage/automatic_saves.hpp"
#include "rooms/timeline/edit_log.hpp"
#include "store/store.hpp"

namespace weft::rooms {

struct Checkpoint {
  static constexpr std::uint8_t kTag = 0x80;

  SharedBytes world;
  bool paused = false;
  // In here so that a room can never open without it.
  Bytes access;

  WEFT_FIELDS(world, paused, access)
};

struct JournalPage {
  static constexpr std::uint8_t kTag = 0x81;

  // How far the world has run.
  Tick tick = 0;
  EditLog edits;

  WEFT_FIELDS(tick, edits)
};

// Weft 1.0 began a record with its count of members, which is below every record's tag.
template <Tagged Record>
Record unpack_record(BytesView bytes) {
  const bool is_chunk = Reader(bytes).get<std::uint8_t>() == Record::kTag;
  return unpack<Record>(bytes, is_chunk ? Layout::chunks : Layout::bare);
}

// Compressed. Among changes, null means erased.
using Saves = std::map<std::string, SharedBytes>;

// What a room has yet to store.
struct Changes {
  std::optional<Checkpoint> checkpoint;
  SharedBytes start;
  std::optional<JournalPage> page;
  Saves saves;
  // Nothing means erased.
  std::map<std::string, std::optional<AutomaticSave>> automatic_saves;
  SharedBytes plots;
  // The whole room goes, and nothing follows.
  bool erases_room = false;
  // Asks for a write even if it has nothing, which marks the room as used.
  bool touches = false;
  // At most how much larger these make the stored room.
  std::size_t growth = 0;

  bool empty() const {
    return !checkpoint && !page && saves.empty() && automatic_saves.empty() && !plots && !erases_room &&
           !touches;
  }
  std::size_t bytes() const;
  bool changes_size() const {
    return growth > 0 || erases_room || !saves.empty() || !automatic_saves.empty();
  }
  void append(Changes later);
  // Given the number that this write's page would get if there were no checkpoint, the next write's.
  std::uint32_t page_number_after(std::uint32_t number) const;
  store::Write encode(const store::Lease& lease, std::uint32_t page_number) const;
};

struct Recovered {
  world::WorldSession world_session;
  Bytes access;
  // Of the checkpoint's world, uncompressed.
  std::size_t checkpoint_bytes = 0;
  Saves saves;
  AutomaticSaves automatic_saves;
  SharedBytes plots;
};

// Loads the checkpoint and replays the journal. Refuses damage, naming the record.
Recovered recover(const store::Records& records, const limits::WorldLimits& limits);

}  // namespace weft::rooms
