#pragma once

#include <cstdint>

#include "store/store.hpp"

namespace weft::store {

enum class CopyOutcome : std::uint8_t { copied, already_there, in_use };

// Copies a room's records as they are. The source may be running; the target room must not be.
CopyOutcome copy_room(Store& from, Store& to, const std::string& room, bool overwrite);

}  // namespace weft::store
