#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "commands/json.hpp"
#include "world/world.hpp"

namespace weft::commands {

struct LoadedScene {
  world::World world;
  std::vector<std::string> warnings;
};

// Refuses a file that is wrong or ambiguous, with the cause and the place.
LoadedScene read_scene(const Json& file, const limits::WorldLimits& limits);
// The text of a scene file that restores this exact state. Refuses if it would be too large to load.
std::string write_scene(world::World world);

std::vector<std::string_view> builtin_scene_names();
// At tick 0. Refuses an unknown name, and suggests a scene or one of `saves` if that is near.
world::World builtin_scene(std::string_view name, const limits::WorldLimits& limits = {},
                           std::span<const std::string> saves = {});

Json settings_json(const world::Settings& settings);
// The scene's {description?, instructions?, controls?, view?, plots?}.
Json presentation_json(const world::World& world);

}  // namespace weft::commands
