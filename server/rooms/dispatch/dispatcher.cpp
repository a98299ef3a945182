#include "rooms/dispatch/dispatcher.hpp"

#include <algorithm>
#include <set>

#include "rooms/limits/turns.hpp"
#include "rooms/methods/table.hpp"

namespace weft::rooms {
namespace {

// After this a step shows as `slow`, and runs at a lower priority.
constexpr std::chrono::milliseconds kLongStepTime{300};
// Work that is shorter than this never looks for a reason to stop.
constexpr std::chrono::milliseconds kLookUpTime{50};

bool only_reads(const Call& call) { return call.method->effect == commands::Effect::none; }
bool only_connection(const Call& call) { return is_out_of_band(*call.method); }
bool only_interrupts(const Call& call) { return interrupts_step(*call.method); }

}  // namespace

Dispatcher::Dispatcher(RoomState& room, std::function<bool()> look_up)
    : room_(room),
      look_up_(std::move(look_up)),
      runner_(room, Priority::interactive),
      watchers_(room, [this](Request request) { enqueue_editor(std::move(request)); }) {}

void Dispatcher::enqueue(Request request) {
  if (!room_.may_edit(*request.client->person) || watchers_.holds(*request.client)) {
    return watchers_.enqueue(std::move(request));
  }
  enqueue_editor(std::move(request));
}

void Dispatcher::enqueue_editor(Request request) {
  request.interrupts = std::ranges::any_of(request.calls, only_interrupts);
  // A full queue still takes the one command that would get it moving.
  const bool unblocks = request.interrupts && request.calls.size() == 1;
  if (queue_.size() < limits::kQueuedRequests * (unblocks ? 2 : 1))
    return queue_.push_back(std::move(request));
  runner_.turn_away(std::move(request),
                    {ErrorCode::over_limit, fmt::format("this room has {} requests waiting; try again later",
                                                        limits::kQueuedRequests)});
}

void Dispatcher::run(Time deadline) {
  // After a request that has held up ticks they get their turn, or long batches in a row would stop the
  // world.
  const bool held_up_ticks = mid_request();
  if (!step_) let_overdue_pass();
  while (!queue_.empty()) {
    if (!advance(queue_.front(), deadline)) break;
    runner_.finish(queue_.front());
    queue_.pop_front();
    if (held_up_ticks || Clock::now() >= deadline) break;
  }
  room_.in_long_step = step_ && Clock::now() - step_began_ > kLongStepTime;
  // Nobody sees half a batch.
  if (step_ || !mid_request()) watchers_.run(Clock::now() + limits::kSliceTime);
}

std::optional<std::vector<world::Event>> Dispatcher::tick(Time now) {
  const InterruptionScope scope = interruptible(now);
  return room_.step();
}

void Dispatcher::end_step() {
  if (!step_) return;
  Request& request = queue_.front();
  runner_.give_result(request, std::exchange(step_, nullptr)->finish(room_.simulation.world()));
  ++request.next;
  room_.edited = true;
  // A script that has the reply has the step's samples too.
  room_.subscriptions.flush();
}

void Dispatcher::abandon(bool world_is_sound) {
  step_.reset();
  for (const Request& request : std::exchange(queue_, {})) {
    if (world_is_sound) {
      runner_.finish(request);
    } else {
      request.answer->store_failed(
          {ErrorCode::unavailable, "the room closed, so this change's outcome is unknown"});
    }
  }
}

bool Dispatcher::holds_ticks(Time now) const { return mid_request() || has_overdue(now); }

Time Dispatcher::wake_time(Time now) const {
  if (queue_.empty()) return watchers_.wake_time(now);
  return !step_ && runner_.background_is_full() ? now + limits::kBackgroundPollTime : now;
}

// True once every call has run.
bool Dispatcher::advance(Request& request, Time deadline) {
  while (!request.done()) {
    if (step_) {
      let_reads_pass(deadline);
      continue_step(deadline);
    } else if (runner_.background_is_full() && !only_interrupts(request.calls[request.next])) {
      return false;
    } else {
      execute(request);
    }
    if (Clock::now() >= deadline) break;
  }
  return request.done();
}

// A long seek or load gives way to other people's pauses and loads, but not to its own sender's next.
void Dispatcher::execute(Request& request) {
  const InterruptionScope scope = interruptible(Clock::now(), request.client->person.get());
  step_ = runner_.execute(request);
  step_began_ = Clock::now();
}

void Dispatcher::continue_step(Time deadline) {
  const bool interrupted = Clock::now() - step_began_ >= limits::kUninterruptedStepTime &&
                           std::ranges::any_of(std::next(queue_.begin()), queue_.end(), &Request::interrupts);
  if (interrupted || !room_.simulation.may_move()) return end_step();
  std::optional<std::vector<world::Event>> events;
  Time now = Clock::now();
  do {
    events = tick(now);
    if (events) step_->after_tick(room_.simulation.world(), *events);
    now = Clock::now();
  } while (events && !step_->done() && now < deadline);
  room_.record_ticks();

  if (!events && room_.halt) {
    step_.reset();
    room_.edited = true;
    Request& request = queue_.front();
    request.answer->set(request.next++, *room_.halt);
  } else if (!events || step_->done()) {
    end_step();
  }
}

void Dispatcher::let_reads_pass(Time deadline) {
  // A caller's own commands keep their order.
  std::set<const Client*> waiting{queue_.front().client.get()};
  for (auto request = std::next(queue_.begin()); request != queue_.end();) {
    const bool passes = waiting.contains(request->client.get())
                            ? std::ranges::all_of(request->calls, only_connection)
                            : std::ranges::all_of(request->calls, only_reads);
    if (!passes) {
      waiting.insert(request++->client.get());
      continue;
    }
    while (!request->done()) {
      if (runner_.background_is_full()) return;
      runner_.execute(*request);
      if (!request->done() && Clock::now() >= deadline + limits::kWatcherBatchTime) return;
    }
    request = queue_.erase(request);
    if (Clock::now() >= deadline) return;
  }
}

// Only a request that does nothing else, and never past its sender's own commands.
void Dispatcher::let_overdue_pass() {
  const Time cutoff = Clock::now() - limits::kPauseWaitTime;
  std::set<const Client*> waiting;
  for (auto request = queue_.begin(); request != queue_.end() && request->arrived < cutoff; ++request) {
    const bool is_first_of_sender = waiting.insert(request->client.get()).second;
    if (is_first_of_sender && request->calls.size() == 1 && request->interrupts) {
      return queue_.splice(queue_.begin(), queue_, request);
    }
  }
}

bool Dispatcher::mid_request() const { return !queue_.empty() && (step_ || queue_.front().next > 0); }

bool Dispatcher::has_overdue(Time now, const Person* other_than) const {
  for (auto each = std::next(queue_.begin(), mid_request() ? 1 : 0); each != queue_.end(); ++each) {
    if (now - each->arrived < limits::kPauseWaitTime) break;
    if (each->interrupts && each->client->person.get() != other_than) return true;
  }
  return false;
}

InterruptionScope Dispatcher::interruptible(Time now, const Person* caller) {
  work_ = {.caller = caller, .began = now, .next_look = now + kLookUpTime};
  return InterruptionScope([this] { return must_stop(); });
}

bool Dispatcher::must_stop() {
  const Time now = Clock::now();
  if (now < work_.next_look) return false;
  work_.next_look = now + kLookUpTime;
  if (look_up_()) return true;
  // Work that is about to end is not thrown away for a pause that waited behind something else.
  return now - work_.began >= limits::kPauseWaitTime && has_overdue(now, work_.caller);
}

}  // namespace weft::rooms
