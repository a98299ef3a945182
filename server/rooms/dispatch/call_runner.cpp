#include "rooms/dispatch/call_runner.hpp"

#include "rooms/methods/room_context.hpp"
#include "rooms/methods/table.hpp"
#include "rooms/metrics.hpp"

namespace weft::rooms {
namespace {

// A result that waits to be written may hold a copy of the world. Together they may hold this many points.
constexpr std::size_t kPointsInBackground = 500'000;
// Even the copy of an empty world takes memory, which is counted as this many points.
constexpr std::size_t kPointsPerCopy = 1000;

// Counts one command, or else gives the refusal.
std::optional<Refusal> spend_command(RateLimiter& rate_limiter, const Policy& policy, double cost = 1) {
  const std::size_t per_second = policy.limits.commands_per_second;
  if (rate_limiter.try_acquire(static_cast<double>(per_second), Clock::now(), cost)) return std::nullopt;
  return Refusal(ErrorCode::over_limit,
                 fmt::format("too many commands: one caller may send {} a second", per_second));
}

}  // namespace

CallRunner::CallRunner(RoomState& room, Priority priority)
    : room_(room),
      background_(std::make_shared<BackgroundQueue>(room.services.scheduler, priority)),
      refusals_(std::make_shared<BackgroundQueue>(room.services.scheduler, Priority::interactive)),
      forker_(room.services) {}

std::unique_ptr<commands::StepJob> CallRunner::execute(Request& request) {
  const std::size_t index = request.next;
  const Call& call = request.calls[index];
  RoomContext context(room_, request.client, forker_, [answer = request.answer, index](Outcome outcome) {
    answer->set(index, std::move(outcome));
  });
  room_.services.metrics.commands.Increment();
  // The old world and its copy make way for the new, so a reset or a load works when the memory is full.
  MemoryScope memory(room_.services.memory,
                     replaces_world(*call.method) ? room_.simulation.world().memory_bytes() * 3 / 2 : 0);
  try {
    check_allowed(request, *call.method);
    room_.check_editing(*request.client->person, *call.method, *call.params);
    commands::Reply reply = call.method->run(context, *call.params);
    if (call.method->effect == commands::Effect::edit) note_edit(request, *call.method);
    if (auto* job = std::get_if<std::unique_ptr<commands::StepJob>>(&reply)) {
      request.answer->hold(memory.take_charge());
      return std::move(*job);
    }
    if (!context.answers_later()) give_result(request, std::move(reply), memory.take_charge());
  } catch (const std::exception&) {
    request.answer->set(index, counted(current_refusal(), *request.client->person));
  }
  room_.follow_edits();
  room_.follow_class();
  ++request.next;
  return nullptr;
}

// With saving off that is only what is not open to editors: access, keys and the room's deletion.
bool CallRunner::is_stored(const commands::Method& method) const {
  const Journal& journal = room_.simulation.journal();
  return method.effect == commands::Effect::edit &&
         (method.role == Role::edit ? journal.saving() : journal.stores_access());
}

void CallRunner::note_edit(Request& request, const commands::Method& method) {
  request.answer->mark_edit(request.next, is_stored(method), gives_new_keys(method));
  if (is_stored(method)) {
    request.changed_stored_state = true;
  } else {
    room_.store_people();
  }
  room_.count_memory();
}

void CallRunner::check_allowed(const Request& request, const commands::Method& method) {
  if (room_.deleted) refuse(ErrorCode::not_found, "the room {} has been deleted", room_.name);
  room_.check_role(*request.client, method.role, method.name);
  request.answer->check_size();

  // A right key must get in, however many wrong ones others have sent.
  if (!is_out_of_band(method) && !shows_key(method)) {
    RateLimiter& rate_limiter = room_.people.rate_limiter_of(*request.client->person);
    const double cost = room_.simulation.journal().saving() ? 1 : limits::kUnsavedCommandCost;
    if (const auto refusal = spend_command(rate_limiter, room_.services.policy, cost)) throw *refusal;
  }
  const bool changes_frozen_world = method.effect != commands::Effect::none && !room_.simulation.may_move();
  if (is_stored(method) || changes_frozen_world) room_.simulation.journal().check_writable();
  if (method.effect == commands::Effect::edit) check_space(method);
}

// What an edit adds to the world is reserved as it is built. This is for what piles up beside it.
void CallRunner::check_space(const commands::Method& method) {
  const Journal& journal = room_.simulation.journal();
  if (!journal.edited() && room_.name != kMainRoom) journal.disk().check(DiskBudget::Use::new_data);
  if (needs_no_space(method)) return;
  journal.disk().check(DiskBudget::Use::edit);
  if (!replaces_world(method)) room_.services.memory->check_overdraft();
}

// A forbidden call costs its sender as any other does.
Refusal CallRunner::counted(const Refusal& refusal, Person& caller) {
  if (refusal.code() != ErrorCode::forbidden) return refusal;
  return spend_command(room_.people.refusal_limiter_of(caller), room_.services.policy).value_or(refusal);
}

void CallRunner::give_result(const Request& request, commands::Reply reply, MemoryCharge memory) {
  if (!request.calls[request.next].wants_result) {
    request.answer->set(request.next, "");
  } else if (auto* deferred = std::get_if<commands::Deferred>(&reply)) {
    defer(request, std::move(*deferred), std::move(memory));
  } else if (auto* written = std::get_if<commands::JsonText>(&reply)) {
    request.answer->set(request.next, std::move(written->text));
  } else {
    request.answer->set(request.next, commands::dump_json(std::get<commands::Json>(reply)));
  }
}

void CallRunner::defer(const Request& request, commands::Deferred result, MemoryCharge memory) {
  background_->add([answer = request.answer, index = request.next, result = std::move(result),
                    budget = room_.services.memory,
                    held = std::make_shared<MemoryCharge>(std::move(memory))] {
    // An edit has been made, so its result is not refused.
    const bool may_refuse = !answer->is_edit(index);
    const MemoryScope scope(may_refuse ? budget : nullptr);
    try {
      if (may_refuse) answer->check_memory();
      answer->set(index, result());
    } catch (const std::exception&) {
      answer->set(index, current_refusal());
    }
  });
}

bool CallRunner::background_is_full() const {
  const std::size_t unfinished = background_->unfinished();
  if (unfinished < 2) return false;
  const world::World& world = room_.simulation.world();
  const std::size_t size =
      world.engine().totals().points + world.live_particles() + world.objects().size() + kPointsPerCopy;
  return unfinished * size > kPointsInBackground;
}

void CallRunner::finish(const Request& request) {
  if (!request.changed_stored_state) return;
  room_.store_people();
  room_.simulation.journal().when_stored(
      room_.simulation.world_session(),
      [answer = request.answer](const std::optional<Refusal>& failure) mutable {
        if (failure) answer->store_failed(*failure);
        answer.reset();
      });
}

// In the background, since a long batch's refusals take time to write out.
void CallRunner::turn_away(Request request, const Refusal& why) {
  refusals_->add([request = std::move(request), why] {
    for (std::size_t call = request.next; call < request.calls.size(); ++call) request.answer->set(call, why);
  });
}

}  // namespace weft::rooms
