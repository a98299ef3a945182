#pragma once

// For background work that reaches from one room into another. Each call blocks, and the scheduler gives
// others a new thread meanwhile.

#include <string>

#include "rooms/directory.hpp"

namespace weft::rooms {

// Null if another server has it. Refuses one that cannot be opened.
RoomHandle await_room(Directory& directory, const std::string& name);
ChangeOutcome await_change(Room& room, RoomChange change);

}  // namespace weft::rooms
