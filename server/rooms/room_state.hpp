#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "commands/method.hpp"
#include "commands/undo_book.hpp"
#include "rooms/classes/class_link.hpp"
#include "rooms/classes/plot_log.hpp"
#include "rooms/people/connected_clients.hpp"
#include "rooms/people/grabs.hpp"
#include "rooms/people/keyboards.hpp"
#include "rooms/people/people.hpp"
#include "rooms/people/rate_limiter.hpp"
#include "rooms/schedule/ticker.hpp"
#include "rooms/simulation.hpp"
#include "rooms/subscriptions.hpp"
#include "rooms/turnover.hpp"

namespace weft::rooms {

inline constexpr std::string_view kMainRoom = "main";

class Room;

// Refuses a name that nobody but the admin may take, whatever is in its room.
void check_name_is_claimable(std::string_view name, bool by_admin, const Policy& policy);

// The parts of one room, and the few operations that span them. Only the room's thread touches it.
struct RoomState {
  RoomState(std::string room_name, const Room& room, OpenedRoom opened, const Services& shared);

  // As Simulation::apply.
  void apply(const world::Edit& edit, const std::function<void()>& before_recording = {});
  // Gives the room a world and new owners.
  void take_over(const world::edit::Replace& world, const std::function<void(People&)>& set_owners);
  // Deletes the room for good.
  void erase();
  // One tick, with its samples and events sent on. Nothing if it was abandoned: the world is then as it was,
  // and if the tick itself was the cause, the room pauses and `halt` says why.
  std::optional<std::vector<world::Event>> step();
  // After one tick, or a slice of time full of them: tells the journal, and counts the memory.
  void record_ticks();

  // After each command: tells subscribers of the objects that came and went, and of a new world's first row.
  void follow_edits();

  // Brings the room's charge up to date.
  void count_memory();
  // What the encoder of one rate takes.
  std::size_t stream_bytes() const { return simulation.world().memory_bytes() / 3; }
  std::size_t memory_bytes() const { return memory_.bytes(); }

  // True while the room does not exist yet and only the admin may make it.
  bool reserved() const;
  Role role_of(const Person& person) const;
  bool may_edit(const Person& person) const { return role_of(person) >= Role::edit; }
  // Refuses, with the reason and the remedy, a caller whose role is below `needed`.
  void check_role(const Client& client, Role needed, std::string_view method) const;
  // Refuses an editor's command that the host has ruled out.
  void check_editing(const Person& person, const commands::Method& method,
                     const commands::Json& params) const;
  // Refuses to give away a room that is somebody's.
  void check_claimable(bool by_admin) const;

  // Ends the streams, subscriptions, grabs and keys of those who have gone or lost the right to them.
  void enforce_roles(Time now);
  // Makes these the room's keyboards, and tells the world if that changes what is held.
  void set_keyboards(Keyboards changed);
  // Hands changes of access and of people to the journal, even while writes fail: a command's keys must be in
  // the first write that works.
  void store_people();
  // For who came and went, which is no reason to count a room as unsaved.
  void store_people_if_writable();

  // Makes a copy follow its lesson, unless that is by now another room of the same name.
  void join_class(const std::shared_ptr<Room>& lesson);
  // Passes on what has changed between a lesson and its copies.
  void follow_class();
  // It is a copy, or has copies.
  bool in_class() const { return class_link || people.classroom()->has_copies(); }
  // The lesson has closed under this copy, which must open anew to find it again.
  bool has_lost_lesson() const;
  void store_plots(Clock::duration interval) {
    plot_log.store(simulation.world_session(), simulation.journal(), interval);
  }

  const std::string name;
  const Room& owner;
  const Services& services;
  Simulation simulation;
  Ticker ticker;
  People people;
  ConnectedClients clients;
  Grabs grabs;
  Keyboards keyboards;
  Subscriptions subscriptions;
  commands::UndoBook undo_book;
  PlotLog plot_log;
  // Only in a copy.
  std::optional<ClassLink> class_link;

  // What the viewers have yet to be shown.
  bool edited = false;
  std::set<ObjectId> changed_objects;
  bool in_long_step = false;
  // Why the room paused itself. It stands until a tick is tried again or the world is replaced.
  std::optional<Refusal> halt;
  // Nothing more runs or is stored, and the room closes with this turn.
  bool deleted = false;

 private:
  // Takes the memory for what the taps are about to pour, or stops them.
  void limit_taps();
  void announce(const world::Event& event);
  std::string remedy(const Client& client, Role needed) const;

  MemoryCharge memory_;
  bool has_unfollowed_edit_ = false;
  Turnover turnover_;
  RateLimiter contact_events_;
  std::uint64_t stored_people_ = 0;
  std::uint64_t enforced_people_ = 0;
};

}  // namespace weft::rooms
