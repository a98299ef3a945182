#include "rooms/classes/copies.hpp"

#include <algorithm>

#include "commands/method.hpp"
#include "rooms/limits/classes.hpp"
#include "rooms/other_rooms.hpp"
#include "rooms/people/secrets.hpp"

namespace weft::rooms {
namespace {

std::string copy_prefix(std::string_view lesson) {
  return fmt::format("{}-", lesson.substr(0, limits::kRoomNameBytes - limits::kCopySuffixLength - 1));
}

bool is_copy_in(const RoomState& room, const std::string& class_id) {
  const std::optional<CopyOrigin>& origin = room.people.access().origin;
  return origin && origin->class_id == class_id;
}

bool is_begun(const RoomState& room, const NewCopy& copy) {
  return copy.origin && is_copy_in(room, copy.origin->class_id);
}

// The saves are stored after the world, so a crash may fall between them. Their digests come last.
bool has_all_saves(const RoomState& copy) {
  const std::optional<CopyOrigin>& origin = copy.people.access().origin;
  return origin && !origin->handed.start.empty();
}

void throw_failure(const ChangeOutcome& outcome) {
  if (outcome.refusal) throw *outcome.refusal;
  if (outcome.store_failure) throw *outcome.store_failure;
}

RoomHandle acquire_here(const Services& services, const std::string& name) {
  RoomHandle room = await_room(services.directory, name);
  if (!room) refuse(ErrorCode::unavailable, "the room {} is passing between servers; try again", name);
  return room;
}

// False if the room is no copy of this lesson.
bool change_copy(const Services& services, Classroom& classroom, const std::string& room,
                 std::function<void(RoomState&)> apply) {
  auto is_gone = std::make_shared<bool>(false);
  const auto check = [is_gone, class_id = classroom.id()](const RoomState& copy) {
    *is_gone = !is_copy_in(copy, class_id);
    return !*is_gone;
  };
  throw_failure(await_change(*acquire_here(services, room), {check, std::move(apply)}));
  if (*is_gone) classroom.remove(room);
  return !*is_gone;
}

std::set<std::string> stored_rooms(const Storage& storage, const std::string& prefix) {
  std::set<std::string> names;
  for (std::string after = prefix; after.starts_with(prefix);) {
    const std::vector<store::RoomInfo> page = storage.list(after, limits::kCopies + 1);
    for (const store::RoomInfo& room : page) names.insert(room.name);
    if (page.size() <= limits::kCopies) break;
    after = page.back().name;
  }
  return names;
}

}  // namespace

std::string new_copy_name(std::string_view lesson) {
  return copy_prefix(lesson) + new_key().substr(0, limits::kCopySuffixLength);
}

void make_copy(const Services& services, const NewCopy& copy, Handout handout) {
  const RoomHandle lesson = copy.origin ? acquire_here(services, copy.origin->lesson) : nullptr;
  handout.digest();
  const auto check = [copy, bytes = handout.bytes()](const RoomState& room) {
    if (is_begun(room, copy)) return !has_all_saves(room);
    room.check_claimable(copy.maker.grants.admin);
    room.simulation.journal().disk().check(DiskBudget::Use::new_data, bytes);
    return true;
  };
  const auto apply = [copy, handout, lesson](RoomState& room) {
    if (!is_begun(room, copy)) {
      room.take_over({handout.start, handout.start, true}, [&](People& people) {
        people.start_over(AccessMode::closed, copy.keys);
        people.set_origin(copy.origin);
        people.add_maker(copy.maker, copy.origin ? Role::edit : Role::host);
      });
      if (lesson) room.join_class(lesson);
    }
    receive_saves(room, handout);
  };
  try {
    throw_failure(await_change(*acquire_here(services, copy.room), {check, apply}));
  } catch (const Refusal& refusal) {
    if (!lesson || refusal.code() != ErrorCode::already_exists) throw;
    lesson->classroom()->remove(copy.room);
    refuse(ErrorCode::unavailable, "your earlier copy is gone; ask again for a new one");
  }
}

void send_lesson(const Services& services, Classroom& classroom, const std::string& room,
                 const Handout& handout, const std::string& sender) {
  const auto apply = [handout, sender](RoomState& copy) {
    copy.simulation.journal().disk().check(DiskBudget::Use::edit);
    receive_lesson(copy, handout, sender);
  };
  if (!change_copy(services, classroom, room, apply)) refuse(ErrorCode::not_found, "that copy is gone");
}

void delete_copy(const Services& services, Classroom& classroom, const std::string& room) {
  change_copy(services, classroom, room, &RoomState::erase);
}

std::vector<ListedCopy> existing_copies(const Services& services, std::string_view lesson,
                                        Classroom& classroom) {
  using State = ListedCopy::State;
  const std::vector<ListedCopy> listed = classroom.record().copies;
  const bool may_have_lost = std::ranges::count(listed, State::unloaded, &ListedCopy::state) > 0;
  if (may_have_lost && !services.storage.write_failure()) {
    const std::set<std::string> stored = stored_rooms(services.storage, copy_prefix(lesson));
    for (const ListedCopy& copy : listed) {
      if (copy.state == State::unloaded && !stored.contains(copy.room))
        classroom.remove(copy.room, State::unloaded);
    }
  }
  std::vector<ListedCopy> copies = classroom.record().copies;
  std::erase_if(copies, [](const ListedCopy& copy) { return copy.state == State::being_made; });
  return copies;
}

}  // namespace weft::rooms
