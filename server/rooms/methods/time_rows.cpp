#include <algorithm>

#include "commands/scenes.hpp"
#include "rooms/methods/vocabulary.hpp"
#include "rooms/named_saves.hpp"

namespace weft::rooms {
namespace {

struct SpeedParams {
  double speed = 1;
};

struct SeekParams {
  Tick tick = 0;
};

struct SaveParams {
  std::string name;
  bool replace = true;
};

Json set_speed(RoomContext& context, const SpeedParams& params) {
  context.room().ticker.set_speed(params.speed);
  return {{"speed", commands::number_json(params.speed)}};
}

Json get_history(RoomContext& context, const NoParams& /*params*/) {
  const Timeline& timeline = context.room().simulation.timeline();
  return {{"first", timeline.first()}, {"last", timeline.last()}, {"tick", context.world().tick()}};
}

Json seek_history(RoomContext& context, const SeekParams& params) {
  Timeline& timeline = context.room().simulation.timeline();
  context.undo_book().rewind(context, timeline.seek(params.tick, context.world_session()),
                             timeline.rewound());
  return {{"tick", context.world().tick()}};
}

commands::Deferred get_recording(RoomContext& context, const NoParams& /*params*/) {
  reserve_memory(context.world().memory_bytes());
  return [recording = context.room().simulation.timeline().recording(context.world_session())] {
    // Packed, compressed, and then behind its first line.
    reserve_memory(3 * recording.bytes());
    return encode_recording(recording);
  };
}

// A save may be older than the built-in scene of its name.
void check_not_built_in(const Journal& journal, const std::string& name, ErrorCode code) {
  if (std::ranges::count(journal.save_names(), name) > 0) return;
  if (std::ranges::count(commands::builtin_scene_names(), name) == 0) return;
  refuse(code, "{} is a built-in scene, which can be neither replaced nor deleted",
         commands::in_quotes(name));
}

void check_name_is_free(const Journal& journal, const SaveParams& params) {
  check_not_built_in(journal, params.name, ErrorCode::already_exists);
  if (journal.automatic_saves().find(params.name) != nullptr) {
    refuse(ErrorCode::already_exists, "{} is an automatic save, which cannot be replaced",
           commands::in_quotes(params.name));
  }
  if (!params.replace && std::ranges::count(journal.save_names(), params.name) > 0) {
    refuse(ErrorCode::already_exists, "this room has a save {} already", commands::in_quotes(params.name));
  }
}

Json save_scene(RoomContext& context, const SaveParams& params) {
  check_name_is_free(context.room().simulation.journal(), params);
  save_world_as(context.room(), params.name);
  return {{"name", params.name}};
}

Json delete_scene(RoomContext& context, const SaveParams& params) {
  check_not_built_in(context.room().simulation.journal(), params.name, ErrorCode::forbidden);
  if (!context.room().simulation.journal().erase_save(params.name)) {
    const std::vector<std::string> saves = context.saved_scene_names();
    refuse(ErrorCode::not_found, "this room has no save {}{} scene.list shows them",
           commands::in_quotes(params.name),
           commands::did_you_mean(params.name, std::vector<std::string_view>(saves.begin(), saves.end())));
  }
  announce_saves(context.room());
  return {{"name", params.name}};
}

}  // namespace

const Method& recording_method() {
  static const Method row = method({"the recording", "", Role::view}, Record<NoParams>{}, get_recording);
  return row;
}

std::vector<Method> time_rows() {
  const auto name =
      field("name", &SaveParams::name, name_type(limits::kSceneNameLength), "The save's name.").required();
  const auto replace =
      field("replace", &SaveParams::replace, types::boolean(), "False refuses a name that is taken.");
  const Json save_result = output_schema({{"name", "string", "The save's name."}});
  return {
      method({"scene.save", "Keeps this moment in the room under a name, in place of any save of that name.",
              Role::edit, Effect::edit, save_result},
             Record<SaveParams>{name, replace}, save_scene),
      method({"scene.delete", "Deletes a named or an automatic save.", Role::edit, Effect::edit, save_result},
             Record<SaveParams>{name}, delete_scene),
      method({"world.set_speed", "Slow motion: fewer ticks a second, each the same as ever.", Role::edit,
              Effect::motion, output_schema({{"speed", "number", "As it is now."}})},
             Record<SpeedParams>{
                 field("speed", &SpeedParams::speed, types::number(limits::kPlaySpeed), "1 is real time.")
                     .required()},
             set_speed),
      method({"history.get", "The ticks that `history.seek` and `room.fork` can reach.", Role::view,
              Effect::none,
              output_schema({{"first", "integer", "The earliest."},
                             {"last", "integer", "The latest; after a seek it lies ahead."},
                             {"tick", "integer", "Where the world is."}})},
             Record<NoParams>{}, get_history),
      method(
          {"history.seek", "Pauses after that tick's commands. The next step or edit discards the future.",
           Role::edit, Effect::edit, output_schema({{"tick", "integer", "Where the world is."}})},
          Record<SeekParams>{
              field("tick", &SeekParams::tick, types::integer<Tick>(kTickRange), "Where to go.").required()},
          seek_history),
  };
}

}  // namespace weft::rooms
