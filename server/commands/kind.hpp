#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "commands/object_text.hpp"
#include "commands/record.hpp"
#include "world/world.hpp"

namespace weft::commands {

// Adds an object's state to the result of `object.get`. It owns what it reads, so any thread may call it.
using StateWriter = std::function<void(ObjectText&)>;

// What `object.get` tells of a kind besides its fields.
struct KindState {
  // As from `output_schema`.
  Json schema = output_schema({});
  // Copies the state out of the world. Null for a kind that has none.
  StateWriter (*capture)(const world::World&, ObjectId) = nullptr;
};

// A row of the table of kinds. `kind`, `id`, `color` and `name` belong to every object and are not among its
// fields.
struct Kind {
  std::string_view summary;
  world::Definition blank;
  AnyRecord fields;
  KindState state;

  std::string_view name() const { return world::kind_name(blank); }
};

template <class T>
Kind kind(std::string_view summary, const Record<T>& fields, KindState state = {}) {
  return {summary, T{}, fields.any(), std::move(state)};
}

// In the order of world::Definition.
const std::vector<Kind>& kinds();

// Rope to link.
std::vector<Kind> body_kinds();
// Emitter, volcano, particle and field.
std::vector<Kind> particle_kinds();

}  // namespace weft::commands
