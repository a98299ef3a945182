#include "commands/record.hpp"

#include <algorithm>

namespace weft::commands {
namespace {

std::vector<std::string_view> field_names(const std::vector<AnyField>& fields) {
  std::vector<std::string_view> names;
  names.reserve(fields.size());
  for (const AnyField& each : fields) names.push_back(each.name);
  return names;
}

Json field_schema(const AnyField& field, const void* blank) {
  Json schema = field.schema;
  if (field.nullable && !schema["type"].is_array()) schema["type"] = Json::array({schema["type"]});
  if (field.nullable) schema["type"].push_back("null");
  if (field.nullable && schema.contains("enum")) schema["enum"].push_back(nullptr);
  if (Json value = field.write(field.member_of(blank)); !field.required && !value.is_null())
    schema["default"] = std::move(value);
  if (field.live) schema["x-live"] = true;
  return schema;
}

Json object_schema(Json properties, Json required) {
  Json schema{{"type", "object"}};
  if (!required.empty()) schema["required"] = std::move(required);
  schema["properties"] = std::move(properties);
  return schema;
}

}  // namespace

AnyField described_field(std::string_view name, Json schema, std::string allowed,
                         std::string_view description) {
  Json described{{"description", description}};
  schema.erase("description");
  described.update(schema);
  return {.name = name, .schema = std::move(described), .allowed = std::move(allowed)};
}

AnyField ignored_field(std::string_view name, std::string_view description) {
  AnyField any = described_field(name, Json::object(), "any value", description);
  any.read = [](void*, const Json&, const JsonPath&) {};
  any.write = [](const void*) { return Json(); };
  return any;
}

AnyRecord::AnyRecord(std::vector<AnyField> fields, const void* blank) {
  Json properties = Json::object();
  Json required = Json::array();
  for (const AnyField& each : fields) {
    properties[std::string(each.name)] = field_schema(each, blank);
    if (each.required && each.unless.empty()) required.push_back(each.name);
  }
  Json whole = object_schema(std::move(properties), std::move(required));
  whole["additionalProperties"] = false;
  shared_ = std::make_shared<const Shared>(Shared{std::move(fields), std::move(whole)});
}

void AnyRecord::read(void* owner, const Json& value, const JsonPath& path, bool whole, Names others) const {
  if (!value.is_object()) path.reject(value, allowed());
  for (const auto& [key, member] : value.get_ref<const Json::object_t&>()) {
    const auto found = std::ranges::find(fields(), key, &AnyField::name);
    if (found == fields().end()) {
      if (std::ranges::find(others, key) == others.end()) refuse_unknown(key, path, others);
    } else if (found->nullable && member.is_null()) {
      found->clear(found->member_of(owner));
    } else {
      found->read(found->member_of(owner), member, path / key);
    }
  }
  if (!whole) return;
  for (const AnyField& each : fields()) {
    const bool is_replaced = !each.unless.empty() && value.contains(each.unless);
    if (each.required && !is_replaced && !value.contains(each.name)) (path / each.name).missing(each.allowed);
  }
}

Json AnyRecord::write(const void* owner) const {
  Json::object_t members;
  members.reserve(fields().size());
  for (const AnyField& each : fields()) {
    if (Json value = each.write(each.member_of(owner)); !value.is_null())
      members.emplace_back(each.name, std::move(value));
  }
  return members;
}

std::string AnyRecord::allowed() const {
  return fields().empty() ? "an empty object" : "an object with " + list_names(field_names(fields()));
}

void AnyRecord::refuse_unknown(std::string_view key, const JsonPath& path, Names others) const {
  const std::string where = path.is_top() ? "" : " in " + path.name();
  std::vector<std::string_view> names = field_names(fields());
  names.insert(names.end(), others.begin(), others.end());
  if (names.empty())
    refuse(ErrorCode::invalid_params, "unknown field {}{}; there are no fields", in_quotes(key), where);
  refuse(ErrorCode::invalid_params, "unknown field {}{}{} The fields are {}", in_quotes(key), where,
         did_you_mean(key, names), list_names(names, "and"));
}

Json output_schema(const std::vector<Output>& members) {
  Json properties = Json::object();
  Json required = Json::array();
  for (const Output& member : members) {
    const Json type = member.type.is_string() ? Json{{"type", member.type}} : member.type;
    properties[std::string(member.name)] = described_field(member.name, type, {}, member.description).schema;
    if (member.always) required.push_back(member.name);
  }
  return object_schema(std::move(properties), std::move(required));
}

Json schema_ref(std::string_view name) { return {{"$ref", fmt::format("#/components/schemas/{}", name)}}; }

Json array_schema(Json item) {
  if (item.is_string()) item = Json{{"type", std::move(item)}};
  return {{"type", "array"}, {"items", std::move(item)}};
}

}  // namespace weft::commands
