#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/refusal.hpp"
#include "rooms/storage/automatic_saves.hpp"
#include "rooms/storage/disk_budget.hpp"
#include "rooms/storage/records.hpp"
#include "world/world_session.hpp"

namespace weft::rooms {

class Committer;
class RoomLease;

// What a room may do, given its lease and the state of the store.
enum class LeaseStatus {
  ok,
  // The store takes no writes. Refuse edits; the world runs on.
  store_down,
  // The lease has run out with the store away. Refuse edits, and do not step.
  frozen,
  // The lease has run out and the store has yet to say who owns the room. Do nothing; ask again shortly.
  unconfirmed,
  // Another server has the room. Send everyone on, and close.
  lost,
};

// One open room's log in the store: checkpoints, and the edits since the last. It belongs to the thread that
// steps the room, and never waits.
class Journal {
 public:
  // Gets nothing once all is stored, or else the error for the caller: the outcome is then unknown.
  using Done = std::function<void(const std::optional<Refusal>&)>;

  // `recovered` is null for a new room.
  Journal(std::shared_ptr<Committer> committer, std::shared_ptr<RoomLease> lease, const Recovered* recovered);
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  // Writes what is pending and then gives up the lease, both in the background.
  ~Journal();

  // Cheap, and safe from any thread. It changes with no notice, so ask before each turn.
  LeaseStatus lease_status() const;
  // Refuses, with the cause, unless the lease's status is ok.
  void check_writable() const;
  // Its last write failed, so memory holds the only copy of some changes.
  bool unsaved() const;
  // What its writes count against. With saving off there is no limit.
  const DiskBudget& disk() const;
  // Whether anything but motion ever happened here. Until then nothing is stored.
  bool edited() const { return edited_; }

  // With saving off the store keeps the world and the saves as they were then. Only changes of access still
  // reach it, with `when_stored` or `checkpoint_if_changed`, and only if it has the room.
  bool saving() const { return saving_; }
  bool stores_access() const { return saving_ || stored_.has_value(); }
  void stop_saving(const world::WorldSession& world_session);
  // Writes all that the store lacks, in one commit. Refuses if the store is down or full.
  void resume_saving(const world::WorldSession& world_session);
  std::size_t memory_bytes() const;

  // Each takes `world_session` as it is after the change.
  void record(const world::Edit& edit, const world::WorldSession& world_session);
  void stepped(const world::WorldSession& world_session);
  void set_access(Bytes access, const world::WorldSession& world_session);
  // Call it before closing, so that the room opens with nothing to replay.
  void checkpoint_if_changed(const world::WorldSession& world_session);
  // Deletes all that is stored of the room. Nothing may be recorded after it.
  void erase_room();

  // Calls `done` when every edit so far is stored, and the world to within kMaxUnstoredTicks: at once if
  // that is so already, or else from the store's thread.
  void when_stored(const world::WorldSession& world_session, Done done);

  // Empty if it was never set.
  const Bytes& access() const { return access_; }

  const Saves& saves() const { return saves_; }
  std::vector<std::string> save_names() const;
  // Of all saves together, as they are stored.
  std::size_t save_bytes() const;
  // Nothing if there is no such save. Refuses one that is damaged.
  std::optional<Bytes> read_save(const std::string& name) const;
  void write_save(const std::string& name, SharedBytes compressed, const world::WorldSession& world_session);
  // Named or automatic. False if there was no such save.
  bool erase_save(const std::string& name);

  const AutomaticSaves& automatic_saves() const { return automatic_saves_; }
  // Numbers and names it. Call it before the edit that replaced that world is recorded: then no crash can
  // leave the store with neither.
  void write_automatic_save(AutomaticSave save, const world::WorldSession& world_session);

  // As it was written, and unchecked. Null if there is none.
  SharedBytes plots() const { return plots_; }
  // It goes with the next flush and nobody waits for it. It is no reason to store a room that was never
  // edited.
  void write_plots(SharedBytes compressed);

 private:
  // What the store had of the room when saving was switched off.
  struct Stored {
    // Access shares a record with the world, so that has to be written again with it.
    Checkpoint checkpoint;
    std::map<std::string, SharedBytes::weak_type> saves;
    // Their names are never used again.
    std::set<std::string> automatic_saves;
    std::size_t save_bytes = 0;
  };

  Changes saves_changed_since(const Stored& stored) const;
  void write_saves(Changes changes);
  std::size_t all_save_bytes() const { return save_bytes() + automatic_saves_.bytes(); }
  bool has_checkpoint_within(Tick ticks, const world::WorldSession& world_session) const;
  bool checkpoint_due(const world::WorldSession& world_session) const;
  void checkpoint(const world::WorldSession& world_session);
  // `changes` go into the same commit.
  void write_checkpoint(const world::WorldSession& world_session, Changes changes);

  std::shared_ptr<Committer> committer_;
  std::shared_ptr<RoomLease> lease_;
  bool edited_ = false;
  bool changed_ = false;
  bool saving_ = true;
  std::optional<Stored> stored_;
  Bytes access_;
  Saves saves_;
  AutomaticSaves automatic_saves_;
  SharedBytes plots_;
  SharedBytes stored_start_;
  // Entries can only follow a checkpoint that this journal made.
  std::optional<Tick> checkpoint_tick_;
  std::chrono::steady_clock::time_point checkpoint_time_;
  // Of the last checkpoint: its world as saved, and in memory.
  std::size_t checkpoint_bytes_ = 0;
  std::size_t checkpoint_memory_bytes_ = 0;
};

}  // namespace weft::rooms
