#include "commands/json_path.hpp"

#include "core/near_name.hpp"
#include "core/refusal.hpp"

namespace weft::commands {

JsonPath JsonPath::file() {
  JsonPath top;
  top.in_file_ = true;
  return top;
}

JsonPath JsonPath::operator/(std::string_view key) const {
  JsonPath inner = *this;
  inner.text_.append(is_top() ? "" : ".").append(key);
  return inner;
}

JsonPath JsonPath::operator[](std::size_t index) const {
  JsonPath inner = *this;
  inner.text_ += fmt::format("[{}]", index);
  return inner;
}

std::string JsonPath::name() const {
  if (!is_top()) return text_;
  return in_file_ ? "the scene" : "params";
}

void JsonPath::reject(const Json& value, std::string_view allowed) const {
  refuse(ErrorCode::invalid_params, "{} is {}; it must be {}", name(), excerpt(value), allowed);
}

void JsonPath::missing(std::string_view allowed) const {
  refuse(ErrorCode::invalid_params, "{} is missing; it must be {}", name(), allowed);
}

void within(const JsonPath& path, const std::function<void()>& work) {
  try {
    work();
  } catch (const Refusal& refusal) {
    if (path.is_top()) throw;
    refuse(refusal.code(), "{}: {}", path.name(), refusal.what());
  }
}

std::string did_you_mean(std::string_view given, std::span<const std::string_view> known) {
  const std::optional<std::string_view> name = near_name(given, known);
  return name ? fmt::format("; did you mean {}?", in_quotes(*name)) : ".";
}

}  // namespace weft::commands
