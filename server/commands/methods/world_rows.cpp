// The world as a whole: its state, its settings, pause, reset, undo.

#include <algorithm>

#include "commands/methods/rows.hpp"
#include "commands/objects.hpp"
#include "commands/reference.hpp"
#include "commands/scenes.hpp"
#include "commands/settings.hpp"
#include "commands/undo/action.hpp"
#include "commands/undo_book.hpp"
#include "physics/grabs.hpp"
#include "physics/queries.hpp"

namespace weft::commands {
namespace {

struct WorldParams {
  bool detail = false;
};

struct ResetParams {
  bool keep = false;
};

struct UndoParams {
  std::optional<std::string> gesture;
};

// Settings seldom change, and would take longer to write than all the rest of a small world.
const std::string& settings_text(const world::Settings& settings) {
  thread_local std::optional<world::Settings> last;
  thread_local std::string text;
  if (last != settings) {
    text = dump_json(settings_json(settings));
    last = settings;
  }
  return text;
}

// Scripts call it after every step, so it writes text and builds no tree.
JsonText get_world(Context& context, const WorldParams& params) {
  const world::World& world = context.world();
  const physics::Totals totals = world.engine().totals();
  // The solver has a point for each of these, but `counts.points` agrees with the points that are listed.
  const auto rigid_bodies = std::ranges::count_if(world.objects(), [&](const auto& entry) {
    return world.engine().has_body(entry.first) && world.engine().rigid(entry.first) != nullptr;
  });
  const physics::Energy energy = world.energy();
  const auto number = [](double value) {
    std::string text;
    append_numbers(text, {&value, 1});
    return text;
  };
  return {fmt::format(
      R"({{"tick":{},"time":{},"paused":{},"scene":{},"hash":"{:016x}","step_ms":{},"settings":{},)"
      R"("counts":{{"points":{},"links":{},"particles":{},"grabs":{}}},)"
      R"("energy":{{"kinetic":{},"potential":{}}},"objects":{}}})",
      world.tick(), number(world.time()), context.world_session().paused(), dump_json(world.scene().name),
      world.hash(), number(context.step_ms()), settings_text(world.settings()),
      totals.points - static_cast<std::size_t>(rigid_bodies), totals.intact_links, world.live_particles(),
      physics::grab_count(world.engine()), number(energy.kinetic), number(energy.potential),
      object_list_text(world, params.detail))};
}

Json world_schema() {
  return output_schema({
      {"tick", "integer", "Ticks of 1/60 s since the scene's start."},
      {"time", "number", "The same in seconds."},
      {"paused", "boolean", "Whether the world stands still."},
      {"scene", "string", "The name of the scene that was last loaded."},
      {"hash", "string", "Covers the simulated state and the settings. It compares only within one version."},
      {"step_ms", "number", "How long a tick has lately taken."},
      {"settings", schema_ref("settings"), "All settings."},
      {"counts",
       output_schema({{"points", "integer", "Points of ropes, cloth, soft bodies and balls."},
                      {"links", "integer", "Intact links."},
                      {"particles", "integer", "Emitter, volcano, formula and water particles."},
                      {"grabs", "integer", "Points being held, and hands in water."}}),
       "How much there is."},
      {"energy", output_schema({{"kinetic", "number", "In joules."}, {"potential", "number", "In joules."}}),
       "The world's energy."},
      {"objects", array_schema(object_summary_schema()), "Every object, in id order."},
  });
}

Reply set_world(Context& context, const Json& params) {
  const std::string gesture = gesture_in(params);
  const world::Settings settings =
      settings_record().update(context.world().settings(), params, {}, kGestureName);
  context.undo_book().record(context, "world.set", gesture, set_settings(context, settings));
  return Reply(std::in_place_type<Json>, settings_json(context.world().settings()));
}

// A setting that is left out keeps its value, so the defaults would mislead here.
Json settings_params_schema() {
  Json schema = settings_record().schema();
  for (Json& setting : schema["properties"]) {
    setting.erase("default");
    setting["x-field-of"] = Json::array({"settings"});
  }
  return schema;
}

template <bool kPaused>
Json switch_pause(Context& context, const NoParams& /*params*/) {
  // What was arranged while paused starts where it was put.
  if (!kPaused && context.world_session().paused() && physics::longest_sweep(context.world().engine()) > 0)
    context.apply(world::edit::EndSweeps{});
  context.apply(world::edit::SetPaused{kPaused});
  return tick_result(context);
}

Json reset_world(Context& context, const ResetParams& params) {
  SharedBytes start = context.world_session().start();
  if (params.keep) {
    const world::World& built = context.world();
    start = share(built.restarted_from(world::World::load(*start, built.limits())).save());
  }
  context.undo_book().replace(context, "world.reset", {.world = std::move(start), .paused = true},
                              params.keep ? Replacement::restart : Replacement::reset);
  return tick_result(context);
}

Json reversal_json(const UndoBook::Outcome& outcome) {
  Json result{{"method", outcome.method}};
  if (!outcome.changed) result["skipped"] = true;
  return result;
}

Json undo_step(Context& context, const UndoParams& params) {
  UndoBook& book = context.undo_book();
  return reversal_json(params.gesture ? book.give_up(context, *params.gesture)
                                      : book.reverse(context, UndoBook::Direction::undo));
}

Json redo_step(Context& context, const NoParams& /*params*/) {
  return reversal_json(context.undo_book().reverse(context, UndoBook::Direction::redo));
}

Json reversal_schema() {
  return output_schema(
      {{"method", "string", "The method that made the edit."},
       {"skipped", "boolean", "True if later edits had left nothing of it to change.", false}});
}

Deferred discover(Context& context, const NoParams& /*params*/) {
  return [&methods = context.methods()] {
    static const std::string text = dump_json(openrpc_document(methods));
    return text;
  };
}

}  // namespace

std::vector<Method> world_rows() {
  const Record<NoParams> none;
  return {
      method({"world.get", "The world's clock, settings, counts, energy and list of objects.", Role::view,
              Effect::none, world_schema()},
             Record<WorldParams>{field("detail", &WorldParams::detail, types::boolean(),
                                       "Gives each object's `name` and `now` too.")},
             get_world),
      open_method({"world.set", "Changes the settings that are given, and gives all of them.", Role::edit,
                   Effect::edit, schema_ref("settings")},
                  settings_params_schema(), set_world),
      method({"world.pause", "Stops the world. Commands still take effect.", Role::edit, Effect::edit,
              tick_schema()},
             none, switch_pause<true>),
      method({"world.resume", "Lets the world run.", Role::edit, Effect::edit, tick_schema()}, none,
             switch_pause<false>),
      method(
          {"world.reset", "Goes back to the scene's start, paused.", Role::edit, Effect::edit, tick_schema()},
          Record<ResetParams>{field("keep", &ResetParams::keep, types::boolean(),
                                    "Keeps all that was spawned, removed, set or pinned since, each as it "
                                    "was placed. Only motion and tears are undone.")},
          reset_world),
      method(
          {"undo", "Takes back your own last edit, reset or load, and leaves other people's work alone.",
           Role::edit, Effect::edit, reversal_schema()},
          Record<UndoParams>{field(
              "gesture", &UndoParams::gesture, types::text(limits::kGestureLength),
              "Gives up this gesture: takes it back only if it is your last, and leaves nothing to redo.")},
          undo_step),
      method({"redo", "Repeats what you last undid.", Role::edit, Effect::edit, reversal_schema()}, none,
             redo_step),
      method({"rpc.discover", "The OpenRPC document that describes every method and every kind of object.",
              Role::view, Effect::none, Json{{"type", "object"}}},
             none, discover),
  };
}

}  // namespace weft::commands
