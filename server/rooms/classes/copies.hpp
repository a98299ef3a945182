#pragma once

// What a lesson does to its copies. Each call waits for other rooms or the store, so none is for a room's own
// thread.

#include <optional>
#include <string>
#include <vector>

#include "rooms/classes/handout.hpp"

namespace weft::rooms {

// A name that nobody has, which begins with the lesson's.
std::string new_copy_name(std::string_view lesson);

struct NewCopy {
  std::string room;
  Keys keys;
  // Without a handle if the caller has no token.
  Person maker;
  // Nothing for a lesson without a host, whose copies belong to their makers.
  std::optional<CopyOrigin> origin;
};

// Makes the copy, or what is missing of it.
void make_copy(const Services& services, const NewCopy& copy, Handout handout);

// Each refuses with the cause, and takes a room that is no longer a copy off the list.
void send_lesson(const Services& services, Classroom& classroom, const std::string& room,
                 const Handout& handout, const std::string& sender);
void delete_copy(const Services& services, Classroom& classroom, const std::string& room);

// The lesson's copies that are made, oldest first. Those that the store has lost, as by expiry, are dropped.
std::vector<ListedCopy> existing_copies(const Services& services, std::string_view lesson,
                                        Classroom& classroom);

}  // namespace weft::rooms
