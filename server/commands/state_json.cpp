#include "commands/state_json.hpp"

#include <fmt/compile.h>

#include <iterator>

namespace weft::commands {

// Where a field of that name was given, it reads back as it was written.
void write_value(ObjectText& out, std::string_view name, double value) {
  if (Json& member = out.member(std::string(name)); member.is_null()) member = number_json(value);
}

void write_value(ObjectText& out, std::string_view name, const Vec2& value) {
  out.set(std::string(name), vector_json(value));
}

void write_value(ObjectText& out, std::string_view name, const Vec3& value) {
  out.set(std::string(name), vector_json(value));
}

void write_value(ObjectText& out, std::string_view name, const std::vector<Vec3>& points) {
  Json list = Json::array();
  for (const Vec3& point : points) list.push_back(vector_json(point));
  out.set(std::string(name), std::move(list));
}

void write_value(ObjectText& out, std::string_view name, const std::vector<Vec2f>& points) {
  out.add_points(name, points);
}

void write_value(ObjectText& out, std::string_view name, const std::vector<physics::LinkState>& links) {
  fmt::memory_buffer text;
  text.push_back('[');
  for (const physics::LinkState& link : links) {
    if (!link.intact) continue;
    if (text.size() > 1) text.push_back(',');
    fmt::format_to(std::back_inserter(text), FMT_COMPILE("[{},{},{}]"), link.a, link.b, link.rest);
  }
  text.push_back(']');
  out.add_text(name, {text.data(), text.size()});
}

}  // namespace weft::commands
