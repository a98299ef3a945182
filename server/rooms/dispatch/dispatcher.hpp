#pragma once

#include <list>
#include <memory>

#include "core/interruption.hpp"
#include "rooms/dispatch/call_runner.hpp"
#include "rooms/dispatch/watcher_queue.hpp"

namespace weft::rooms {

// Runs the editors' requests in the order of their arrival, a slice of time at a go, and the watchers'
// between them. While the first is in a `world.step`, other callers' reads go past it.
class Dispatcher {
 public:
  // `look_up` is called now and then during long work, to take in new requests. It says whether the room is
  // closing.
  Dispatcher(RoomState& room, std::function<bool()> look_up);

  // It leaves the world alone, so it may be called in the middle of a tick.
  void enqueue(Request request);
  void run(Time deadline);
  // As RoomState::step, and a pause that is overdue may abandon it.
  std::optional<std::vector<world::Event>> tick(Time now);
  // Ends the `world.step` that is under way, if one is, where it has got to.
  void end_step();
  // Refuses what has not run. What has is answered if the world is sound, and else its outcome is unknown.
  void abandon(bool world_is_sound);

  // No tick may come but those that a request asks for: one has begun and not ended, or a pause is overdue.
  bool holds_ticks(Time now) const;
  Time wake_time(Time now) const;
  WatcherQueue& watchers() { return watchers_; }

 private:
  void enqueue_editor(Request request);
  bool advance(Request& request, Time deadline);
  void execute(Request& request);
  void continue_step(Time deadline);
  void let_reads_pass(Time deadline);
  void let_overdue_pass();
  bool mid_request() const;
  // Whether a request that interrupts has waited too long to begin.
  bool has_overdue(Time now, const Person* other_than = nullptr) const;
  // Round a tick, or round a command of that caller.
  InterruptionScope interruptible(Time now, const Person* caller = nullptr);
  bool must_stop();

  RoomState& room_;
  std::function<bool()> look_up_;
  CallRunner runner_;
  WatcherQueue watchers_;
  std::list<Request> queue_;
  // Of the first request's next call.
  std::unique_ptr<commands::StepJob> step_;
  Time step_began_;
  // What may be interrupted just now.
  struct Work {
    const Person* caller = nullptr;
    Time began;
    Time next_look;
  } work_;
};

}  // namespace weft::rooms
