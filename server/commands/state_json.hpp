#pragma once

// A kind's State as JSON. The schema and the text of each member follow from its C++ type.

#include <optional>

#include "commands/object_text.hpp"
#include "commands/record.hpp"
#include "world/kinds/kind.hpp"

namespace weft::commands {

template <class Value>
Json value_schema() {
  if constexpr (std::is_same_v<Value, bool>) {
    return {{"type", "boolean"}};
  } else if constexpr (std::is_arithmetic_v<Value>) {
    return {{"type", std::is_integral_v<Value> ? "integer" : "number"}};
  } else if constexpr (std::is_same_v<Value, std::string>) {
    return {{"type", "string"}};
  } else if constexpr (std::ranges::range<Value>) {
    return array_schema(value_schema<typename Value::value_type>());
  } else {
    static_assert(std::is_same_v<Value, Vec2> || std::is_same_v<Value, Vec2f> ||
                  std::is_same_v<Value, physics::LinkState>);
    return array_schema("number");
  }
}

template <class State, class Value>
void add_output(std::vector<Output>& outputs, const world::StateOutput<State, Value>& each) {
  outputs.push_back({each.name, value_schema<Value>(), each.description});
}

template <class State, class Value>
void add_output(std::vector<Output>& outputs, const world::StateOutput<State, std::optional<Value>>& each) {
  outputs.push_back({each.name, value_schema<Value>(), each.description, false});
}

// The list's own schema tells of the flag.
template <class State>
void add_output(std::vector<Output>& /*outputs*/, const world::ItemFlags<State>& /*flags*/) {}

template <class State>
Json state_schema() {
  std::vector<Output> outputs;
  constexpr bool kMayLackNow = requires { State::kMayLackNow; };
  if constexpr (requires { State::kNow; })
    outputs.push_back({"now", schema_ref("now"), State::kNow, !kMayLackNow});
  State::outputs([&](const auto&... each) { (add_output(outputs, each), ...); });
  return output_schema(outputs);
}

void write_value(ObjectText& out, std::string_view name, double value);
void write_value(ObjectText& out, std::string_view name, const Vec2& value);
void write_value(ObjectText& out, std::string_view name, const Vec3& value);
void write_value(ObjectText& out, std::string_view name, const std::vector<Vec3>& points);
void write_value(ObjectText& out, std::string_view name, const std::vector<Vec2f>& points);
// Leaves out the torn ones.
void write_value(ObjectText& out, std::string_view name, const std::vector<physics::LinkState>& links);

template <class Value>
void write_value(ObjectText& out, std::string_view name, const Value& value) {
  out.set(std::string(name), value);
}

template <class Value>
void write_value(ObjectText& out, std::string_view name, const std::optional<Value>& value) {
  if (value) write_value(out, name, *value);
}

template <class State>
void write_output(ObjectText& out, const State& state, const world::ItemFlags<State>& flags) {
  std::size_t index = 0;
  for (Json& item : out.member(std::string(flags.list))) item[flags.name] = (state.*flags.member).at(index++);
}

void write_output(ObjectText& out, const auto& state, const auto& each) {
  write_value(out, each.name, state.*each.member);
}

template <class State>
void write_state(const State& state, ObjectText& out) {
  State::outputs([&](const auto&... each) { (write_output(out, state, each), ...); });
}

}  // namespace weft::commands
