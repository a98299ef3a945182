#pragma once

// The names that every file of rows uses.

#include <limits>

#include "rooms/methods/room_context.hpp"
#include "rooms/methods/table.hpp"

namespace weft::rooms {

using commands::Effect;
using commands::field;
using commands::Json;
using commands::Method;
using commands::method;
using commands::NoParams;
using commands::output_schema;
using commands::Record;
namespace types = commands::types;

inline constexpr Range kTickRange{0, std::numeric_limits<Tick>::max()};
inline constexpr Range kCountRange{0, static_cast<double>(limits::kMaxObjectId)};

// Text for people to read: not blank, and on one line.
commands::Type<std::string> name_type(std::size_t max_length);
// It reads in lower case.
commands::Type<std::string> room_name_type();
Json person_schema();

}  // namespace weft::rooms
