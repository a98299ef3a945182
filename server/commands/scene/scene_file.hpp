#pragma once

#include <optional>
#include <string>
#include <vector>

#include "commands/scene/presentation.hpp"

namespace weft::commands {

inline constexpr std::string_view kSceneFormat = "weft-scene";
inline constexpr int kSceneVersion = 1;

// The top level of a scene file. The pointers lead into the file.
struct SceneFile {
  std::optional<std::size_t> format;
  std::optional<int> version;
  std::optional<std::string> name;
  Presentation presentation;
  std::optional<world::Settings> settings;
  std::optional<const Json*> objects;
  std::optional<const Json*> state;
};

const Record<SceneFile>& scene_record();

// Brings `world` to these settings and this list of `spawn` params. An object that it has already keeps its
// state where it can. Gives a line for each thing that it had to change.
std::vector<std::string> build_scene(world::World& world, const world::Settings& settings,
                                     const Json& objects);

}  // namespace weft::commands
