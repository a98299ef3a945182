#pragma once

#include "commands/replacement.hpp"
#include "rooms/room_state.hpp"

namespace weft::rooms {

// Replaces the room's world, keeps the old one as an automatic save, and tells everyone who did it.
void replace_and_keep(RoomState& room, const world::edit::Replace& edit, commands::Replacement cause,
                      const Person& by);

// Tells the viewers that `scene.list` would now answer otherwise.
void announce_saves(const RoomState& room);

}  // namespace weft::rooms
