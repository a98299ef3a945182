#pragma once

// Objects of any kind, to and from JSON.

#include <optional>

#include "commands/kind_json.hpp"
#include "commands/method.hpp"
#include "world/world.hpp"

namespace weft::commands {

// What every object has besides its kind's fields.
struct ObjectHead {
  std::optional<std::size_t> kind;
  std::optional<ObjectId> id;
  std::optional<std::string> color;
  std::optional<std::string> name;
  std::optional<bool> locked;
};

const Record<ObjectHead>& head_record();
// It refers to `params`.
world::GivenFields given_in(const Json& params);

// Reads the head of `spawn` params, and finds the kind. A foreign id that cannot be one of ours is
// dropped.
ObjectHead read_head(const Json& params, const JsonPath& path);
// Reads the rest. Anchors are looked up in `world`. `others` are fields that the caller reads.
world::Object read_object(const ObjectHead& head, const Json& params, const JsonPath& path,
                          const world::World& world, Names others = {});

// Refuses a change to a field that is not live, and a place or size that does not fit the bounds.
void check_change(const world::Object& before, const world::Object& after, const world::World& world);
// The object with the fields in `changes` set, live or not.
world::Object with_fields(const world::Object& before, const Json& changes, const world::World& world,
                          Names others = {});
// Likewise, and checked as a change.
world::Object changed_object(const world::Object& before, const Json& changes, const world::World& world,
                             Names others = {});
// The object as it is now: its colour is the one that shows, and a field for its pin follows the pin.
world::Object current_object(const world::World& world, ObjectId id);
// Makes the edits after which `current_object` gives `after`.
void apply_object_change(Context& context, ObjectId id, world::Object after);

// Its colour, name and lock, if it has them, and its kind's fields.
Json fields_json(const world::Object& object);
// With those three in any case.
Json all_fields(const world::Object& object);
// `spawn` params that make it again.
Json object_json(ObjectId id, const world::Object& object);
// The result of `object.get`.
Reply describe_object(const world::World& world, ObjectId id);
Json object_result_schema();
// The memory that it takes to write that.
std::size_t description_bytes(const world::World& world, ObjectId id);

// {id, kind}
Json object_label(const world::World& world, ObjectId id);
Json object_label_schema();
// A list of every object's label. With `detail` each has `name` too, and `now` if it can move.
std::string object_list_text(const world::World& world, bool detail);
Json object_summary_schema();
Json now_schema();

}  // namespace weft::commands
