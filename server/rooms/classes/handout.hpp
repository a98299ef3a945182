#pragma once

#include <map>
#include <string>

#include "rooms/room_state.hpp"

namespace weft::rooms {

// What a lesson gives its copies.
struct Handout {
  SharedBytes start;
  // Named, and compressed.
  std::map<std::string, SharedBytes> saves;
  // Filled in by `digest`, which is too slow for the lesson's own thread.
  HandoutDigest digests;

  static Handout of(const RoomState& lesson);
  void digest();
  std::size_t bytes() const;
};

// Gives a new copy the lesson's saves.
void receive_saves(RoomState& copy, const Handout& handout);
// Gives a copy the lesson anew, and keeps its pupils' work in named saves.
void receive_lesson(RoomState& copy, const Handout& handout, const std::string& sender);

}  // namespace weft::rooms
