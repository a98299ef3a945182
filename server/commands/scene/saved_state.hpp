#pragma once

#include <string>
#include <string_view>

#include "world/world.hpp"

namespace weft::commands {

// A scene file's `state`: World::save, compressed, in base64.
std::string encode_state(const world::World& world);
world::World decode_state(std::string_view text, const limits::WorldLimits& limits);

}  // namespace weft::commands
