#include "rooms/room.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "rooms/directory.hpp"
#include "rooms/dispatch/dispatcher.hpp"
#include "rooms/limits/classes.hpp"
#include "rooms/limits/turns.hpp"
#include "rooms/metrics.hpp"
#include "rooms/status_notifier.hpp"

namespace weft::rooms {
namespace {

// Leases, and grabs made over HTTP, run out with no notice.
constexpr std::chrono::milliseconds kExpiryCheckTime{250};
// While the lease is unconfirmed the room stands still, so it asks again about once a tick.
constexpr std::chrono::milliseconds kUnconfirmedPollTime{20};
// An acknowledgement waits for the next tick rather than cause a turn of its own.
constexpr std::chrono::milliseconds kAckDelay{17};
// A room whose ticks take less is slow through no fault of its own.
constexpr double kCpuBoundStepMs = 8;
// After a turn of the first length, a room runs at a lower priority for the second.
constexpr std::chrono::milliseconds kLongTurnTime{200};
constexpr std::chrono::seconds kDemotionTime{2};
// For this long after a request, its caller counts as watching.
constexpr std::chrono::seconds kAttendedTime{2};
// Storing people takes a checkpoint, so changes that no reply waits for are gathered.
constexpr std::chrono::seconds kPeopleStoreTime{1};

const char* close_reason(CloseCode code) {
  if (code == CloseCode::deleted) return "the room was deleted";
  return code == CloseCode::overloaded ? "the server needs this room's place" : "the room has moved";
}

}  // namespace

// What a room has only until it closes.
struct Room::Live {
  Live(std::string name, const Room& room, OpenedRoom opened, const Services& services,
       std::function<bool()> look_up)
      : state(std::move(name), room, std::move(opened), services),
        dispatcher(state, std::move(look_up)),
        status_notifier(state) {}

  // Gives the time at which the world is as it is now.
  Time run_ticks();
  void publish(Time due);
  void count_slow(bool slow);
  Time wake_time(Time now);
  Priority priority(Time now) const;

