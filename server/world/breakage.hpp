#pragma once

#include <vector>

#include "world/event.hpp"

namespace weft::world {

// One event for each body that lost links, and one for each `link` object.
std::vector<Event> breakage_events(std::vector<LinkRef> links, const std::vector<ObjectId>& joints);

}  // namespace weft::world
