#include "rooms/forker.hpp"

#include "core/interruption.hpp"
#include "rooms/limits/memory.hpp"
#include "rooms/other_rooms.hpp"
#include "rooms/room_state.hpp"

namespace weft::rooms {

ChangeOutcome make_fork(const Services& services, const Fork& fork, const Moment& moment) {
  const RoomHandle target = await_room(services.directory, fork.to);
  if (!target)
    refuse(ErrorCode::already_exists, "that room is in use on another server; choose another name");
  const auto check = [by_admin = fork.by_admin](const RoomState& room) {
    room.check_claimable(by_admin);
    room.simulation.journal().disk().check(DiskBudget::Use::new_data);
    return true;
  };
  // The check alone first, so that a name which is taken costs no replay.
  if (ChangeOutcome trial = await_change(*target, {check}); trial.refusal) return trial;

  const InterruptionScope until_closed([&] { return services.directory.is_closed(); });
  const MemoryScope memory(services.memory);
  const world::edit::Replace replace{moment.saved_world(services.policy.world_limits), fork.start, true};
  return await_change(
      *target, {check, [fork, replace](RoomState& room) {
                  room.take_over(replace, [&](People& people) { people.start_over(fork.access, fork.keys); });
                }});
}

Forker::Forker(const Services& services)
    : services_(services),
      queue_(std::make_shared<BackgroundQueue>(services.scheduler, Priority::cpu_bound)) {}

MemoryCharge Forker::reserve(const world::World& world) const {
  const std::size_t bytes = world.memory_bytes() + limits::kRoomBytes;
  const std::size_t waiting = queue_->unfinished();
  if (waiting * bytes > services_.memory->total() / limits::kWaitingForkParts) {
    refuse(ErrorCode::over_limit,
           "this room has {} forks or copies under way, which is its limit within the server's memory "
           "(--memory-mb); "
           "try again shortly",
           waiting);
  }
  MemoryCharge charge(services_.memory);
  charge.set_or_refuse(bytes);
  return charge;
}

void Forker::add(Job job, MemoryCharge memory, std::function<void(Outcome)> done) {
  queue_->add([job = std::move(job), held = std::make_shared<MemoryCharge>(std::move(memory)),
               done = std::move(done)] {
    try {
      done(job());
    } catch (const std::exception&) {
      done(current_refusal());
    }
  });
}

}  // namespace weft::rooms
