// Copying, pasting, moving and rebuilding. Each is tried on a copy of the world, so it is done whole or not
// at all.

#include <algorithm>

#include "commands/clipboard.hpp"
#include "commands/locks.hpp"
#include "commands/methods/rows.hpp"
#include "commands/objects.hpp"
#include "commands/undo/action.hpp"
#include "commands/undo_book.hpp"
#include "core/reserve_memory.hpp"
#include "physics/footprint.hpp"

namespace weft::commands {
namespace {

enum class MirrorAxis : std::uint8_t { x, y };

struct CopyParams {
  std::vector<ObjectId> ids;
};

struct PasteParams {
  const Json* objects = nullptr;
  Vec2 by;
  std::size_t columns = 1;
  std::size_t rows = 1;
  std::optional<Vec2> pitch;
  std::optional<std::string> gesture;
};

struct TransformParams {
  std::vector<ObjectId> ids;
  std::optional<MirrorAxis> mirror;
  double turn = 0;
  std::optional<Vec2> about;
  Vec2 by;
  std::optional<std::string> gesture;
};

// From one side of the widest bounds to the other.
constexpr Range kShift{2 * limits::kCoordinate.min, 2 * limits::kCoordinate.max};

world::World trial_of(const world::World& world) {
  reserve_memory(world.memory_bytes());
  return world;
}

// Refuses a list of which nothing stands alone.
Rect box_round(const world::World& world, const std::vector<ObjectId>& ids) {
  const auto stands_alone = [&](ObjectId id) {
    return !world::kind_of(world.object(id).definition).is_dependent();
  };
  if (std::ranges::none_of(ids, stands_alone)) {
    refuse(ErrorCode::invalid_params,
           "ids has nothing that stands alone; a link, a joint or a force goes with what it is tied to");
  }
  return world::extent_of(world, ids).value_or(world.settings().bounds);
}

Json box_json(const Rect& box) {
  return types::rect(kShift).write({world::Isometry::rounded(box.min), world::Isometry::rounded(box.max)});
}

// Gives the world these objects as they are in the trial, in place of any with their ids.
void adopt(Context& context, const world::World& trial, std::span<const ObjectId> ids,
           std::string_view method, const std::string& gesture, bool passes_locks = false) {
  action::Swap swap{.passes_locks = passes_locks};
  for (const ObjectId id : ids) {
    world::ObjectImage& image = swap.coming.emplace_back(trial.image(id));
    if (!context.world().objects().contains(id)) continue;
    swap.leaving.emplace(id, context.world().object(id));
    image.ancestry = context.world().image(id).ancestry;
  }
  std::ranges::stable_sort(swap.coming, {}, [&](const world::ObjectImage& image) {
    return world::dependency_depth(image.object.definition, trial.objects());
  });
  context.undo_book().record(context, method, gesture, UndoAction{std::move(swap)}.perform(context));
}

// Puts the assembly in place of the objects that have its ids.
void substitute(Context& context, world::Assembly assembly, std::string_view method,
                const std::string& gesture, bool passes_locks) {
  std::vector<world::Part> parts = std::move(assembly.parts);
  std::ranges::move(assembly.ties, std::back_inserter(parts));
  std::vector<ObjectId> ids(parts.size());
  std::ranges::transform(parts, ids.begin(), &world::Part::id);
  if (!passes_locks) std::ranges::for_each(ids, [&](ObjectId id) { check_unlocked(context, id); });

  world::World trial = trial_of(context.world());
  for (const ObjectId id : ids) {
    if (trial.objects().contains(id)) trial.remove(id);
  }
  const auto depth = [&](const world::Part& part) {
    return world::dependency_depth(part.object.definition, context.world().objects());
  };
  std::ranges::stable_sort(parts, {}, depth);
  const auto dependents = std::ranges::upper_bound(parts, 0, {}, depth);
  world::add_bodies(trial, {parts.begin(), dependents});
  std::for_each(dependents, parts.end(), [&](const world::Part& part) { world::add_dependent(trial, part); });
  adopt(context, trial, ids, method, gesture, passes_locks);
}

Deferred copy_objects(Context& context, const CopyParams& params) {
  // An object as JSON and as text, and likewise each byte of its state.
  constexpr std::size_t kObjectBytes = 2048;
  constexpr std::size_t kTextOverState = 3;
  const world::World& world = context.world();
  const Rect box = box_round(world, params.ids);
  std::size_t bytes = 0;
  for (const ObjectId id : params.ids) {
    bytes += kObjectBytes + kTextOverState * (world::cost(world.object(id).definition).bytes +
                                              world.water_in(id) * physics::footprint::kWaterParticle);
  }
  reserve_memory(bytes);
  return [box, parts = world::take_assembly(world, params.ids, {}).parts] {
    Json objects = Json::array();
    for (const world::Part& part : parts) objects.push_back(clip_json(part));
    return dump_json({{"objects", std::move(objects)}, {"box", box_json(box)}});
  };
}

Json paste_objects(Context& context, const PasteParams& params) {
  const Json& objects = *params.objects;
  if (!objects.is_array() || objects.empty())
    (JsonPath() / "objects").reject(objects, "a list of spawn params, as object.copy gives");
  const std::size_t copies = params.columns * params.rows;
  if (copies > 1 && !params.pitch) (JsonPath() / "pitch").missing("[dx, dy] from one copy to the next");
  const world::World& world = context.world();
  if (const std::size_t count = world.objects().size() + copies * objects.size();
      count > world.limits().objects)
    refuse(ErrorCode::over_limit, "the world would have {} objects; the limit is {}", count,
           world.limits().objects);

  const Vec2 pitch = params.pitch.value_or(Vec2{});
  std::vector<Vec2> shifts;
  for (std::size_t row = 0; row < params.rows; ++row) {
    for (std::size_t column = 0; column < params.columns; ++column)
      shifts.push_back(params.by +
                       Vec2{pitch.x * static_cast<double>(column), pitch.y * static_cast<double>(row)});
  }
  world::World trial = trial_of(world);
  const std::vector<ObjectId> ids = paste_clips(trial, objects, shifts);
  adopt(context, trial, ids, "object.paste", params.gesture.value_or(""));
  return {{"ids", ids}};
}

Json transform_objects(Context& context, const TransformParams& params) {
  const Rect box = box_round(context.world(), params.ids);
  // Upside down is left to right, and half a turn.
  const world::Isometry isometry(params.mirror.has_value(),
                                 params.turn + (params.mirror == MirrorAxis::y ? 180 : 0),
                                 params.about.value_or((box.min + box.max) / 2), params.by);
  substitute(context, world::take_assembly(context.world(), params.ids, isometry), "object.transform",
             params.gesture.value_or(""), false);
  return {{"box", box_json(box_round(context.world(), params.ids))}};
}

Reply rebuild_object(Context& context, const Json& params) {
  const world::World& world = context.world();
  const ObjectId id = id_in(params);
  check_settable(context, id, params);
  const world::Object before = current_object(world, id);
  const world::Object after = world.complete(with_fields(before, params, world, kGestureName));
  world::check_start(after.definition, &before.definition, world.engine(), world.time());
  substitute(context, world::rebuilt_assembly(world, id, after), "object.rebuild", gesture_in(params),
             sliders_set_all(world, id, params));
  return describe_object(world, id);
}

template <class Params>
Field<Params> ids_field() {
  return field("ids", &Params::ids, ids_type(), "The objects.").required();
}

Record<PasteParams> paste_record() {
  const Type<std::size_t> count = types::integer<std::size_t>(limits::kPasteSide);
  return {
      field("objects", &PasteParams::objects, types::any(array_schema(clip_schema()), "a list"),
            "As `object.copy` gives them, or any params of `spawn`.")
          .required(),
      field("by", &PasteParams::by, types::vector(kShift), "How far from where they were.").unit("m"),
      field("columns", &PasteParams::columns, count, "Copies side by side."),
      field("rows", &PasteParams::rows, count, "Copies above each other."),
      field("pitch", &PasteParams::pitch, types::vector(kShift),
            "From one column to the next, and from one row to the next.")
          .unit("m"),
      gesture_field<PasteParams>(),
  };
}

Record<TransformParams> transform_record() {
  return {
      ids_field<TransformParams>(),
      field("mirror", &TransformParams::mirror, types::choice<MirrorAxis>({"x", "y"}),
            "`x` swaps left and right, and `y` up and down."),
      field("turn", &TransformParams::turn, types::number(world::kAngle), "Counter-clockwise.").unit("°"),
      field("about", &TransformParams::about, types::vector(limits::kCoordinate),
            "The centre of the mirror and the turn. The middle of their box if left out.")
          .unit("m"),
      field("by", &TransformParams::by, types::vector(kShift), "How far they move.").unit("m"),
      gesture_field<TransformParams>(),
  };
}

}  // namespace

std::vector<Method> assembly_rows() {
  const Output box{"box", array_schema("number"), "`[xmin, ymin, xmax, ymax]` round them."};
  return {
      method({"object.copy",
              "Objects as they stand, with the links, joints and forces between them, for `object.paste` in "
              "any room.",
              Role::view, Effect::none,
              output_schema({{"objects", array_schema(clip_schema()),
                              "Params of `spawn`, each with a `state` if it needs one."},
                             box})},
             Record<CopyParams>{ids_field<CopyParams>()}, copy_objects),
      method({"object.paste", "Adds a list of objects under new ids: once, in a row or in a grid.",
              Role::edit, Effect::edit,
              output_schema({{"ids", array_schema("integer"),
                              "In the list's order, for each copy from the first row on."}})},
             paste_record(), paste_objects),
      method({"object.transform",
              "Mirrors, then turns, then moves objects, with the links, joints and forces between them. They "
              "count as placed there.",
              Role::edit, Effect::edit, output_schema({box})},
             transform_record(), transform_objects),
      open_method(
          {"object.rebuild",
           "Changes any of an object's fields, and makes it afresh with its id and all that is tied to "
           "it. It answers as `object.get` does.",
           Role::edit, Effect::edit, object_result_schema()},
          change_params_schema(false), rebuild_object),
  };
}

}  // namespace weft::commands
