#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/fields.hpp"
#include "core/ids.hpp"

namespace weft::commands {

// Why one world took the place of another. It is stored: append new causes.
enum class Replacement : std::uint8_t { load, reset, restart, rewind, undo };

inline constexpr std::array<std::string_view, 5> kReplacementNames{"load", "reset", "restart", "rewind",
                                                                   "undo"};

// What `scene.list` says of a world that was replaced and has been kept.
struct ReplacedWorld {
  // For `scene.load`.
  std::string name;
  Replacement cause = Replacement::load;
  // The name of whoever replaced it.
  std::string by;
  // Seconds since 1970.
  std::int64_t time = 0;
  std::string scene;
  Tick tick = 0;
  std::uint64_t objects = 0;
  // False if all that it was built from could be had elsewhere.
  bool holds_work = false;

  WEFT_FIELDS(name, cause, by, time, scene, tick, objects, holds_work)
};

}  // namespace weft::commands
