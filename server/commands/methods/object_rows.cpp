// Making, reading, changing and removing objects.

#include <algorithm>

#include "commands/locks.hpp"
#include "commands/methods/rows.hpp"
#include "commands/objects.hpp"
#include "commands/point.hpp"
#include "commands/undo/action.hpp"
#include "commands/undo_book.hpp"
#include "core/reserve_memory.hpp"
#include "physics/queries.hpp"

namespace weft::commands {
namespace {

struct ObjectParams {
  ObjectId id = 0;
};

struct RemoveParams {
  std::optional<ObjectId> id;
  std::optional<std::vector<ObjectId>> ids;
  std::optional<std::uint32_t> point;
  std::optional<std::string> gesture;
};

Field<ObjectParams> object_id_field() {
  return field("id", &ObjectParams::id, types::object_id(), "The object.").required();
}

Reply spawn_object(Context& context, const Json& params) {
  const world::World& world = context.world();
  const std::string gesture = gesture_in(params);
  const ObjectHead head = read_head(params, {});
  world::Object object = world.complete(read_object(head, params, {}, world, kGestureName));
  world::check_start(object.definition, nullptr, world.engine(), world.time());
  world.check_fills(object);

  ObjectId id = head.id.value_or(world.next_id());
  if (world::kind_of(object.definition).is_foreign() && world.objects().contains(id)) id = world.next_id();
  const bool may_have_been_used = id < world.next_id();
  context.apply(world::edit::Spawn{id, std::move(object)});

  if (may_have_been_used) context.undo_book().reuse_id(context, id);
  context.undo_book().record(context, "spawn", gesture, UndoAction{action::Remove{id}});
  return Reply(std::in_place_type<Json>, Json{{"id", id}});
}

Reply get_object(Context& context, const ObjectParams& params) {
  reserve_memory(description_bytes(context.world(), params.id));
  return describe_object(context.world(), params.id);
}

// While paused, someone is arranging things, and a shape must not fling what lies in its way. A script that
// nudges it between steps still carries its load. This is an edit of its own, since the history keeps no
// pauses.
void jump_if_arranged(Context& context, ObjectId id) {
  constexpr double kNudgeMetres = 0.05 + 1e-9;
  if (context.world_session().paused() && physics::longest_sweep(context.world().engine(), id) > kNudgeMetres)
    context.apply(world::edit::EndSweeps{kNudgeMetres});
}

Reply change_object(Context& context, const Json& params) {
  const ObjectId id = id_in(params);
  check_settable(context, id, params);
  const std::string gesture = gesture_in(params);
  const world::Object before = current_object(context.world(), id);
  const world::Object after = changed_object(before, params, context.world(), kGestureName);
  world::check_start(after.definition, &before.definition, context.world().engine(), context.world().time());
  // So that the same throw can be made twice.
  const world::edit::Repeat repeat{
      id, params.contains("at") || (params.contains("from") && params.contains("to")),
      params.contains("velocity"), params.contains("angle"), params.contains("angular_velocity")};
  std::function<void()> move;
  if (context.world().centre(id) && (repeat.at || repeat.velocity || repeat.angle || repeat.angular_velocity))
    move = [&] { context.apply(repeat); };
  context.undo_book().record(context, "object.set", gesture, set_object(context, id, before, after, move));
  jump_if_arranged(context, id);
  return describe_object(context.world(), id);
}

// Lone points are scraps that nobody could see or erase, so the object goes with its last real piece.
UndoAction removal_of_piece(const world::World& world, PointRef point) {
  find_point(world, {.id = point.id, .point = point.index});
  std::vector<std::uint32_t> piece = world.engine().piece(point);
  const bool leaves_more =
      std::ranges::any_of(world.engine().links(point.id), [&](const physics::LinkState& link) {
        return link.intact && !std::ranges::binary_search(piece, link.a);
      });
  if (!leaves_more) return {action::Remove{point.id}};
  return {action::SetErased{point.id, std::move(piece), true}};
}

Json remove_objects(Context& context, const RemoveParams& params, const std::vector<ObjectId>& ids) {
  if (params.id || params.point || ids.empty())
    refuse(ErrorCode::invalid_params, "ids must list one or more objects, and come without id and point");
  action::Swap removal;
  for (const ObjectId id : ids) {
    check_removable(context, id);
    removal.leaving.emplace(id, context.world().object(id));
  }
  context.undo_book().record(context, "object.remove", params.gesture.value_or(""),
                             UndoAction{std::move(removal)}.perform(context));
  return {{"id", ids.front()}};
}

Json remove_object(Context& context, const RemoveParams& params) {
  if (params.ids) return remove_objects(context, params, *params.ids);
  if (!params.id) (JsonPath() / "id").missing(types::object_id().allowed);
  const ObjectId id = *params.id;
  check_removable(context, id);
  const UndoAction removal =
      params.point ? removal_of_piece(context.world(), {id, *params.point}) : UndoAction{action::Remove{id}};
  context.undo_book().record(context, "object.remove", params.gesture.value_or(""), removal.perform(context));
  return {{"id", id}};
}

// Adds every kind's fields as params. Kinds that share a name may differ in what it takes.
Json with_kinds_fields(Json schema, bool only_live) {
  for (const world::Kind& each : world::kinds()) {
    for (const AnyField& own : kind_json(each.blank).fields.fields()) {
      if (only_live && !own.live) continue;
      Json& param = schema["properties"][std::string(own.name)];
      param["anyOf"].push_back(schema_ref(fmt::format("{}/properties/{}", each.name, own.name)));
      param["x-field-of"].push_back(each.name);
    }
  }
  return schema;
}

Json spawn_params_schema() {
  Json schema = head_record().schema();
  // A foreign one may be fractional.
  schema["properties"]["id"]["type"] = "number";
  return with_kinds_fields(std::move(schema), false);
}

}  // namespace

Json change_params_schema(bool only_live) {
  Json schema = Record<ObjectParams>{object_id_field()}.schema();
  schema["properties"]["color"] = head_record().schema()["properties"]["color"];
  schema["properties"]["color"]["description"] = "A CSS colour, or empty for the kind's own.";
  schema["properties"]["name"] = head_record().schema()["properties"]["name"];
  schema["properties"]["locked"] = head_record().schema()["properties"]["locked"];
  return with_kinds_fields(std::move(schema), only_live);
}

std::vector<Method> object_rows() {
  const Json id_result = output_schema({{"id", "integer", "The object's id."}});
  return {
      open_method({"spawn", "Makes an object from its kind's fields.", Role::edit, Effect::edit, id_result},
                  spawn_params_schema(), spawn_object),
      method({"object.get", "An object's id and kind, followed by its fields and its state.", Role::view,
              Effect::none, object_result_schema()},
             Record<ObjectParams>{object_id_field()}, get_object),
      open_method({"object.set", "Changes an object's live fields, and answers as `object.get` does.",
                   Role::edit, Effect::edit, object_result_schema()},
                  change_params_schema(true), change_object),
      method({"object.remove", "Removes an object, and the links, joints and forces that are tied to it.",
              Role::edit, Effect::edit, id_result},
             Record<RemoveParams>{
                 field("id", &RemoveParams::id, types::object_id(), "The object. Give this or `ids`."),
                 field("ids", &RemoveParams::ids, ids_type(), "Several, which go together or not at all."),
                 field("point", &RemoveParams::point, point_index_type(),
                       "Removes only the piece that has this point, and the object with its last piece."),
                 gesture_field<RemoveParams>()},
             remove_object),
  };
}

}  // namespace weft::commands
