#pragma once

#include <map>
#include <string>

#include "core/bytes.hpp"

namespace weft::rooms {

// Named saves, compressed as they are stored. Among changes, null means erased.
using Saves = std::map<std::string, SharedBytes>;

}  // namespace weft::rooms
