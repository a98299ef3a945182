#pragma once

#include <string>

#include "rooms/room_state.hpp"

namespace weft::rooms {

// Each takes the place of any save of that name, and refuses one that the room or the disk has no space for.
void write_named_save(RoomState& room, const std::string& name, SharedBytes compressed);
void save_world_as(RoomState& room, const std::string& name);

// Tells the viewers that `scene.list` would now answer otherwise.
void announce_saves(const RoomState& room);

}  // namespace weft::rooms
