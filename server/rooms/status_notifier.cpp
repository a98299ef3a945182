#include "rooms/status_notifier.hpp"

#include "commands/locks.hpp"
#include "commands/method.hpp"
#include "commands/scenes.hpp"

namespace weft::rooms {
namespace {

using commands::Json;

// The list of people goes to all of them, so its cost grows with the square of a crowd. It is held to this.
constexpr double kListBytesPerSecond = 4e6;
// It goes out this much at a time, since the snapshots wait behind it.
constexpr std::size_t kListBurstBytes = 2U << 20U;

std::string_view storage_status(const RoomState& room) {
  if (!room.services.policy.durable) return "off";
  const Journal& journal = room.simulation.journal();
  const LeaseStatus lease_status = journal.lease_status();
  if (lease_status == LeaseStatus::frozen) return "down";
  if (!journal.saving()) return "off";
  return lease_status == LeaseStatus::store_down ? "down" : "ok";
}

StatusNotifier::Status status_of(const RoomState& room) {
  const world::World& world = room.simulation.world();
  const CopyOrigin* origin = room.people.origin();
  return {.access = room.people.mode(),
          .editing = room.people.editing(),
          .has_host = room.people.access().has_host(),
          .paused = room.simulation.world_session().paused(),
          .speed = room.ticker.speed(),
          .scene = world.scene().name,
          .presentation = world.scene().presentation,
          .settings = world.settings(),
          .slow = is_slow(room),
          .storage = storage_status(room),
          .halted = room.halt ? room.halt->what() : "",
          .lesson = origin == nullptr ? "" : origin->lesson,
          .copy_name = origin == nullptr ? "" : origin->name};
}

Json status_json(const RoomState& room, const StatusNotifier::Status& status) {
  const Json copy =
      status.lesson.empty() ? Json() : Json{{"lesson", status.lesson}, {"name", status.copy_name}};
  return {{"access", kAccessNames.at(static_cast<std::size_t>(status.access))},
          {"editing", kEditingNames.at(static_cast<std::size_t>(status.editing))},
          {"has_host", status.has_host},
          {"paused", status.paused},
          {"speed", commands::number_json(status.speed)},
          {"scene", status.scene},
          {"presentation", commands::presentation_json(room.simulation.world())},
          {"settings", commands::settings_json(status.settings)},
          {"slow", status.slow},
          {"storage", status.storage},
          {"halted", status.halted},
          {"copy", copy}};
}

Json people_present(const RoomState& room) {
  std::map<PersonId, const Person*> present;
  for (const auto& [id, client] : room.clients.all()) {
    const Person& person = *client->person;
    if (room.role_of(person) >= Role::view) present.emplace(person.id, &person);
  }
  Json list = Json::array();
  for (const auto& [id, person] : present) list.push_back(describe_person(room, *person));
  return list;
}

}  // namespace

Json describe_room(const RoomState& room, const Person& caller) {
  Json description{{"room", room.name}, {"you", describe_person(room, caller)}};
  description.update(status_json(room, status_of(room)));
  if (description["copy"].is_null()) description.erase("copy");
  description["locked"] = commands::locked_ids(room.simulation.world());
  description["urls"] = room.services.policy.urls;
  description["origins"] = room.services.policy.allowed_origins;
  description["people"] = people_present(room);
  return description;
}

Json describe_person(const RoomState& room, const Person& person) {
  return {{"person", person.id},
          {"name", person.name},
          {"color", person.color},
          {"role", commands::role_name(room.role_of(person))}};
}

bool is_slow(const RoomState& room) { return room.ticker.slow() || room.in_long_step; }

StatusNotifier::StatusNotifier(const RoomState& room)
    : status_(status_of(room)),
      status_json_(status_json(room, status_)),
      locked_(commands::locked_ids(room.simulation.world())) {}

void StatusNotifier::send(RoomState& room, Time now) {
  send_status(room);
  send_locks(room);
  if (now >= wake_time()) send_list(room, now);
  for (const ObjectId id : std::exchange(room.changed_objects, {})) {
    room.clients.notify_viewers(notification("object.changed", {{"id", id}}));
  }
}

void StatusNotifier::send_status(const RoomState& room) {
  Status status = status_of(room);
  if (status == status_) return;
  status_ = std::move(status);
  const Json before = std::exchange(status_json_, status_json(room, status_));
  Json changes = Json::object();
  for (const auto& field : status_json_.items()) {
    if (field.value() != before.at(field.key())) changes[field.key()] = field.value();
  }
  room.clients.notify_viewers(notification("room.changed", changes));
}

void StatusNotifier::send_locks(const RoomState& room) {
  const std::pair revision(room.simulation.world_session().epoch(), room.simulation.world().revision());
  if (std::exchange(locks_revision_, revision) == revision) return;
  std::vector<ObjectId> locked = commands::locked_ids(room.simulation.world());
  if (locked == locked_) return;
  locked_ = std::move(locked);
  room.clients.notify_viewers(notification("room.changed", {{"locked", locked_}}));
}

void StatusNotifier::send_roles(const RoomState& room) {
  const std::pair revisions(room.people.revision(), room.clients.revision());
  if (std::exchange(revisions_, revisions) == revisions) return;
  list_is_stale_ = true;
  std::erase_if(last_told_, [&](const auto& entry) { return !room.clients.viewers().contains(entry.first); });
  for (const auto& [id, viewer] : room.clients.viewers()) {
    const Person& person = *viewer->person;
    const std::tuple self(person.name, person.color, room.role_of(person));
    if (std::exchange(last_told_[id], self) == self) continue;
    viewer->socket->send_notification(notification("room.changed", {{"you", describe_person(room, person)}}));
  }
}

void StatusNotifier::renew_list(const RoomState& room) {
  Json list = people_present(room);
  if (list == list_) return;
  list_ = std::move(list);
  list_text_ = notification("room.changed", {{"people", list_}});
  for (const auto& [id, viewer] : room.clients.viewers()) untold_.insert(id);
}

void StatusNotifier::send_list(const RoomState& room, Time now) {
  if (std::exchange(list_is_stale_, false)) renew_list(room);
  std::size_t sent = 0;
  while (!untold_.empty() && sent < kListBurstBytes) {
    const auto next = untold_.lower_bound(next_told_);
    const ClientId id = untold_.extract(next == untold_.end() ? untold_.begin() : next).value();
    next_told_ = id + 1;
    const auto viewer = room.clients.viewers().find(id);
    if (viewer == room.clients.viewers().end()) continue;
    viewer->second->socket->send_notification(list_text_);
    sent += list_text_->size();
  }
  const Seconds pause(static_cast<double>(sent) / kListBytesPerSecond);
  next_list_ = now + std::chrono::duration_cast<Clock::duration>(pause);
}

}  // namespace weft::rooms