  RoomState state;
  Dispatcher dispatcher;
  StatusNotifier status_notifier;
  Time last_due = Clock::now();
  Time last_request;
  Time next_people_store;
  Time demoted_until;
  std::uint32_t published_epoch = 0;
  bool counted_slow = false;
};

Time Room::Live::run_ticks() {
  Metrics& metrics = state.services.metrics;
  const Time deadline = Clock::now() + limits::kSliceTime;
  for (Time now = Clock::now(); now < deadline; now = Clock::now()) {
    if (state.simulation.world_session().paused() || state.reserved() || !state.simulation.may_move()) {
      state.ticker.stop();
      return last_due = now;
    }
    const auto due = dispatcher.holds_ticks(now) ? std::nullopt : state.ticker.take(now);
    if (!due) break;
    if (due->late) metrics.late_ticks.Increment();
    if (due->dropped > 0) metrics.dropped_ticks.Increment(static_cast<double>(due->dropped));
    last_due = std::max(last_due, due->at);
    if (!dispatcher.tick(now)) break;
    state.record_ticks();
  }
  return last_due;
}

void Room::Live::publish(Time due) {
  const Time began = Clock::now();
  const bool edited = std::exchange(state.edited, false);
  const snapshot::Presence presence{state.clients.cursors(), state.grabs.owners()};
  const snapshot::Moment moment{.world_session = state.simulation.world_session(),
                                .presence = presence,
                                .due = due,
                                .step_ms = state.simulation.step_ms(),
                                .speed = state.ticker.speed(),
                                .edited = edited,
                                .write_delay = state.clients.write_delay()};
  const snapshot::Published sent = state.clients.broadcast().publish(moment, began);
  // Anyone can ask for a keyframe, by starting a stream.
  const std::uint32_t epoch = state.simulation.world_session().epoch();
  const bool is_new_world = std::exchange(published_epoch, epoch) != epoch;
  if (sent.keyframes > 0 && !is_new_world) dispatcher.watchers().spend(Clock::now() - began);
  Metrics& metrics = state.services.metrics;
  metrics.snapshots.Increment(static_cast<double>(sent.frames));
  metrics.keyframes.Increment(static_cast<double>(sent.keyframes));
  metrics.skipped_snapshots.Increment(static_cast<double>(sent.skipped));
}

void Room::Live::count_slow(bool slow) {
  if (std::exchange(counted_slow, slow) == slow) return;
  prometheus::Gauge& gauge = state.services.metrics.slow_rooms;
  slow ? gauge.Increment() : gauge.Decrement();
}

Time Room::Live::wake_time(Time now) {
  const Time next_tick = dispatcher.holds_ticks(now) ? kNever : state.ticker.next();
  return std::min({now + kExpiryCheckTime, next_tick, dispatcher.wake_time(now), status_notifier.wake_time(),
                   state.clients.broadcast().wake_time().value_or(kNever)});
}

Priority Room::Live::priority(Time now) const {
  const bool attended = !state.clients.all().empty() || now - last_request < kAttendedTime ||
                        dispatcher.wake_time(now) != kNever;
  const bool heavy =
      state.simulation.step_ms() > kCpuBoundStepMs && !state.simulation.world_session().paused();
  if (state.in_long_step || now < demoted_until || (heavy && (state.ticker.slow() || !attended)))
    return Priority::cpu_bound;
  return attended ? Priority::interactive : Priority::unattended;
}

Room::Room(std::string name, OpenedRoom opened, const Services& services)
    : services_(services),
      live_(std::make_unique<Live>(std::move(name), *this, std::move(opened), services, [this] {
        run_tasks();
        return closing_;
      })) {
  const People& people = live_->state.people;
  classroom_ = people.classroom();
  if (const auto& origin = people.access().origin) lesson_name_ = origin->lesson;
  publish_load();
}

Room::~Room() = default;

std::shared_ptr<Client> Room::connect(Identity identity, const std::shared_ptr<Socket>& socket) {
  auto client = std::make_shared<Client>(Client{.over_http = socket == nullptr, .socket = socket});
  const bool open = post([this, client, identity = std::move(identity)] {
    live_->state.people.admit(*client, identity, Clock::now());
    if (client->socket) live_->state.clients.join(client);
  });
  if (!open && socket)
    std::exchange(client->socket, nullptr)->close(CloseCode::restarting, "the room closed");
  return client;
}

void Room::submit(std::shared_ptr<Client> client, std::vector<Call> calls, Answer answer) {
  auto pending = std::make_shared<PendingAnswer>(calls.size(), std::move(answer), services_.memory);
  post([this,
        request = Request{std::move(client), std::move(calls), std::move(pending), Clock::now()}]() mutable {
    live_->last_request = Clock::now();
    live_->dispatcher.enqueue(std::move(request));
  });
}

void Room::acknowledge(std::shared_ptr<Client> client, std::uint64_t received) {
  post(
      [this, client = std::move(client), received, arrived = Clock::now()] {
        live_->state.clients.broadcast().acknowledge(client->id, received, arrived);
      },
      kAckDelay);
}

void Room::fell_silent(std::shared_ptr<Client> client) {
  post([this, client = std::move(client)] {
    live_->state.grabs.abandon(*client);
    live_->state.keyboards.abandon(*client);
    live_->state.clients.set_cursor(*client, std::nullopt);
  });
}

void Room::disconnect(std::shared_ptr<Client> client) {
  post([this, client = std::move(client)] {
    client->person->last_seen = Clock::now();
    live_->state.subscriptions.remove_all(*client);
    live_->state.clients.leave(*client);
  });
}

void Room::set_lesson(std::shared_ptr<Room> lesson) {
  // Without waking it: a room takes no turn until the directory has it.
  inbox_.post([this, lesson = std::move(lesson)] { live_->state.join_class(lesson); });
}

void Room::change(RoomChange change, std::function<void(const ChangeOutcome&)> done) {
  post([this, change = std::move(change), done = std::move(done)] {
    world_tasks_.emplace_back([this, change, done] { make_change(change, done); });
  });
}

void Room::make_change(const RoomChange& change, const std::function<void(const ChangeOutcome&)>& done) {
  RoomState& state = live_->state;
  Journal& journal = state.simulation.journal();
  try {
    if (state.deleted) throw room_has_closed();
    if (!change.check(state)) return done({});
    if (!journal.saving()) {
      refuse(ErrorCode::already_exists, "the room {} is in use with saving off; choose another name",
             state.name);
    }
    journal.check_writable();
    if (!change.apply) return done({});
    const MemoryScope memory(services_.memory);
    live_->dispatcher.end_step();
    change.apply(state);
    state.store_people();
    state.count_memory();
    state.follow_edits();
  } catch (const std::exception&) {
    return done({.refusal = current_refusal()});
  }
  publish_load();
  journal.when_stored(state.simulation.world_session(),
                      [done](const std::optional<Refusal>& failure) { done({.store_failure = failure}); });
}

void Room::close(std::shared_ptr<void> token, std::optional<CloseCode> close_code) {
  post([this, token = std::move(token), close_code] {
    closing_ = true;
    close_token_ = token;
    close_code_ = close_code;
  });
}

RoomLoad Room::load() const {
  const std::scoped_lock lock(load_mutex_);
  return load_;
}

void Room::publish_load() {
  RoomLoad load;
  if (live_) {
    const RoomState& state = live_->state;
    const auto is_admin = [](const auto& entry) { return entry.second->person->grants.admin; };
    load = {.memory_bytes = state.memory_bytes(),
            .sockets = state.clients.all().size(),
            .vacant = state.reserved() && std::ranges::none_of(state.clients.all(), is_admin),
            .unsaved = state.simulation.journal().unsaved(),
            .saving = state.simulation.journal().saving()};
  }
  const std::scoped_lock lock(load_mutex_);
  load_ = load;
}

Actor::Next Room::turn() {
  if (!live_) return {};
  try {
    run_tasks();
    const LeaseStatus lease_status = live_->state.simulation.journal().lease_status();
    if (closing_) {
      shut_down(close_code_, true);
    } else if (lease_status == LeaseStatus::lost) {
      spdlog::warn("room {} now belongs to another server", live_->state.name);
      shut_down(CloseCode::restarting, false);
    } else if (live_->state.has_lost_lesson()) {
      shut_down(CloseCode::restarting, true);
    } else {
      return lease_status == LeaseStatus::unconfirmed ? Next{Clock::now() + kUnconfirmedPollTime}
                                                      : run_turn();
    }
  } catch (const std::exception& fault) {
    // What is stored is sound, so the room's next client gets that, and other rooms go on.
    spdlog::error("room {} failed and is closed: {}", live_->state.name, fault.what());
    shut_down(CloseCode::restarting, false);
  }
  return {};
}

bool Room::post(Task task, Clock::duration max_delay) {
  if (!inbox_.post(std::move(task))) return false;
  services_.scheduler.wake(shared_from_this(), Clock::now() + max_delay);
  return true;
}

void Room::run_tasks() {
  std::vector<Task> tasks = inbox_.take();
  // After taking them, so that a request which follows a change in the lesson meets that change.
  live_->state.follow_class();
  for (Task& task : tasks) std::exchange(task, nullptr)();
}

Actor::Next Room::run_turn() {
  RoomState& state = live_->state;
  const Time began = Clock::now();
  for (const Task& task : std::exchange(world_tasks_, {})) task();
  live_->dispatcher.run(Clock::now() + limits::kSliceTime);
  if (state.deleted) {
    shut_down(CloseCode::deleted, false);
    return {};
  }
  state.follow_class();
  live_->status_notifier.send_roles(state);
  state.enforce_roles(Clock::now());
  const Time due = live_->run_ticks();
  state.subscriptions.flush();
  live_->status_notifier.send(state, Clock::now());
  live_->publish(due);
  live_->count_slow(is_slow(state));
  state.count_memory();
  publish_load();

  const Time now = Clock::now();
  if (now - began > kLongTurnTime) live_->demoted_until = now + kDemotionTime;
  if (now >= live_->next_people_store) {
    state.store_people_if_writable();
    live_->next_people_store = now + kPeopleStoreTime;
  }
  const bool paused = state.simulation.world_session().paused();
  state.store_plots(paused ? limits::kPausedPlotStoreTime : limits::kRunningPlotStoreTime);
  return {live_->wake_time(now), live_->priority(now)};
}

void Room::shut_down(std::optional<CloseCode> close_code, bool save) {
  RoomState& state = live_->state;
  services_.directory.forget(state.name, *this);
  inbox_.close();
  run_tasks();
  world_tasks_.clear();
  if (save) live_->dispatcher.end_step();
  live_->dispatcher.abandon(save || state.deleted);
  if (!closing_ && !state.deleted) classroom_->set_state(Classroom::State::closed);
  if (save) {
    // Its pupils find it as they left it, however long a host looks at it in between.
    const bool is_left_running =
        close_code == CloseCode::overloaded && state.class_link && !state.simulation.world_session().paused();
    if (is_left_running) state.apply(world::edit::SetPaused{true});
    state.store_plots({});
    state.store_people_if_writable();
    state.simulation.journal().checkpoint_if_changed(state.simulation.world_session());
  }

  for (const auto& [id, client] : state.clients.all()) {
    const std::shared_ptr<Socket> socket = std::exchange(client->socket, nullptr);
    if (close_code) socket->close(*close_code, close_reason(*close_code));
  }
  live_->count_slow(false);
  // In this order, or whoever waits for memory would count on this room's after it has been freed.
  std::unique_ptr<Live> closed = std::move(live_);
  publish_load();
  closed.reset();
  close_token_.reset();
}

}  // namespace weft::rooms
