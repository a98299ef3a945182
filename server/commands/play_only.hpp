#pragma once

#include "commands/method.hpp"

namespace weft::commands {

// Refuses a command that does more than play, grab or use the lesson's sliders.
void check_play_only(const world::World& world, const Method& method, const Json& params);

}  // namespace weft::commands
