// Listing, loading and exporting scenes.

#include <algorithm>

#include "commands/methods/rows.hpp"
#include "commands/scene/builtin.hpp"
#include "commands/scene/scene_file.hpp"
#include "commands/scene/scene_upload.hpp"
#include "commands/scenes.hpp"
#include "commands/undo_book.hpp"
#include "core/reserve_memory.hpp"

namespace weft::commands {
namespace {

struct LoadParams {
  std::optional<std::string> name;
  std::optional<const Json*> scene;
  std::optional<bool> paused;
  std::vector<std::string> warnings;
};

Json replaced_world_json(const ReplacedWorld& world) {
  return {{"name", world.name},
          {"automatic", true},
          {"cause", kReplacementNames.at(static_cast<std::size_t>(world.cause))},
          {"by", world.by},
          {"time", world.time},
          {"scene", world.scene},
          {"tick", world.tick},
          {"objects", world.objects},
          {"holds_work", world.holds_work}};
}

Json list_scenes(Context& context, const NoParams& /*params*/) {
  Json scenes = Json::array();
  for (const BuiltinScene& scene : builtin_scenes()) {
    scenes.push_back({{"name", scene.name}, {"description", scene.description}});
  }
  for (const std::string& name : context.saved_scene_names())
    scenes.push_back({{"name", name}, {"saved", true}});
  for (const ReplacedWorld& replaced : context.replaced_worlds())
    scenes.push_back(replaced_world_json(replaced));
  return {{"scenes", std::move(scenes)}};
}

world::World named_scene(const std::string& name, const SavedScene& saved, const Context& context) {
  const limits::WorldLimits& limits = context.world().limits();
  if (!saved.world) return builtin_scene(name, limits, context.saved_scene_names());
  world::World world = world::World::load(*saved.world, limits);
  world.drop_grabs();
  // A world that was replaced comes back as it was, its name too.
  if (!saved.start) world.set_scene({name, world.scene().presentation});
  return world;
}

Json parse_param(const std::string& text, std::string_view name, std::vector<std::string>& warnings) {
  try {
    return parse_scene_bytes(text, warnings);
  } catch (const Refusal& refusal) {
    // The request itself was good JSON.
    const ErrorCode code =
        refusal.code() == ErrorCode::parse_error ? ErrorCode::invalid_params : refusal.code();
    refuse(code, "{}: {}", name, refusal.what());
  }
}

LoadedScene scene_from_param(const Json& scene, const limits::WorldLimits& limits,
                             std::vector<std::string>& warnings) {
  if (!scene.is_string()) return read_scene(scene, limits);
  return read_scene(parse_param(scene.get_ref<const std::string&>(), "scene", warnings), limits);
}

struct ParseParams {
  std::string text;
};

Deferred parse_scene(Context& /*context*/, const ParseParams& params) {
  return [text = params.text] {
    Json result = Json::object();
    std::vector<std::string> warnings;
    if (std::optional<Json> objects = loose_objects(parse_param(text, "text", warnings)))
      result["objects"] = std::move(*objects);
    return dump_json(result);
  };
}

Json load_scene(Context& context, const LoadParams& params) {
  if (params.name.has_value() == params.scene.has_value()) {
    refuse(ErrorCode::invalid_params, "params has {}; it must have one of them",
           params.name ? "both name and scene" : "neither name nor scene");
  }
  const limits::WorldLimits& limits = context.world().limits();
  const SavedScene saved = params.name ? context.saved_scene(*params.name) : SavedScene{};
  std::vector<std::string> warnings = params.warnings;
  const LoadedScene loaded = params.name ? LoadedScene{named_scene(*params.name, saved, context), {}}
                                         : scene_from_param(**params.scene, limits, warnings);
  warnings.insert(warnings.end(), loaded.warnings.begin(), loaded.warnings.end());
  const SharedBytes world = share(loaded.world.save());
  const bool paused = params.paused.value_or(context.world_session().paused());
  context.undo_book().replace(context, "scene.load", {world, saved.start ? saved.start : world, paused},
                              Replacement::load);
  return {{"tick", context.world().tick()}, {"warnings", warnings}};
}

Deferred export_scene(Context& context, const NoParams& /*params*/) {
  // An object as JSON, and as text.
  constexpr std::size_t kObjectBytes = 2048;
  reserve_memory(context.world().memory_bytes() + context.world().objects().size() * kObjectBytes);
  auto twin = std::make_shared<world::World>(context.world());
  return [twin] { return write_scene(std::move(*twin)); };
}

Json set_start(Context& context, const NoParams& /*params*/) {
  context.apply(world::edit::SetStart{});
  return tick_result(context);
}

Record<LoadParams> load_record() {
  return {
      field("name", &LoadParams::name, types::text(limits::kSceneNameLength),
            "A scene from `scene.list`. Give this or `scene`."),
      field("scene", &LoadParams::scene,
            types::any({{"type", Json::array({"object", "array", "string"})}}, "a scene file"),
            "A scene file, a Particle-Simulator file, or one PData or a list, as JSON or as the file's text; "
            "or the text of an Algodoo `.phn`."),
      field("paused", &LoadParams::paused, types::boolean(),
            "Whether it starts paused. As the room is now if left out."),
      field("warnings", &LoadParams::warnings,
            types::list(types::text(limits::kSceneDescriptionLength), limits::kSceneWarnings),
            "What was lost in converting `scene` from another format. They lead the result's."),
  };
}

}  // namespace

std::vector<Method> scene_rows() {
  const Record<NoParams> none;
  const Json listed = output_schema(
      {{"name", "string", "For `scene.load`."},
       {"description", "string", "What a built-in scene shows.", false},
       {"saved", "boolean", "True for one of the room's named saves.", false},
       {"automatic", "boolean", "True for a world that was replaced. The rest are of such a world.", false},
       {"cause", "string", "load, reset, restart, rewind or undo.", false},
       {"by", "string", "The name of whoever replaced it.", false},
       {"time", "integer", "When, in seconds since 1970.", false},
       {"scene", "string", "The scene that it began as.", false},
       {"tick", "integer", "How far it had run.", false},
       {"objects", "integer", "How many objects it has.", false},
       {"holds_work", "boolean", "False if it was built just as its successor or a built-in scene is.",
        false}});
  return {
      method({"scene.list", "The built-in scenes, the room's named saves, and the worlds that were replaced.",
              Role::view, Effect::none,
              output_schema(
                  {{"scenes", array_schema(listed), "In that order, the replaced worlds newest first."}})},
             none, list_scenes),
      method(
          {"scene.load",
           "Replaces the world with a scene, which becomes the start that Reset comes back to. An automatic "
           "save brings its own start.",
           Role::edit, Effect::edit,
           output_schema({{"tick", "integer", "0, or the tick that the file was exported at."},
                          {"warnings", array_schema("string"), "What was not loaded just as written."}})},
          load_record(), load_scene),
      method(
          {"scene.parse",
           "Reads a file's text without loading it, to tell a whole scene from objects that can be spawned.",
           Role::edit, Effect::none,
           output_schema({{"objects", array_schema("object"),
                           "Params for `spawn`, unchecked. Left out for a whole scene.", false}})},
          Record<ParseParams>{field("text", &ParseParams::text, types::text(limits::kSceneFileBytes),
                                    "As `scene.load` takes it.")
                                  .required()},
          parse_scene),
      method({"scene.export", "A scene file that restores this exact state.", Role::view, Effect::none,
              schema_ref("scene")},
             none, export_scene),
      method({"scene.set_start", "Makes Reset come back to this moment.", Role::edit, Effect::edit,
              tick_schema()},
             none, set_start),
  };
}

}  // namespace weft::commands
