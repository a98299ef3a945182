#include "commands/method.hpp"

#include <algorithm>
#include <array>

#include "commands/methods/rows.hpp"

namespace weft::commands {

std::string_view role_name(Role role) {
  static constexpr std::array<std::string_view, 4> kNames{"none", "view", "edit", "host"};
  return kNames.at(static_cast<std::size_t>(role));
}

Reply defer_unless(bool is_small, Deferred result) {
  if (is_small) return Reply(std::in_place_type<JsonText>, JsonText{result()});
  return Reply(std::in_place_type<Deferred>, std::move(result));
}

const Json& named_params(const Json& params) {
  static const Json none = Json::object();
  if (params.is_object()) return params;
  if (params.is_null() || (params.is_array() && params.empty())) return none;
  JsonPath().reject(params, "an object, since params go by name");
}

std::vector<Method> world_methods() {
  std::vector<Method> table;
  for (const auto rows : {world_rows, step_rows, object_rows, assembly_rows, point_rows, push_rows,
                          water_rows, query_rows, scene_rows, lesson_rows, formula_rows, outline_rows}) {
    std::ranges::move(rows(), std::back_inserter(table));
  }
  return table;
}

const Method& find_method(std::span<const Method> methods, std::string_view name) {
  const auto found = std::ranges::find(methods, name, &Method::name);
  if (found != methods.end()) return *found;
  std::vector<std::string_view> names;
  for (const Method& each : methods) names.push_back(each.name);
  refuse(ErrorCode::unknown_method, "unknown method {}{} rpc.discover lists them all", in_quotes(name),
         did_you_mean(name, names));
}

}  // namespace weft::commands
