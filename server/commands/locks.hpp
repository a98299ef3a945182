#pragma once

// Only a host may change an object that is `locked`.

#include <functional>

#include "commands/context.hpp"
#include "commands/json.hpp"
#include "commands/sliders.hpp"

namespace weft::commands {

// False for a host, and for an id that is not there.
bool is_locked_for(const Context& context, ObjectId id);
void check_unlocked(const Context& context, ObjectId id);
// Also what is anchored on it, which would go with it.
void check_removable(const Context& context, ObjectId id);
// Lets through what the scene's sliders can set.
void check_settable(const Context& context, ObjectId id, const Json& params);

// Where there is no host, nobody could take back a lock or what came before it, so undo passes them.
bool is_locked_for_undo(const Context& context, ObjectId id);

// Takes out what belongs to the objects that the test picks.
void drop_from(world::Cut& cut, const std::function<bool(ObjectId)>& test);

// In order.
std::vector<ObjectId> locked_ids(const world::World& world);

}  // namespace weft::commands
