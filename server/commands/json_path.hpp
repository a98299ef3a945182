#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "commands/json.hpp"
#include "core/list_names.hpp"

namespace weft::commands {

// Where a value stands in its command or file, such as `objects[2].radius`, for messages.
class JsonPath {
 public:
  // The top of a command's params.
  JsonPath() = default;
  // The top of a file. There, numbers and booleans may stand in quotes.
  static JsonPath file();

  JsonPath operator/(std::string_view key) const;
  JsonPath operator[](std::size_t index) const;

  bool in_file() const { return in_file_; }
  bool is_top() const { return text_.empty(); }
  std::string name() const;

  // Refuses with "radius is -1; it must be {allowed}".
  [[noreturn]] void reject(const Json& value, std::string_view allowed) const;
  // Refuses with "radius is missing; it must be {allowed}".
  [[noreturn]] void missing(std::string_view allowed) const;

 private:
  std::string text_;
  bool in_file_ = false;
};

// Does the work, and puts the path in front of a refusal from code that knows of no paths.
void within(const JsonPath& path, const std::function<void()>& work);

// Ends a sentence about an unknown name: with a suggestion if a known one is near, and else with a full stop.
std::string did_you_mean(std::string_view given, std::span<const std::string_view> known);

}  // namespace weft::commands
