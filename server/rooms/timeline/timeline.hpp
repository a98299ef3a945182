#pragma once

#include <chrono>
#include <memory>
#include <optional>

#include "rooms/timeline/moment.hpp"

namespace weft::rooms {

class HistoryBudget;
class HistoryBuffer;

// One room's recent past, back to the last reset or load at most. It belongs to the thread that steps the
// room. Every call takes the room's `world_session` as it is now.
class Timeline {
 public:
  Timeline(std::shared_ptr<HistoryBudget> budget, const world::WorldSession& world_session);
  Timeline(const Timeline&) = delete;
  Timeline& operator=(const Timeline&) = delete;
  ~Timeline();

  // Call these after every edit and every tick.
  void record(const world::Edit& edit, const world::WorldSession& world_session);
  void stepped(const world::WorldSession& world_session,
               std::chrono::steady_clock::time_point now = std::chrono::steady_clock::now());

  Tick first() const;
  // Beyond the world's tick after a seek, until a step or an edit discards the future.
  Tick last() const { return last_; }
  // Whether nothing but seeks has happened since a seek.
  bool rewound() const { return rewound_to_.has_value(); }

  // The world after that tick's edits, with no grabs. Refuses a tick outside the timeline.
  world::World world_at(Tick tick, const world::WorldSession& world_session);
  // Likewise, but with any replay left to whoever takes it.
  Moment moment(Tick tick, const world::WorldSession& world_session) const;
  // The edit that goes there. Apply and record it like any other.
  world::edit::Replace seek(Tick tick, const world::WorldSession& world_session);

  // Up to the world's tick. It shares the timeline's bytes, so it is quick; encode it on another thread.
  Recording recording(const world::WorldSession& world_session) const;

 private:
  Recording way_to(Tick tick) const;
  void restart(const world::World& world);
  bool discard_future();
  void take_restore_point(const world::World& world, bool jump);

  std::shared_ptr<HistoryBudget> budget_;
  std::unique_ptr<HistoryBuffer> buffer_;
  Tick last_ = 0;
  Tick restore_point_tick_ = 0;
  std::chrono::steady_clock::time_point restore_point_time_;
  // How `record` tells the edit of a seek from a reset or a load.
  std::weak_ptr<const Bytes> sought_world_;
  std::optional<Tick> rewound_to_;
};

}  // namespace weft::rooms
