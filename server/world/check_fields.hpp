#pragma once

// Checks a struct against its `fields`. JSON is checked as it is read; this is for stored data and for C++.

#include <string>
#include <variant>
#include <vector>

#include "core/ids.hpp"
#include "core/list_names.hpp"
#include "world/fields.hpp"

namespace weft::world {

// `prefix` is the struct's path, such as "events[2].".
template <class Owner>
void check_fields(const Owner& owner, const std::string& prefix = {});

inline void check_value(std::string_view /*name*/, bool /*value*/, accepts::Flag /*any*/) {}
inline void check_value(std::string_view /*name*/, std::uint16_t /*value*/, accepts::LayerSet /*any*/) {}
// Only the world knows which points exist.
inline void check_value(std::string_view /*name*/, PointRef /*value*/, accepts::Anchor /*any*/) {}
inline void check_value(std::string_view /*name*/, const ObjectOrPoint& /*value*/,
                        accepts::Attachment /*any*/) {}

void check_value(std::string_view name, double value, accepts::Number accepts);
void check_value(std::string_view name, double value, accepts::NumberOrZero accepts);
void check_value(std::string_view name, Vec2 value, accepts::Vector accepts);
void check_value(std::string_view name, const Vec3& value, accepts::Vector3 accepts);
void check_value(std::string_view name, const std::vector<Vec2>& points, accepts::Points accepts);
void check_value(std::string_view name, const std::vector<std::vector<Vec2>>& lists,
                 accepts::PointLists accepts);
void check_value(std::string_view name, const Rect& value, accepts::Area accepts);
void check_value(std::string_view name, const std::string& value, accepts::Text accepts);
void check_value(std::string_view name, const std::string& value, accepts::Color accepts);
void check_value(std::string_view name, const std::string& value, accepts::ForeignId accepts);
void check_value(std::string_view name, const std::string& value, accepts::Formula accepts);
void check_value(std::string_view name, const std::array<std::string, 3>& value, accepts::Formulas accepts);
void check_value(std::string_view name, const std::string& value, accepts::NumberOrFormula accepts);
void check_value(std::string_view name, const std::array<Vec2, 2>& points, accepts::TwoPoints accepts);
void check_amount(std::string_view name, std::size_t amount, std::size_t most, std::string_view unit);

void check_value(std::string_view name, std::integral auto value, accepts::Integer accepts) {
  accepts.range.check(name, static_cast<double>(value));
}

template <class Enum, std::size_t N>
  requires std::is_enum_v<Enum>
void check_value(std::string_view name, Enum value, const accepts::OneOf<N>& accepts) {
  if (static_cast<std::size_t>(value) < N) return;
  refuse(ErrorCode::invalid_params, "{} must be {}", name, list_names(accepts.names));
}

template <class Enum, std::size_t N>
void check_value(std::string_view name, const std::variant<Enum, int>& value,
                 const accepts::OneOfOrInteger<N>& accepts) {
  if (const int* number = std::get_if<int>(&value)) return check_value(name, *number, accepts.number);
  check_value(name, std::get<Enum>(value), accepts.named);
}

template <class Owner>
void check_value(std::string_view name, const std::optional<Owner>& owner, const accepts::Struct& /*any*/) {
  if (owner) check_fields(*owner, fmt::format("{}.", name));
}

template <class Item>
void check_value(std::string_view name, const std::vector<Item>& items, accepts::List accepts) {
  check_amount(name, items.size(), accepts.max_items, "items");
  for (std::size_t i = 0; i < items.size(); ++i) check_fields(items[i], fmt::format("{}[{}].", name, i));
}

template <class Value, class Accepts>
void check_value(std::string_view name, const std::optional<Value>& value, const Accepts& accepts) {
  if (value) check_value(name, *value, accepts);
}

template <class Owner>
void check_fields(const Owner& owner, const std::string& prefix) {
  for_each_field<Owner>([&](const auto& each) {
    check_value(std::string(prefix).append(each.info.name), owner.*each.member, each.accepts);
  });
}

}  // namespace weft::world
