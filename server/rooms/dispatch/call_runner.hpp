#pragma once

#include <memory>
#include <vector>

#include "commands/method.hpp"
#include "rooms/forker.hpp"
#include "rooms/request.hpp"
#include "rooms/room_state.hpp"
#include "rooms/schedule/background_queue.hpp"

namespace weft::rooms {

struct Request {
  std::shared_ptr<Client> client;
  std::vector<Call> calls;
  std::shared_ptr<PendingAnswer> answer;
  Time arrived;
  // The first call that has no outcome yet.
  std::size_t next = 0;
  bool changed_stored_state = false;
  // It has a call that ends a `world.step`, from someone who may make it.
  bool interrupts = false;

  bool done() const { return next == calls.size(); }
};

// Checks and runs single calls. Editors and watchers have one each, so that neither waits for the other's
// work in the background.
class CallRunner {
 public:
  CallRunner(RoomState& room, Priority priority);

  // Runs the request's next call and moves on, unless that is a `world.step`: then it gives the job.
  std::unique_ptr<commands::StepJob> execute(Request& request);
  // Gives the next call its result, which must be no job. `memory` is held until a deferred one is written.
  void give_result(const Request& request, commands::Reply reply, MemoryCharge memory = {});
  // Call it once a request has run, so that its answer waits for the store if it must.
  void finish(const Request& request);
  // Refuses all that is left of it.
  void turn_away(Request request, const Refusal& why);

  // No call may run while it is. It gives no notice when it has room again.
  bool background_is_full() const;

 private:
  bool is_stored(const commands::Method& method) const;
  void note_edit(Request& request, const commands::Method& method);
  void defer(const Request& request, commands::Deferred result, MemoryCharge memory);
  void check_allowed(const Request& request, const commands::Method& method);
  void check_space(const commands::Method& method);
  Refusal counted(const Refusal& refusal, Person& caller);

  RoomState& room_;
  std::shared_ptr<BackgroundQueue> background_;
  std::shared_ptr<BackgroundQueue> refusals_;
  Forker forker_;
};

}  // namespace weft::rooms
