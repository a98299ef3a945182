#include "commands/scene/builtin.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "commands/embedded_scenes.hpp"
#include "commands/json_path.hpp"
#include "commands/scenes.hpp"

namespace weft::commands {

const std::vector<BuiltinScene>& builtin_scenes() {
  static const std::vector<BuiltinScene> scenes = [] {
    std::vector<BuiltinScene> all;
    for (const embedded::File& file : embedded::scenes()) {
      all.push_back({file.path.substr(0, file.path.rfind('.')),
                     parse_json(file.content).value("description", ""), file.content});
    }
    // The rest follow by name.
    static constexpr std::array<std::string_view, 5> kFirst{"playground", "empty", "cloth", "pendulums",
                                                            "projectile"};
    std::ranges::stable_sort(all, {},
                             [](const BuiltinScene& scene) { return std::ranges::find(kFirst, scene.name); });
    return all;
  }();
  return scenes;
}

std::vector<std::string_view> builtin_scene_names() {
  std::vector<std::string_view> names;
  for (const BuiltinScene& scene : builtin_scenes()) names.push_back(scene.name);
  return names;
}

world::World builtin_scene(std::string_view name, const limits::WorldLimits& limits,
                           std::span<const std::string> saves) {
  const auto found = std::ranges::find(builtin_scenes(), name, &BuiltinScene::name);
  if (found == builtin_scenes().end()) {
    std::vector<std::string_view> known = builtin_scene_names();
    known.insert(known.end(), saves.begin(), saves.end());
    refuse(ErrorCode::not_found, "there is no scene with the name {}{} The built-in ones are {}",
           in_quotes(name), did_you_mean(name, known), list_names(builtin_scene_names(), "and"));
  }
  world::World world = read_scene(parse_json(found->text), limits).world;
  world.set_scene({std::string(name), world.scene().presentation});
  return world;
}

}  // namespace weft::commands
