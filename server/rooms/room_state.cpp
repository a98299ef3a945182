#include "rooms/room_state.hpp"

#include <spdlog/spdlog.h>

#include "commands/method.hpp"
#include "commands/play_only.hpp"
#include "core/interruption.hpp"
#include "physics/water.hpp"
#include "rooms/directory.hpp"
#include "rooms/limits/memory.hpp"
#include "rooms/request.hpp"
#include "world/breakage.hpp"

namespace weft::rooms {
namespace {

[[noreturn]] void refuse_taken(std::string_view name, std::string_view why) {
  refuse(ErrorCode::already_exists, "the room {} {}; choose another name", name, why);
}

}  // namespace

void check_name_is_claimable(std::string_view name, bool by_admin, const Policy& policy) {
  if (by_admin) return;
  if (policy.only_admin_makes_rooms)
    refuse(ErrorCode::forbidden, "only the admin may make rooms on this server");
  if (name == kMainRoom) refuse_taken(name, "is everybody's");
}

RoomState::RoomState(std::string room_name, const Room& room, OpenedRoom opened, const Services& shared)
    : name(std::move(room_name)),
      owner(room),
      services(shared),
      simulation(std::move(opened), shared),
      people(simulation.journal().access(), shared.policy.admin_key_hash),
      plot_log(simulation.journal()),
      memory_(shared.memory) {
  count_memory();
}

void RoomState::apply(const world::Edit& edit, const std::function<void()>& before_recording) {
  simulation.apply(edit, before_recording);
  edited = has_unfollowed_edit_ = true;
  if (std::holds_alternative<world::edit::Replace>(edit)) {
    halt.reset();
    keyboards.clear();
  }
  if (const auto* change = std::get_if<world::edit::Change>(&edit)) changed_objects.insert(change->id);
  if (const auto* restore = std::get_if<world::edit::Restore>(&edit)) {
    for (const world::ObjectImage& image : restore->images) changed_objects.insert(image.id);
  }
  if (const auto* set = std::get_if<world::edit::SetIntact>(&edit); set != nullptr && !set->intact) {
    for (const world::Event& event : world::breakage_events(set->cut.links, set->cut.joints)) announce(event);
  }
  if (const auto* divide = std::get_if<world::edit::Divide>(&edit)) {
    for (const world::Division& each : divide->divisions) announce({each.id, world::Tore{{}, each.links}});
  }
  if (const auto* exchanged = std::get_if<world::edit::ExchangeBodies>(&edit)) {
    for (const world::Exchange& each : exchanged->exchanges) {
      if (each.leaving.size() != 1 || each.coming.size() < 2) continue;
      world::Tore tore;
      for (const world::ObjectImage& piece : each.coming) tore.pieces.push_back(piece.id);
      announce({each.leaving.front(), std::move(tore)});
    }
  }
}

void RoomState::take_over(const world::edit::Replace& world, const std::function<void(People&)>& set_owners) {
  // The keys come first, so that no write holds the world without them.
  apply(world, [&] {
    set_owners(people);
    store_people();
  });
  follow_class();
}

void RoomState::erase() {
  // At once, so that whoever has the reply finds the name free.
  services.directory.forget(name, owner);
  deleted = true;
  simulation.journal().erase_room();
  people.classroom()->set_state(Classroom::State::ended);
  follow_class();
}

void RoomState::join_class(const std::shared_ptr<Room>& lesson) {
  const std::optional<CopyOrigin>& origin = people.access().origin;
  if (origin && origin->class_id == lesson->classroom()->id()) class_link.emplace(name, lesson);
  follow_class();
}

void RoomState::follow_class() {
  people.publish_rules();
  if (!class_link) return;
  if (deleted || !people.access().origin || class_link->classroom().state() == Classroom::State::ended) {
    class_link->leave();
    class_link.reset();
    return people.follow_rules(nullptr);
  }
  people.follow_rules(class_link->classroom().rules());
  class_link->report(people, clients);
}

bool RoomState::has_lost_lesson() const {
  return class_link && class_link->classroom().state() == Classroom::State::closed;
}

void RoomState::follow_edits() {
  const MemoryScope scope(services.memory);
  if (std::exchange(has_unfollowed_edit_, false) ||
      subscriptions.epoch() != simulation.world_session().epoch())
    subscriptions.sample_starts(simulation.world_session(),
                                [this](const Person& person) { return may_edit(person); });
  if (subscriptions.subscribers_of(commands::EventType::spawn).empty() &&
      subscriptions.subscribers_of(commands::EventType::remove).empty()) {
    turnover_ = {};
    return;
  }
  for (const world::Event& event : turnover_.find(simulation.world_session())) announce(event);
}

std::optional<std::vector<world::Event>> RoomState::step() {
  halt.reset();
  std::vector<world::Event> events;
  const bool logs_plots = class_link.has_value();
  try {
    const MemoryScope scope(services.memory);
    limit_taps();
    if (logs_plots) {
      plot_log.before_tick(simulation.world_session(), subscriptions, [this](const Person& person) {
        return may_edit(person) && !people.hosts_lesson(person);
      });
    }
    subscriptions.watch(simulation.world());
    events = simulation.step();
  } catch (const WorldLost&) {
    throw;
  } catch (const Interrupted&) {
    return std::nullopt;
  } catch (const std::exception&) {
    const Refusal cause = current_refusal();
    halt.emplace(cause.code(), fmt::format("tick {} was abandoned and the room is paused: {}",
                                           simulation.world().tick() + 1, cause.what()));
    spdlog::warn("room {}: {}", name, halt->what());
    apply(world::edit::SetPaused{true});
    return std::nullopt;
  }
  follow_edits();
  {
    // For the trials that forces may need.
    const MemoryScope scope(services.memory);
    subscriptions.sample(simulation.world_session(),
                         [this](const Person& person) { return may_edit(person); });
    if (logs_plots) plot_log.after_tick(simulation.world());
  }
  undo_book.after_tick(simulation.world_session(), events);
  for (const world::Event& event : events) announce(event);
  return events;
}

void RoomState::record_ticks() {
  simulation.journal().stepped(simulation.world_session());
  count_memory();
}

void RoomState::limit_taps() {
  // Its share of the world, of the rollback's copy, and of the stream and the saved copies together.
  constexpr std::size_t kParticleBytes = 3 * physics::footprint::kWaterParticle;
  const world::World& world = simulation.world();
  std::optional<std::uint64_t> ceiling;
  // To look a second ahead keeps a tap from stopping and starting with each small change of the budget.
  if (const std::size_t poured = world.most_poured_in_second()) {
    count_memory();
    const std::size_t present = physics::water_particles(world.engine());
    const std::size_t capacity = world.water_capacity();
    const std::size_t more = std::min(poured, capacity - std::min(capacity, present));
    const Journal& journal = simulation.journal();
    const bool can_store = !journal.edited() || journal.disk().has_room(DiskBudget::Use::edit);
    if (more > 0 && !(can_store && memory_.try_set(memory_.bytes() + more * kParticleBytes))) {
      ceiling = present;
    } else if (more < poured) {
      ceiling = capacity;
    }
  }
  if (ceiling != world.tap_ceiling()) simulation.apply(world::edit::SetTapCeiling{ceiling});
}

void RoomState::count_memory() {
  // One stream always counts, so that a world which was let in can be watched.
  const std::size_t stream =
      std::max<std::size_t>(clients.broadcast().rates_in_use().size(), 1) * stream_bytes();
  memory_.set(limits::kRoomBytes + simulation.memory_bytes() + stream + undo_book.memory_bytes() +
              clients.held_bytes() + plot_log.memory_bytes());
}

void RoomState::announce(const world::Event& event) {
  const commands::EventType type = commands::event_type(event);
  std::vector<Socket*> sockets;
  if (type == commands::EventType::formula || type == commands::EventType::formula_error ||
      type == commands::EventType::tap_stopped) {
    for (const auto& [id, client] : clients.all()) {
      if (role_of(*client->person) >= Role::view) sockets.push_back(client->socket.get());
    }
  } else {
    sockets = subscriptions.subscribers_of(type);
  }
  if (sockets.empty()) return;
  if (type == commands::EventType::contact &&
      !contact_events_.try_acquire(limits::kContactEventsPerSecond, Clock::now()))
    return;
  const SharedBytes text = notification("event", commands::event_json(simulation.world(), event));
  for (Socket* socket : sockets) socket->send_notification(text);
}

bool RoomState::reserved() const {
  return services.policy.only_admin_makes_rooms && name != kMainRoom && !simulation.journal().edited();
}

Role RoomState::role_of(const Person& person) const {
  return reserved() && !person.grants.admin ? Role::none : people.role_of(person);
}

void RoomState::check_role(const Client& client, Role needed, std::string_view method) const {
  const Role role = role_of(*client.person);
  if (role >= needed) return;
  refuse(ErrorCode::forbidden, "{} needs the role {}, and yours is {}: {}", method,
         commands::role_name(needed), commands::role_name(role), remedy(client, needed));
}

std::string RoomState::remedy(const Client& client, Role needed) const {
  if (reserved()) return "this room does not exist, and only the admin may make rooms on this server";
  if (client.person->grants.by_host == Role::none) return "the host has removed you from this room";
  if (client.wrong_key) return "the key that you sent is not one of this room's";
  if (needed == Role::view && class_link) return "this is somebody else's copy of a lesson";
  if (needed == Role::view) return "this room is private, so ask its host for a link or a key";
  if (needed == Role::edit) return "you may only watch, so ask the host to promote you or for the edit key";
  return people.access().has_host() ? "use the host key"
                                    : "this room has no host; room.create makes one that has";
}

void RoomState::check_editing(const Person& person, const commands::Method& method,
                              const commands::Json& params) const {
  if (people.editing() == Editing::play && method.role == Role::edit && role_of(person) < Role::host)
    commands::check_play_only(simulation.world(), method, params);
}

void RoomState::check_claimable(bool by_admin) const {
  check_name_is_claimable(name, by_admin, services.policy);
  if (by_admin) return;
  if (people.access().has_host()) refuse_taken(name, "has a host");
  if (simulation.journal().edited()) refuse_taken(name, "has been edited");
}

void RoomState::enforce_roles(Time now) {
  if (std::exchange(enforced_people_, people.revision()) != people.revision()) {
    for (const auto& [id, client] : clients.all()) {
      if (role_of(*client->person) >= Role::view) continue;
      clients.stop_stream(*client);
      subscriptions.remove_all(*client);
      clients.set_cursor(*client, std::nullopt);
    }
  }
  if (!simulation.may_move()) return;
  const auto may_hold = [this](const Person& person) { return may_edit(person); };
  for (const GrabId grab : grabs.find_abandoned(simulation.world(), may_hold, now)) {
    apply(world::edit::Release{grab, Vec2{}});
  }
  if (keyboards.drop_abandoned(may_hold, now)) set_keyboards(keyboards);
}

void RoomState::set_keyboards(Keyboards changed) {
  std::vector<std::string> held = changed.held();
  if (held != simulation.world().controls().keys()) apply(world::edit::SetKeys{std::move(held)});
  keyboards = std::move(changed);
}

void RoomState::store_people() {
  // A name alone is no reason to store a room.
  const Access& access = people.access();
  const bool worth_storing =
      simulation.journal().edited() || access.has_host() || access.mode != AccessMode::open;
  if (stored_people_ == people.saved_revision() || !worth_storing || deleted) return;
  stored_people_ = people.saved_revision();
  simulation.journal().set_access(people.save(), simulation.world_session());
}

void RoomState::store_people_if_writable() {
  if (simulation.journal().lease_status() == LeaseStatus::ok) store_people();
}

}  // namespace weft::rooms
