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

struct SceneChanges {
  // A line for each thing that had to change.
  std::vector<std::string> edits;
  // A line for each object that was let in though the bounds do not hold it, or that found no room.
  std::vector<std::string> outside;
};

// Brings `world` to these settings and this list of `spawn` params. An object that it has already keeps its
// state where it can. In a file `like_export`, the bounds may have shrunk since an object with an id was
// spawned.
SceneChanges build_scene(world::World& world, const world::Settings& settings, const Json& objects,
                         bool like_export);

// The list of `spawn` params in a file that holds one or several and nothing else; nothing for a whole scene.
// Refuses a file that is neither.
std::optional<Json> loose_objects(Json file);

}  // namespace weft::commands
