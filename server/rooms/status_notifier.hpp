#pragma once

#include <map>
#include <set>
#include <string>
#include <tuple>
#include <utility>

#include "rooms/room_state.hpp"

namespace weft::rooms {

// The result of `room.get`.
commands::Json describe_room(const RoomState& room, const Person& caller);
commands::Json describe_person(const RoomState& room, const Person& person);
// It cannot keep real time, or is in a long `world.step`.
bool is_slow(const RoomState& room);

// Sends `room.changed` and `object.changed`: what viewers must know that is not in the snapshots. It finds
// changes by comparing with what it last sent, so no command has to announce its own.
class StatusNotifier {
 public:
  // What `room.get` says alike to everyone, in a form that is cheap to compare.
  struct Status {
    AccessMode access = AccessMode::open;
    Editing editing = Editing::all;
    bool has_host = false;
    bool paused = false;
    double speed = 1;
    std::string scene;
    std::string presentation;
    world::Settings settings;
    bool slow = false;
    std::string_view storage;
    std::string halted;
    // Empty unless it is a copy.
    std::string lesson;
    std::string copy_name;

    friend bool operator==(const Status&, const Status&) = default;
  };

  explicit StatusNotifier(const RoomState& room);

  // Tells each viewer of a change to itself. It comes first, so that one who is shut out learns why.
  void send_roles(const RoomState& room);
  void send(RoomState& room, Time now);
  // When `send` has something that it has held back.
  Time wake_time() const { return list_is_stale_ || !untold_.empty() ? next_list_ : kNever; }

 private:
  void send_status(const RoomState& room);
  void send_locks(const RoomState& room);
  void renew_list(const RoomState& room);
  void send_list(const RoomState& room, Time now);

  Status status_;
  commands::Json status_json_;
  // The name, colour and role that each viewer was last told it has.
  std::map<ClientId, std::tuple<std::string, std::string, Role>> last_told_;
  std::pair<std::uint64_t, std::uint64_t> revisions_;
  // The epoch and the revision of the world in which those objects were locked.
  std::pair<std::uint32_t, std::uint64_t> locks_revision_;
  std::vector<ObjectId> locked_;
  commands::Json list_;
  SharedBytes list_text_;
  bool list_is_stale_ = false;
  // The viewers who have yet to get that list. They take turns, from this one on.
  std::set<ClientId> untold_;
  ClientId next_told_ = 0;
  Time next_list_;
};

}  // namespace weft::rooms
