#include "commands/fields_json.hpp"

#include "core/limits/particles.hpp"
#include "formula/formula.hpp"

namespace weft::commands {

void apply_field_info(const world::FieldInfo& info, AnyField& field) {
  if (!info.unit.empty()) field.schema["x-unit"] = info.unit;
  field.required = info.required;
  field.unless = info.unless;
  field.live = info.live;
  field.nullable = info.nullable;
}

namespace json_types {

Type<bool> of(bool* /*member*/, accepts::Flag /*any*/) { return types::boolean(); }
Type<double> of(double* /*member*/, accepts::Number accepts) { return types::number(accepts.range); }
Type<Vec2> of(Vec2* /*member*/, accepts::Vector accepts) { return types::vector(accepts.each, accepts.form); }
Type<Rect> of(Rect* /*member*/, accepts::Area accepts) { return types::rect(accepts.each); }
Type<PointRef> of(PointRef* /*member*/, accepts::Anchor /*any*/) { return point_ref_type(); }

Type<double> of(double* /*member*/, accepts::NumberOrZero accepts) {
  const Range range = accepts.range;
  return types::reworded(
      types::number({0, range.max}),
      fmt::format("0 ({}) or a number from {} to {}", accepts.zero_means, range.min, range.max),
      [range](double value) { return value == 0 || range.contains(value); });
}

Type<Vec3> of(Vec3* /*member*/, accepts::Vector3 accepts) {
  return convert<Vec3>(
      types::numbers(3, accepts.each, "[x, y, z]"),
      [](const std::vector<double>& parts) {
        return Vec3{parts[0], parts[1], parts[2]};
      },
      [](const Vec3& vector) { return std::vector<double>(vector.begin(), vector.end()); });
}

Type<std::vector<Vec2>> of(std::vector<Vec2>* /*member*/, accepts::Points accepts) {
  return types::list(types::vector(accepts.each), accepts.max_items);
}

Type<std::vector<std::vector<Vec2>>> of(std::vector<std::vector<Vec2>>* /*member*/,
                                        accepts::PointLists accepts) {
  return types::list(of(static_cast<std::vector<Vec2>*>(nullptr), accepts.list), accepts.max_items);
}

Type<std::uint16_t> of(std::uint16_t* /*member*/, accepts::LayerSet /*any*/) {
  constexpr int kCount = accepts::LayerSet::kCount;
  Type<std::uint16_t> type = convert<std::uint16_t>(
      types::list(types::integer({1, kCount}), kCount),
      [](const std::vector<int>& numbers) {
        unsigned bits = 0;
        for (const int number : numbers) bits |= 1U << (number - 1);
        return static_cast<std::uint16_t>(bits);
      },
      [](unsigned bits) {
        std::vector<int> numbers;
        for (int number = 1; number <= kCount; ++number) {
          if ((bits >> (number - 1) & 1U) != 0) numbers.push_back(number);
        }
        return numbers;
      });
  type.schema["x-format"] = "layers";
  return type;
}

Type<std::string> of(std::string* /*member*/, accepts::Text accepts) {
  Type<std::string> type = types::text(accepts.max_characters);
  if (accepts.multiline) type.schema["x-format"] = "multiline";
  return type;
}

// Editors leave null or an empty text where there is no colour.
Type<std::string> of(std::string* /*member*/, accepts::Color /*any*/) {
  Type<std::string> type = types::color();
  type.read = [read = std::move(type.read)](const Json& value, const JsonPath& path) {
    return value.is_null() ? std::string() : read(value, path);
  };
  type.write = [](const std::string& color) { return color.empty() ? Json() : Json(color); };
  return type;
}

Type<std::string> of(std::string* /*member*/, accepts::ForeignId accepts) {
  const std::string allowed = fmt::format("a number, or a text of under {} bytes", accepts.max_bytes);
  return {{{"type", Json::array({"number", "string"})}},
          allowed,
          [allowed, accepts](const Json& value, const JsonPath& path) {
            if (!value.is_number() && !value.is_string()) path.reject(value, allowed);
            std::string text = dump_json(value);
            if (text.size() > accepts.max_bytes) path.reject(value, allowed);
            return text;
          },
          [](const std::string& text) {
            // A saved world may hold anything here.
            const Json value = parse_own_json(text);
            return value.is_number() || value.is_string() ? value : Json();
          }};
}

// A number stands for itself.
Type<std::string> of(std::string* /*member*/, accepts::Formula accepts) {
  const formula::Scope scope = accepts.knows_mass ? formula::Scope::with_mass : formula::Scope::usual;
  const std::string allowed = fmt::format("a formula of at most {} characters", limits::kMaxFormulaLength);
  return {{{"type", Json::array({"string", "number"})},
           {"maxLength", limits::kMaxFormulaLength},
           {"x-formula", true}},
          allowed,
          [allowed, scope](const Json& value, const JsonPath& path) {
            if (!value.is_string() && !value.is_number()) path.reject(value, allowed);
            std::string text = value.is_string() ? value.get<std::string>() : dump_json(value);
            const formula::Formula compiles(text, path.name(), scope);
            return text;
          },
          [](const std::string& text) { return Json(text); }};
}

Type<std::string> of(std::string* member, accepts::NumberOrFormula /*any*/) {
  Type<std::string> type = of(member, accepts::Formula{});
  type.write = [](const std::string& text) {
    const Json number = Json::parse(text, nullptr, false);
    return number.is_number() && dump_json(number) == text ? number : Json(text);
  };
  return type;
}

Type<std::array<Vec2, 2>> of(std::array<Vec2, 2>* /*member*/, accepts::TwoPoints accepts) {
  using Pair = std::array<Vec2, 2>;
  return convert<Pair>(
      types::tuple(types::vector(accepts.each), 2, "[[x, y], [x, y]]"),
      [](const std::vector<Vec2>& points) {
        return Pair{points[0], points[1]};
      },
      [](const Pair& points) { return std::vector<Vec2>(points.begin(), points.end()); });
}

Type<world::ObjectOrPoint> of(world::ObjectOrPoint* /*member*/, accepts::Attachment /*any*/) {
  const Type<PointRef> point = point_ref_type();
  const Type<ObjectId> id = types::reworded(types::object_id(), "an object's id, or " + point.allowed);
  return {{{"anyOf", Json::array({id.schema, point.schema})}, {"x-format", "object or point"}},
          id.allowed,
          [point, id](const Json& value, const JsonPath& path) -> world::ObjectOrPoint {
            if (value.is_object()) return {point.read(value, path), true};
            return {{id.read(value, path)}};
          },
          [point](const world::ObjectOrPoint& side) {
            return side.is_point ? point.write(side.point) : Json(side.point.id);
          }};
}

Type<std::array<std::string, 3>> of(std::array<std::string, 3>* /*member*/, accepts::Formulas /*any*/) {
  const std::string allowed = "three formulas, [fx, fy, fz]";
  const Type<std::string> formula = of(static_cast<std::string*>(nullptr), accepts::Formula{});
  return {
      {{"type", "array"}, {"items", formula.schema}, {"minItems", 3}, {"maxItems", 3}},
      allowed,
      [allowed, read = formula.read](const Json& value, const JsonPath& path) -> std::array<std::string, 3> {
        if (!value.is_array() || value.size() != 3) path.reject(value, allowed);
        return {read(value[0], path[0]), read(value[1], path[1]), read(value[2], path[2])};
      },
      [](const std::array<std::string, 3>& formulas) { return Json(formulas); }};
}

}  // namespace json_types
}  // namespace weft::commands
