#pragma once

// The JSON form of a struct that has `fields`; see world/fields.hpp.

#include <variant>

#include "commands/point.hpp"
#include "commands/record.hpp"
#include "world/fields.hpp"

namespace weft::commands {

template <class T>
Record<T> record_of();

// The JSON type of each thing that a field accepts. The first argument tells only the member's C++ type.
namespace json_types {

namespace accepts = world::accepts;

Type<bool> of(bool*, accepts::Flag);
Type<double> of(double*, accepts::Number accepts);
Type<double> of(double*, accepts::NumberOrZero accepts);
Type<Vec2> of(Vec2*, accepts::Vector accepts);
Type<Vec3> of(Vec3*, accepts::Vector3 accepts);
Type<std::vector<Vec2>> of(std::vector<Vec2>*, accepts::Points accepts);
Type<std::vector<std::vector<Vec2>>> of(std::vector<std::vector<Vec2>>*, accepts::PointLists accepts);
Type<std::uint16_t> of(std::uint16_t*, accepts::LayerSet);
Type<Rect> of(Rect*, accepts::Area accepts);
Type<std::string> of(std::string*, accepts::Text accepts);
Type<std::string> of(std::string*, accepts::Color);
Type<std::string> of(std::string*, accepts::ForeignId accepts);
Type<std::string> of(std::string*, accepts::Formula accepts);
Type<std::string> of(std::string*, accepts::NumberOrFormula);
Type<std::array<Vec2, 2>> of(std::array<Vec2, 2>*, accepts::TwoPoints accepts);
Type<world::ObjectOrPoint> of(world::ObjectOrPoint*, accepts::Attachment);
Type<std::array<std::string, 3>> of(std::array<std::string, 3>*, accepts::Formulas);
Type<PointRef> of(PointRef*, accepts::Anchor);

template <std::integral Int>
Type<Int> of(Int* /*member*/, accepts::Integer accepts) {
  return types::integer<Int>(accepts.range);
}

template <class Enum, std::size_t N>
  requires std::is_enum_v<Enum>
Type<Enum> of(Enum* /*member*/, const accepts::OneOf<N>& accepts) {
  return types::choice<Enum>({accepts.names.begin(), accepts.names.end()});
}

template <class Enum, std::size_t N>
Type<std::variant<Enum, int>> of(std::variant<Enum, int>* /*member*/,
                                 const accepts::OneOfOrInteger<N>& accepts) {
  using Either = std::variant<Enum, int>;
  const Type<Enum> named = of(static_cast<Enum*>(nullptr), accepts.named);
  const Type<int> number = types::integer(accepts.number.range);
  const auto read = [=](const Json& value, const JsonPath& path) {
    const Json& names = named.schema["enum"];
    const bool is_name = std::find(names.begin(), names.end(), value) != names.end();
    return is_name ? Either(named.read(value, path)) : Either(number.read(value, path));
  };
  const auto write = [=](const Either& value) {
    return value.index() == 0 ? named.write(std::get<0>(value)) : number.write(std::get<1>(value));
  };
  std::vector<std::string_view> choices(accepts.named.names.begin(), accepts.named.names.end());
  choices.emplace_back(number.allowed);
  return types::reworded(
      Type<Either>{{{"anyOf", Json::array({named.schema, number.schema})}}, {}, read, write},
      list_names(choices));
}

template <class Item>
Type<std::vector<Item>> of(std::vector<Item>* /*member*/, accepts::List accepts) {
  return types::list(record_of<Item>().type(), accepts.max_items);
}

template <class Owner>
Type<Owner> of(std::optional<Owner>* /*member*/, const accepts::Struct& /*any*/) {
  return record_of<Owner>().type();
}

template <class Value>
auto of(std::optional<Value>* /*member*/, const auto& accepts) {
  return of(static_cast<Value*>(nullptr), accepts);
}

}  // namespace json_types

void apply_field_info(const world::FieldInfo& info, AnyField& field);

template <class T>
std::vector<AnyField> json_fields() {
  std::vector<AnyField> fields;
  world::for_each_field<T>([&]<class Value, class Accepts>(const world::FieldDef<T, Value, Accepts>& each) {
    fields.push_back(field_at<Value>(offset_of(each.member), each.info.name,
                                     json_types::of(static_cast<Value*>(nullptr), each.accepts),
                                     each.info.description));
    apply_field_info(each.info, fields.back());
  });
  if constexpr (requires { T::kIgnored; }) {
    for (const auto& [name, description] : T::kIgnored) fields.push_back(ignored_field(name, description));
  }
  return fields;
}

template <class T>
Record<T> record_of() {
  return Record<T>(json_fields<T>());
}

}  // namespace weft::commands
