#include "world/check_fields.hpp"

#include "core/limits/world.hpp"
#include "core/utf8.hpp"
#include "formula/formula.hpp"

namespace weft::world {

void check_amount(std::string_view name, std::size_t amount, std::size_t most, std::string_view unit) {
  if (amount <= most) return;
  refuse(ErrorCode::invalid_params, "{} has {} {}; it may have at most {}", name, amount, unit, most);
}

void check_value(std::string_view name, double value, accepts::Number accepts) {
  accepts.range.check(name, value);
}

void check_value(std::string_view name, double value, accepts::NumberOrZero accepts) {
  if (value == 0 || accepts.range.contains(value)) return;
  refuse(ErrorCode::invalid_params, "{} is {}; it must be 0 ({}) or from {} to {}", name, value,
         accepts.zero_means, accepts.range.min, accepts.range.max);
}

void check_value(std::string_view name, Vec2 value, accepts::Vector accepts) {
  accepts.each.check(name, value);
}

void check_value(std::string_view name, const Vec3& value, accepts::Vector3 accepts) {
  for (const double part : value) accepts.each.check(name, part);
}

void check_value(std::string_view name, const std::vector<Vec2>& points, accepts::Points accepts) {
  check_amount(name, points.size(), accepts.max_items, "points");
  for (const Vec2 point : points) accepts.each.check(name, point);
}

void check_value(std::string_view name, const std::vector<std::vector<Vec2>>& lists,
                 accepts::PointLists accepts) {
  check_amount(name, lists.size(), accepts.max_items, "items");
  for (const std::vector<Vec2>& points : lists) check_value(name, points, accepts.list);
}

void check_value(std::string_view name, const Rect& value, accepts::Area accepts) {
  accepts.each.check(name, value.min);
  accepts.each.check(name, value.max);
}

void check_value(std::string_view name, const std::string& value, accepts::Text accepts) {
  check_amount(name, count_characters(value), accepts.max_characters, "characters");
  // Bytes that are not UTF-8 may count as no character at all.
  check_amount(name, value.size(), kMaxCharacterBytes * accepts.max_characters, "bytes");
}

void check_value(std::string_view name, const std::string& value, accepts::Color /*any*/) {
  check_amount(name, value.size(), limits::kMaxColorBytes, "bytes");
}

void check_value(std::string_view name, const std::string& value, accepts::ForeignId accepts) {
  check_amount(name, value.size(), accepts.max_bytes, "bytes");
}

void check_value(std::string_view name, const std::string& value, accepts::Formula accepts) {
  const formula::Formula compiles(value, name,
                                  accepts.knows_mass ? formula::Scope::with_mass : formula::Scope::usual);
}

void check_value(std::string_view name, const std::string& value, accepts::NumberOrFormula /*any*/) {
  check_value(name, value, accepts::Formula{});
}

void check_value(std::string_view name, const std::array<Vec2, 2>& points, accepts::TwoPoints accepts) {
  for (const Vec2 point : points) accepts.each.check(name, point);
}

void check_value(std::string_view name, const std::array<std::string, 3>& value, accepts::Formulas /*any*/) {
  for (std::size_t axis = 0; axis < value.size(); ++axis) {
    check_value(fmt::format("{}[{}]", name, axis), value[axis], accepts::Formula{});
  }
}

}  // namespace weft::world
