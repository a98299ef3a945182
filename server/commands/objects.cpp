#include "commands/objects.hpp"

#include <algorithm>
#include <array>

#include "commands/fields_json.hpp"
#include "commands/point.hpp"

namespace weft::commands {
namespace {

const world::Kind& kind_of(const world::Object& object) { return world::kind_of(object.definition); }

Type<std::size_t> kind_type() {
  std::vector<std::string_view> names;
  for (const world::Kind& each : world::kinds()) names.push_back(each.name);
  return types::one_of(std::move(names));
}

// An id that a file restores may be an automatic one from above the ids that can be chosen.
Range id_range(const JsonPath& path) {
  return {1, static_cast<double>(path.in_file() ? limits::kMaxObjectId : limits::kMaxChosenId)};
}

// Other programs give ids of any sort, and one that cannot be ours is no mistake.
std::optional<ObjectId> foreign_id(const Json& value, const JsonPath& path) {
  if (!value.is_number() && !value.is_string()) path.reject(value, "a number");
  try {
    return types::integer<ObjectId>(id_range(path)).read(value, path);
  } catch (const Refusal&) {
    return std::nullopt;
  }
}

// Points named by place become points named by index or offset, which is all that an anchor keeps.
Json with_anchors_found(Json params, const world::Kind& kind, const JsonPath& path,
                        const world::World& world) {
  for (const std::string_view name : kind.anchor_fields) {
    if (!params.contains(name)) continue;
    Json& anchor = params[name];
    if (!anchor.is_object() && std::ranges::count(kind.attachment_fields, name) > 0) {
      static const Type<world::ObjectOrPoint> type =
          json_types::of(static_cast<world::ObjectOrPoint*>(nullptr), world::accepts::Attachment{});
      const ObjectId id = type.read(anchor, path / name).point.id;
      within(path / name, [&] { world.object(id); });
      continue;
    }
    if (!anchor.is_object()) (path / name).reject(anchor, point_ref_type().allowed);
    anchor = point_json(find_point(world, point_record().read(anchor, path / name), path / name));
  }
  return params;
}

void read_fields(world::Object& object, const Json& params, const JsonPath& path, const world::World& world,
                 bool whole, Names others) {
  const world::Kind& kind = kind_of(object);
  std::vector<std::string_view> read_elsewhere{"kind", "id", "color", "name", "locked"};
  if (kind.is_foreign()) read_elsewhere.emplace_back("now");
  read_elsewhere.insert(read_elsewhere.end(), others.begin(), others.end());
  void* definition = std::visit([](auto& fields) -> void* { return &fields; }, object.definition);
  const AnyRecord& fields = kind_json(object.definition).fields;
  if (kind.is_dependent()) {
    fields.read(definition, with_anchors_found(params, kind, path, world), path, whole, read_elsewhere);
  } else {
    fields.read(definition, params, path, whole, read_elsewhere);
  }
}

// A field that would have no effect is a mistake about another, and is better told than ignored.
void check_fields_apply(const world::Object& object, const Json& params, const JsonPath& path) {
  const auto idle = world::idle_field(object.definition, given_in(params));
  if (!idle) return;
  refuse(ErrorCode::invalid_params, "{} has no effect here; it must come with {}", (path / idle->name).name(),
         idle->needs);
}

std::optional<std::size_t> kind_by_foreign_key(const Json& params) {
  for (const world::Kind& kind : world::kinds()) {
    if (kind.is_foreign() && params.contains(kind.foreign_key)) return kind.blank.index();
  }
  return std::nullopt;
}

const Type<std::string>& object_name_type() {
  static const Type<std::string> type = types::text(limits::kObjectNameLength);
  return type;
}

std::string now_text(std::span<const double> at, std::span<const double> velocity, double angle,
                     double angular_velocity) {
  std::string text = R"({"at":[)";
  append_numbers(text, at);
  append_numbers(text += R"(],"velocity":[)", velocity);
  append_numbers(text += R"(],"angle":)", {&angle, 1});
  append_numbers(text += R"(,"angular_velocity":)", {&angular_velocity, 1});
  text += '}';
  return text;
}

// Empty for what cannot move.
std::string now_text(const world::World& world, ObjectId id) {
  if (const std::optional<physics::Centre> centre = world.centre(id)) {
    return now_text(std::array{centre->at.x, centre->at.y},
                    std::array{centre->velocity.x, centre->velocity.y}, centre->angle,
                    centre->angular_velocity);
  }
  const std::optional<world::Motion> motion = world.motion_3d(id);
  return motion ? now_text(motion->position, motion->velocity, 0, 0) : "";
}

std::vector<Output> label_outputs() {
  return {{"id", "integer", "The object's id."}, {"kind", kind_type().schema, "Its kind."}};
}

}  // namespace

world::GivenFields given_in(const Json& params) {
  return [&params](std::string_view name) { return params.contains(name); };
}

const Record<ObjectHead>& head_record() {
  static const Record<ObjectHead> record{
      field("kind", &ObjectHead::kind, kind_type(),
            "What to make. `particle` if left out and there is a `p0_fis`."),
      field("id", &ObjectHead::id, types::integer<ObjectId>(id_range({})),
            "An id that is not taken. The next automatic one if left out."),
      field("color", &ObjectHead::color, types::color(), "A CSS colour. The kind's own if left out or empty.")
          .live(),
      field("name", &ObjectHead::name, object_name_type(), "What the inspector, plots and CSV call it.")
          .live(),
      field("locked", &ObjectHead::locked, types::boolean(),
            "Only a host may then set, remove, move, cut, pin, push or grab it. The scene's sliders still "
            "work.")
          .live(),
  };
  return record;
}

ObjectHead read_head(const Json& params, const JsonPath& path) {
  static const Type<std::size_t> kind = kind_type();
  static const Type<std::string> color = types::color();

  if (!params.is_object()) path.reject(params, "an object with a kind and its fields");

  ObjectHead head;
  head.kind =
      params.contains("kind") ? kind.read(params["kind"], path / "kind") : kind_by_foreign_key(params);
  if (!head.kind) (path / "kind").missing(kind.allowed);
  if (params.contains("color")) head.color = color.read(params["color"], path / "color");
  if (params.contains("name")) head.name = object_name_type().read(params["name"], path / "name");
  if (params.contains("locked")) head.locked = types::boolean().read(params["locked"], path / "locked");
  if (params.contains("id")) {
    head.id = world::kinds()[*head.kind].is_foreign()
                  ? foreign_id(params["id"], path / "id")
                  : types::integer<ObjectId>(id_range(path)).read(params["id"], path / "id");
  }
  return head;
}

world::Object read_object(const ObjectHead& head, const Json& params, const JsonPath& path,
                          const world::World& world, Names others) {
  world::Object object{world::kinds().at(head.kind.value()).blank, head.color.value_or(""),
                       head.name.value_or(""), head.locked.value_or(false)};
  read_fields(object, params, path, world, true, others);
  check_fields_apply(object, params, path);
  within(path, [&] { world::follow(object.definition, kind_of(object).blank, given_in(params)); });
  return object;
}

void check_change(const world::Object& before, const world::Object& after, const world::World& world) {
  world::check_change(before.definition, after.definition, world.settings().bounds);
  const auto fixed = world::changed_fixed_field(before.definition, after.definition);
  if (!fixed) return;
  std::vector<std::string_view> live{"name", "color", "locked"};
  for (const world::FieldInfo& each : kind_of(before).fields) {
    if (each.live) live.push_back(each.name);
  }
  refuse(ErrorCode::invalid_params, "{} cannot change once the {} is there; what can change is {}", *fixed,
         kind_of(before).name, list_names(live, "and"));
}

world::Object with_fields(const world::Object& before, const Json& changes, const world::World& world,
                          Names others) {
  const JsonPath top;
  if (changes.contains("kind") && changes["kind"] != Json(kind_of(before).name)) {
    (top / "kind").reject(changes["kind"], fmt::format("{}: a kind cannot change", kind_of(before).name));
  }
  world::Object after = before;
  if (changes.contains("color")) after.color = types::color().read(changes["color"], top / "color");
  if (changes.contains("name")) after.name = object_name_type().read(changes["name"], top / "name");
  if (changes.contains("locked")) after.locked = types::boolean().read(changes["locked"], top / "locked");
  read_fields(after, changes, top, world, false, others);
  world::follow(after.definition, before.definition, given_in(changes));
  return after;
}

world::Object changed_object(const world::Object& before, const Json& changes, const world::World& world,
                             Names others) {
  world::Object after = with_fields(before, changes, world, others);
  check_change(before, after, world);
  return after;
}

world::Object current_object(const world::World& world, ObjectId id) {
  world::Object object = world.object(id);
  object.color = world.shown_color(id);
  if (bool* pinned = world::pin_field(object.definition)) *pinned = world.engine().pinned({id, 0});
  return object;
}

void apply_object_change(Context& context, ObjectId id, world::Object after) {
  std::optional<bool> pinned;
  if (bool* field = world::pin_field(after.definition)) {
    world::Definition placed = context.world().object(id).definition;
    pinned = std::exchange(*field, *world::pin_field(placed));
  }
  context.apply(world::edit::Change{id, std::move(after)});
  if (pinned && *pinned != context.world().engine().pinned({id, 0})) {
    context.apply(world::edit::SetPinned{{id, 0}, *pinned});
  }
}

Json fields_json(const world::Object& object) {
  const void* definition =
      std::visit([](const auto& kind) -> const void* { return &kind; }, object.definition);
  Json fields = kind_json(object.definition).fields.write(definition);
  if (!object.color.empty()) fields["color"] = object.color;
  if (!object.name.empty()) fields["name"] = object.name;
  if (object.locked) fields["locked"] = true;
  return fields;
}

Json all_fields(const world::Object& object) {
  Json fields = fields_json(object);
  fields["color"] = object.color;
  fields["name"] = object.name;
  fields["locked"] = object.locked;
  return fields;
}

Json object_json(ObjectId id, const world::Object& object) {
  // An object copies all its members when it grows, so this leaves room for the state.
  constexpr std::size_t kFurtherMembers = 16;
  Json fields = fields_json(object);
  Json::object_t params;
  params.reserve(fields.size() + kFurtherMembers);
  params.emplace_back("id", id);
  params.emplace_back("kind", kind_of(object).name);
  for (auto& [name, value] : fields.get_ref<Json::object_t&>()) params[name] = std::move(value);
  return params;
}

std::size_t description_bytes(const world::World& world, ObjectId id) {
  // A copy of its state and the text of that are about as large as it is.
  return world::cost(world.object(id).definition).bytes +
         world.water_in(id) * physics::footprint::kWaterParticle;
}

Reply describe_object(const world::World& world, ObjectId id) {
  // A body, or a rope of some dozens of points.
  constexpr std::size_t kSmallObjectBytes = 32U << 10U;
  world::Object object = current_object(world, id);
  const auto capture = kind_json(object.definition).capture_state;
  Deferred write = [id, object = std::move(object), now = now_text(world, id),
                    add_state = capture != nullptr ? capture(world.live(id)) : nullptr] {
    Json fields = object_json(id, object);
    // Another program's object reads back as it was given.
    if (!kind_of(object).is_foreign()) fields["locked"] = object.locked;
    ObjectText text(std::move(fields));
    if (!now.empty()) text.add_text("now", now);
    if (add_state) add_state(text);
    return text.finish();
  };
  return defer_unless(description_bytes(world, id) <= kSmallObjectBytes, std::move(write));
}

Json object_label(const world::World& world, ObjectId id) {
  return {{"id", id}, {"kind", kind_of(world.object(id)).name}};
}

Json object_label_schema() { return output_schema(label_outputs()); }

std::string object_list_text(const world::World& world, bool detail) {
  std::string text = "[";
  for (const auto& [id, object] : world.objects()) {
    if (text.size() > 1) text += ',';
    text.append(R"({"id":)").append(std::to_string(id)).append(R"(,"kind":")").append(kind_of(object).name) +=
        '"';
    if (detail) {
      text.append(R"(,"name":)").append(object.name.empty() ? R"("")" : dump_json(object.name));
      if (const std::string now = now_text(world, id); !now.empty()) text.append(R"(,"now":)").append(now);
    }
    text += '}';
  }
  text += ']';
  return text;
}

Json now_schema() {
  Json vector = array_schema("number");
  vector["minItems"] = 2;
  vector["maxItems"] = 3;
  return output_schema(
      {{"at", vector, "Its centre of mass. A particle's has three numbers."},
       {"velocity", vector, "Of its centre of mass."},
       {"angle", "number", "In degrees, not wrapped. It starts at its `angle`, or else at 0."},
       {"angular_velocity", "number", "Degrees a second."}});
}

Json object_summary_schema() {
  std::vector<Output> outputs = label_outputs();
  outputs.push_back({"name", "string", "With `detail`: what people call it, or empty.", false});
  outputs.push_back(
      {"now", schema_ref("now"), "With `detail`: how it stands at present, if it can move.", false});
  return output_schema(outputs);
}

Json object_result_schema() {
  std::vector<Output> outputs = label_outputs();
  outputs.push_back({"name", "string", "What people call it.", false});
  outputs.push_back({"locked", "boolean", "Whether only a host may change it.", false});
  outputs.push_back({"now", schema_ref("now"), "How it stands at present, if it can move.", false});
  Json schema = output_schema(outputs);
  for (const world::Kind& kind : world::kinds())
    schema["oneOf"].push_back(schema_ref(fmt::format("{}_result", kind.name)));
  return schema;
}

}  // namespace weft::commands
