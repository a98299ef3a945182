#include "commands/types.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>

#include "commands/color.hpp"
#include "commands/file_text.hpp"
#include "core/limits/world.hpp"
#include "core/near_name.hpp"
#include "core/utf8.hpp"

namespace weft::commands {
namespace {

// A value that a file gives in quotes: trimmed, and in lower case.
std::string unquoted(const Json& value, const JsonPath& path) {
  constexpr std::size_t kLongest = 64;
  if (!path.in_file() || !value.is_string()) return {};
  std::string text = value.get_ref<const std::string&>().substr(0, kLongest + 1);
  if (text.size() > kLongest) return {};
  text.erase(text.find_last_not_of(" \t") + 1).erase(0, text.find_first_not_of(" \t"));
  return lower_case(text);
}

std::optional<double> number_in(const Json& value, const JsonPath& path) {
  if (value.is_number()) return value.get<double>();
  constexpr std::string_view kMinusSign = "\u2212";
  std::string text = unquoted(value, path);
  if (text.starts_with(kMinusSign)) text.replace(0, kMinusSign.size(), "-");
  if (text.starts_with('+') && !text.starts_with("+-")) text.erase(0, 1);
  if (text.find(',') != std::string::npos && text.find_first_not_of("0123456789,.-") == std::string::npos) {
    path.reject(value, "written without a comma, which may mean decimals or thousands: write 1.5 or 1500");
  }
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

std::string span_of(Range range) {
  return fmt::format("from {} to {}", dump_json(number_json(range.min)), dump_json(number_json(range.max)));
}

Json range_schema(std::string_view type, Range range) {
  return {{"type", type}, {"minimum", number_json(range.min)}, {"maximum", number_json(range.max)}};
}

template <class V>
Json as_json(const V& value) {
  return Json(value);
}

}  // namespace

Json number_json(double value) {
  const bool whole = std::abs(value) <= 0x1p53 && value == std::floor(value);
  return whole ? Json(static_cast<std::int64_t>(value)) : Json(value);
}

Json vector_json(Vec2 value) { return Json::array({number_json(value.x), number_json(value.y)}); }

Json vector_json(const Vec3& value) {
  return Json::array({number_json(value[0]), number_json(value[1]), number_json(value[2])});
}

namespace types {

Type<bool> boolean() {
  static constexpr std::string_view kAllowed = "true or false";
  return {{{"type", "boolean"}},
          std::string(kAllowed),
          [](const Json& value, const JsonPath& path) {
            if (value.is_boolean()) return value.get<bool>();
            const std::string word = unquoted(value, path);
            if (word != "true" && word != "false") path.reject(value, kAllowed);
            return word == "true";
          },
          as_json<bool>};
}

Type<double> number(Range range) {
  const std::string allowed = "a number " + span_of(range);
  return {range_schema("number", range), allowed,
          [range, allowed](const Json& value, const JsonPath& path) {
            const std::optional<double> found = number_in(value, path);
            if (!found || !range.contains(*found)) path.reject(value, allowed);
            // Adding zero turns -0 into 0: the two would be written alike, yet hash differently.
            return *found + 0.0;
          },
          number_json};
}

Type<std::int64_t> whole_number(Range range) {
  const std::string allowed = "a whole number " + span_of(range);
  return {range_schema("integer", range), allowed,
          [range, allowed](const Json& value, const JsonPath& path) {
            const std::optional<double> found = number_in(value, path);
            if (!found || !range.contains(*found) || *found != std::floor(*found))
              path.reject(value, allowed);
            return static_cast<std::int64_t>(*found);
          },
          as_json<std::int64_t>};
}

Type<std::string> text(std::size_t max_length) {
  const std::string allowed = fmt::format("text of at most {} characters", max_length);
  return {{{"type", "string"}, {"maxLength", max_length}},
          allowed,
          [max_length, allowed](const Json& value, const JsonPath& path) {
            if (!value.is_string() || count_characters(value.get_ref<const std::string&>()) > max_length) {
              path.reject(value, allowed);
            }
            return value.get<std::string>();
          },
          as_json<std::string>};
}

Type<std::string> color() {
  Type<std::string> type = text(limits::kMaxColorBytes);
  type.schema["x-format"] = "color";
  type.allowed = R"-(a CSS colour, such as "#ff8800", "tomato" or "hsl(30, 100%, 50%)")-";
  type.read = [allowed = type.allowed](const Json& value, const JsonPath& path) {
    const auto* given = value.get_ptr<const std::string*>();
    if (given == nullptr || given->size() > limits::kMaxColorBytes ||
        !(given->empty() || is_css_color(*given))) {
      path.reject(value, allowed);
    }
    return *given;
  };
  return type;
}

Type<std::vector<double>> numbers(std::size_t count, Range each, std::string_view form) {
  return tuple(number(each), count, form);
}

Type<Vec2> vector(Range each, std::string_view form) {
  return convert<Vec2>(
      numbers(2, each, form),
      [](const std::vector<double>& v) {
        return Vec2{v[0], v[1]};
      },
      [](Vec2 v) {
        return std::vector{v.x, v.y};
      });
}

Type<Rect> rect(Range each) {
  return convert<Rect>(
      numbers(4, each, "[xmin, ymin, xmax, ymax]"),
      [](const std::vector<double>& v) {
        return Rect{{v[0], v[1]}, {v[2], v[3]}};
      },
      [](const Rect& r) {
        return std::vector{r.min.x, r.min.y, r.max.x, r.max.y};
      });
}

Type<ObjectId> object_id() { return integer<ObjectId>({1, static_cast<double>(limits::kMaxObjectId)}); }

Type<std::size_t> one_of(std::vector<std::string_view> names) {
  const std::string allowed = list_names(names);
  Json schema{{"type", "string"}, {"enum", names}};
  const auto read = [names, allowed](const Json& value, const JsonPath& path) {
    if (!value.is_string()) path.reject(value, allowed);
    const auto& given = value.get_ref<const std::string&>();
    const std::string loose = unquoted(value, path);
    const auto found = std::ranges::find_if(names, [&](std::string_view name) {
      return name == given || (!loose.empty() && lower_case(name) == loose);
    });
    if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
    const std::optional<std::string_view> nearest = near_name(given, names);
    path.reject(value, nearest ? fmt::format("{} (the nearest is \"{}\")", allowed, *nearest) : allowed);
  };
  return {std::move(schema), allowed, read,
          [names = std::move(names)](std::size_t index) { return Json(names.at(index)); }};
}

Type<const Json*> any(Json schema, std::string allowed) {
  return {std::move(schema), std::move(allowed), [](const Json& value, const JsonPath&) { return &value; },
          [](const Json* value) { return value != nullptr ? *value : Json(); }};
}

Json list_schema(Json item, std::size_t max_items) {
  return {{"type", "array"}, {"items", std::move(item)}, {"maxItems", max_items}};
}

std::string list_allowed(std::size_t max_items) {
  return fmt::format("a list of at most {} items", max_items);
}

}  // namespace types
}  // namespace weft::commands
