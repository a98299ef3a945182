#include "commands/reference.hpp"

#include <algorithm>
#include <set>

#include "commands/objects.hpp"
#include "commands/scene/scene_file.hpp"
#include "commands/settings.hpp"
#include "core/version.hpp"

namespace weft::commands {
namespace {

Json param_descriptors(const Json& schema) {
  const Json required = schema.value("required", Json::array());
  const Json properties = schema.value("properties", Json::object());
  Json params = Json::array();
  // OpenRPC wants the required ones first.
  for (const bool wanted : {true, false}) {
    for (const auto& param : properties.items()) {
      if ((std::find(required.begin(), required.end(), param.key()) != required.end()) != wanted) continue;
      params.push_back({{"name", param.key()}, {"required", wanted}, {"schema", param.value()}});
    }
  }
  return params;
}

Json method_descriptor(const Method& method) {
  return {
      {"name", method.name},
      {"summary", method.summary},
      {"x-role", role_name(method.role)},
      {"paramStructure", "by-name"},
      {"params", param_descriptors(method.params)},
      {"result", {{"name", "result"}, {"schema", method.result.is_null() ? Json::object() : method.result}}}};
}

Json kind_schema(const world::Kind& kind) {
  const KindJson& json = kind_json(kind.blank);
  Json schema{{"description", kind.summary}};
  schema.update(json.fields.schema());
  if (!json.constants.is_null()) schema["x-constants"] = json.constants;
  Json properties = head_record().schema()["properties"];
  properties["kind"] = Json{{"description", "The object's kind."}, {"const", kind.name}};
  if (kind.is_foreign()) {
    properties["id"] =
        Json{{"description", "One that is taken or fractional is replaced."}, {"type", "number"}};
  } else {
    schema["required"].push_back("kind");
  }
  properties.update(schema["properties"]);
  schema["properties"] = std::move(properties);
  return schema;
}

// What `object.get` gives for a kind. Where its state has a field's name, the state stands.
Json kind_result_schema(const world::Kind& kind, const Json& fields, const Json& state) {
  Json properties = Json::object();
  std::set<std::string> required{"id", "kind"};
  for (const auto& each : fields["properties"].items())
    properties[each.key()] = schema_ref(fmt::format("{}/properties/{}", kind.name, each.key()));
  properties["kind"] = Json{{"const", kind.name}};
  properties["id"] = Json{{"type", "integer"}};
  for (const AnyField& each : kind_json(kind.blank).fields.fields()) {
    // One that can be empty is then left out, and one that is ignored has no default.
    if (each.clear == nullptr &&
        (each.required || fields["properties"][std::string(each.name)].contains("default")))
      required.emplace(each.name);
  }
  if (!kind.is_foreign()) required.emplace("locked");
  if (!state.is_null()) {
    for (const auto& each : state["properties"].items())
      properties[each.key()] = schema_ref(fmt::format("{}_state/properties/{}", kind.name, each.key()));
    for (const Json& name : state.value("required", Json::array())) required.insert(name.get<std::string>());
  }
  return {{"type", "object"},
          {"additionalProperties", false},
          {"required", required},
          {"properties", std::move(properties)}};
}

Json named_schemas() {
  Json schemas{{"settings", settings_record().schema()}, {"now", now_schema()}};
  Json any_kind = Json::array();
  for (const world::Kind& kind : world::kinds()) {
    const std::string name(kind.name);
    schemas[name] = kind_schema(kind);
    const Json& state = kind_json(kind.blank).state_schema;
    if (!state.is_null()) schemas[name + "_state"] = state;
    schemas[name + "_result"] = kind_result_schema(kind, schemas[name], state);
    any_kind.push_back(schema_ref(name));
  }
  schemas["object"] = Json{{"anyOf", std::move(any_kind)}};
  schemas["scene"] = scene_record().schema();
  return schemas;
}

}  // namespace

Json openrpc_document(std::span<const Method> methods) {
  Json descriptors = Json::array();
  for (const Method& method : methods) descriptors.push_back(method_descriptor(method));
  return {
      {"openrpc", "1.2.6"},
      {"info",
       {{"title", "Weft"},
        {"version", version()},
        {"description", "The commands of one room, at POST /r/ROOM/rpc or over the WebSocket /r/ROOM/ws."}}},
      {"methods", std::move(descriptors)},
      {"components", {{"schemas", named_schemas()}}}};
}

}  // namespace weft::commands
