#include "commands/object_text.hpp"

#include <fmt/compile.h>

#include <array>
#include <cmath>
#include <iterator>

namespace weft::commands {

void append_numbers(std::string& out, std::span<const double> values, std::string_view no_value) {
  // The longest double has 24 characters.
  std::array<char, 32> digits{};
  for (const double& value : values) {
    if (&value != values.data()) out += ',';
    if (std::isfinite(value)) {
      out.append(digits.data(), fmt::format_to(digits.data(), FMT_COMPILE("{}"), value + 0.0));
    } else {
      out += no_value;
    }
  }
}

void ObjectText::add_text(std::string_view key, std::string_view json_text) {
  large_.append(",\"").append(key).append("\":").append(json_text);
}

void ObjectText::add_points(std::string_view key, std::span<const Vec2f> points) {
  fmt::memory_buffer list;
  for (const Vec2f& point : points) {
    if (list.size() > 0) list.push_back(',');
    // Adding zero turns -0 into 0, which JavaScript tells apart.
    fmt::format_to(std::back_inserter(list), FMT_COMPILE("[{},{}]"), point.x + 0.0F, point.y + 0.0F);
  }
  add_text(key, "[");
  large_.append(list.data(), list.size()).push_back(']');
}

std::string ObjectText::finish() const {
  std::string text = dump_json(members_);
  text.pop_back();
  text.reserve(text.size() + large_.size() + 1);
  text.append(large_, members_.empty() && !large_.empty() ? 1 : 0).push_back('}');
  return text;
}

}  // namespace weft::commands
