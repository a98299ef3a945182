#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "rooms/rollback.hpp"
#include "rooms/services.hpp"
#include "rooms/storage/storage.hpp"
#include "rooms/timeline/timeline.hpp"

namespace weft::rooms {

// There was no way back from a tick. The room must close, and store nothing more.
class WorldLost : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A room's WorldSession. Every change goes through here, so that the history and the journal miss no edit.
class Simulation {
 public:
  Simulation(OpenedRoom opened, const Services& services);

  // `before_recording` runs once the world has taken the edit.
  void apply(const world::Edit& edit, const std::function<void()>& before_recording = {});
  // If it throws anything but WorldLost, the tick is abandoned and the world is as it was. The journal
  // needs only the last of a run of ticks, which is for the caller to tell it.
  std::vector<world::Event> step();

  const world::WorldSession& world_session() const { return world_session_; }
  const world::World& world() const { return world_session_.world(); }
  Timeline& timeline() { return timeline_; }
  Journal& journal() { return *journal_; }
  const Journal& journal() const { return *journal_; }

  // False once this server cannot be sure that the room is its own.
  bool may_move() const;
  // Whether a rewind could take back anything that was built.
  bool built_within_timeline() const { return built_tick_ > timeline_.first(); }
  // How long a tick has lately taken.
  double step_ms() const { return step_ms_; }
  std::size_t memory_bytes() const;

 private:
  void roll_back();
  void count_step_time(Clock::duration took);

  Metrics& metrics_;
  std::unique_ptr<Journal> journal_;
  world::WorldSession world_session_;
  Timeline timeline_;
  Rollback rollback_;
  double step_ms_ = 0;
  Tick built_tick_ = 0;
};

}  // namespace weft::rooms
