#include "rooms/storage/records.hpp"

#include <spdlog/spdlog.h>

#include "core/memory_budget.hpp"
#include "rooms/limits/storage.hpp"

namespace weft::rooms {
namespace {

constexpr const char* kCheckpointRecord = "checkpoint";
constexpr const char* kStartRecord = "start";
constexpr const char* kPlotsRecord = "plots";
constexpr const char* kJournalPrefix = "journal/";
constexpr std::string_view kSavePrefix = "save/";
constexpr std::string_view kAutomaticPrefix = "automatic/";

std::string page_name(std::uint32_t number) { return kJournalPrefix + std::to_string(number); }

template <class Use>
auto read_record(const store::Records& records, const std::string& name, const Use& use) {
  try {
    const auto found = records.find(name);
    Reader::require(found != records.end(), "it is missing");
    return use(decompress(found->second, limits::kMaxRecordBytes));
  } catch (const Refusal& refusal) {
    refuse(refusal.code(), "in its record \"{}\", {}", name, refusal.what());
  }
}

template <class Play>
void replay_journal(const store::Records& records, world::WorldSession& world_session, const Play& play) {
  const Tick checkpoint_tick = world_session.world().tick();
  std::uint32_t number = 0;
  for (const auto& [name, data] : records) {
    if (!name.starts_with(kJournalPrefix)) continue;
    // By count and not by this name, so that a gap shows as a missing record.
    read_record(records, page_name(number++), [&](BytesView bytes) {
      const auto page = unpack_record<JournalPage>(bytes);
      Reader::require(page.tick >= world_session.world().tick() &&
                          page.tick - checkpoint_tick <= limits::kMaxJournalTicks,
                      "its tick is out of range");
      play(page, world_session);
    });
  }
}

Recovered read_checkpoint(const store::Records& records, const limits::WorldLimits& limits) {
  const SharedBytes start = read_record(records, kStartRecord, share);
  return read_record(records, kCheckpointRecord, [&](BytesView bytes) {
    auto checkpoint = unpack_record<Checkpoint>(bytes);
    Reader::require(checkpoint.world != nullptr, "it has no world");
    return Recovered{
        world::WorldSession(world::World::load(*checkpoint.world, limits), start, checkpoint.paused),
        std::move(checkpoint.access), checkpoint.world->size()};
  });
}

Recovered read_world(const store::Records& records, const limits::WorldLimits& limits) {
  std::optional<Recovered> recovered = read_checkpoint(records, limits);
  // These ticks fitted once, and to give them up for want of memory would lose them for good.
  const MemoryScope unlimited(nullptr);
  try {
    replay_journal(records, recovered->world_session, [](const JournalPage& page, auto& world_session) {
      page.edits.play_through(page.tick, world_session);
    });
  } catch (const Refusal& refusal) {
    if (refusal.code() != ErrorCode::over_limit) throw;
    // An earlier version may have run a tick that this one abandons, so the edits are kept without the ticks.
    // Any other limit refuses again.
    recovered.reset();
    recovered = read_checkpoint(records, limits);
    replay_journal(records, recovered->world_session, [](const JournalPage& page, auto& world_session) {
      page.edits.apply_without_ticks(world_session);
    });
    recovered->world_session.apply(world::edit::SetPaused{true});
  }
  return std::move(*recovered);
}

// A damaged one is no reason to keep the room shut.
AutomaticSaves read_automatic_saves(const store::Records& records) {
  std::map<std::uint64_t, AutomaticSave> by_number;
  for (const auto& [name, data] : records) {
    if (!name.starts_with(kAutomaticPrefix)) continue;
    try {
      read_record(records, name, [&](BytesView bytes) {
        const auto save = unpack_record<AutomaticSave>(bytes);
        Reader::require(save.world && save.start &&
                            static_cast<std::size_t>(save.about.cause) < commands::kReplacementNames.size(),
                        "it is incomplete");
        by_number[save.number] = save;
      });
    } catch (const Refusal& refusal) {
      spdlog::warn("an automatic save is left out: {}", refusal.what());
    }
  }
  AutomaticSaves saves;
  for (auto& [number, save] : by_number) saves.add(std::move(save));
  return saves;
}

}  // namespace

std::size_t Changes::bytes() const {
  std::size_t total = (checkpoint ? checkpoint->world->size() : 0) + (start ? start->size() : 0) +
                      (page ? page->edits.bytes() : 0) + (plots ? plots->size() : 0);
  for (const auto& [name, content] : saves) total += content ? content->size() : 0;
  for (const auto& [name, save] : automatic_saves) total += save ? save->bytes() : 0;
  return total;
}

void Changes::append(Changes later) {
  growth += later.growth;
  if (later.erases_room) *this = {.erases_room = true, .growth = growth};
  touches = touches || later.touches;
  if (later.checkpoint) {
    checkpoint = std::move(later.checkpoint);
    page.reset();
  }
  if (later.start) start = std::move(later.start);
  if (later.plots) plots = std::move(later.plots);
  if (later.page) {
    if (!page) page.emplace();
    page->tick = later.page->tick;
    page->edits.append(later.page->edits);
  }
  for (auto& [name, content] : later.saves) saves[name] = std::move(content);
  for (auto& [name, save] : later.automatic_saves) automatic_saves[name] = std::move(save);
}

std::uint32_t Changes::page_number_after(std::uint32_t number) const {
  return (checkpoint ? 0 : number) + (page ? 1 : 0);
}

store::Write Changes::encode(const store::Lease& lease, std::uint32_t page_number) const {
  store::Write write{.lease = lease};
  if (erases_room) write.erase_prefix = "";
  if (checkpoint) {
    write.erase_prefix = kJournalPrefix;
    write.records[kCheckpointRecord] = compress(pack(*checkpoint));
  }
  if (start) write.records[kStartRecord] = compress(*start);
  if (plots) write.records[kPlotsRecord] = *plots;
  if (page) write.records[page_name(page_number_after(page_number) - 1)] = compress(pack(*page));
  for (const auto& [name, content] : saves) {
    write.records[std::string(kSavePrefix) + name] = content ? std::optional(*content) : std::nullopt;
  }
  for (const auto& [name, save] : automatic_saves) {
    write.records[std::string(kAutomaticPrefix) + name] =
        save ? std::optional(compress(pack(*save))) : std::nullopt;
  }
  return write;
}

Recovered recover(const store::Records& records, const limits::WorldLimits& limits) {
  Recovered recovered = read_world(records, limits);
  // Whoever held them is gone.
  recovered.world_session.apply(world::edit::DropGrabs{});

  for (const auto& [name, data] : records) {
    if (name == kPlotsRecord) recovered.plots = share(data);
    if (name.starts_with(kSavePrefix)) recovered.saves[name.substr(kSavePrefix.size())] = share(data);
  }
  recovered.automatic_saves = read_automatic_saves(records);
  return recovered;
}

}  // namespace weft::rooms
