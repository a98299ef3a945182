#pragma once

#include "commands/replacement.hpp"
#include "rooms/room_state.hpp"

namespace weft::rooms {

// Whether both have the same objects, pins, settings and presentation, however they have moved.
bool is_built_alike(const world::World& a, const world::World& b);

enum class ReplacedFrom : std::uint8_t { this_room, lesson };

// Replaces the room's world, keeps the old one as an automatic save, and tells everyone who did it.
void replace_and_keep(RoomState& room, const world::edit::Replace& edit, commands::Replacement cause,
                      const Person& by, ReplacedFrom from = ReplacedFrom::this_room);

}  // namespace weft::rooms
