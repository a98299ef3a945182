#pragma once

// Which changes the scene's sliders can make, as the page sends them. Locks and "only play" let those pass.

#include "commands/json.hpp"
#include "world/world.hpp"

namespace weft::commands {

bool has_slider(const world::World& world, ObjectId id, std::string_view field);
// Whether the sliders could have given these params of `object.set` or `object.rebuild`.
bool sliders_set_all(const world::World& world, ObjectId id, const Json& params);
// Likewise of `world.set`.
bool sliders_set_settings(const world::World& world, const Json& params);

}  // namespace weft::commands
