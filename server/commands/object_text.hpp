#pragma once

#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <string_view>

#include "commands/json.hpp"
#include "core/vec2.hpp"

namespace weft::commands {

// With commas between them, each in the shortest form that reads back the same. What is not finite has no
// value.
void append_numbers(std::string& out, std::span<const double> values, std::string_view no_value = "null");

// Writes a JSON object whose large members go straight to text: as a tree they would take ten times the
// memory.
class ObjectText {
 public:
  explicit ObjectText(Json members) : members_(std::move(members)) {}

  // Adds a small member, or replaces it.
  void set(const std::string& key, Json value) { members_[key] = std::move(value); }
  Json& member(const std::string& key) { return members_[key]; }
  // These come last in the object, and their keys must be new and need no escaping.
  void add_text(std::string_view key, std::string_view json_text);
  void add_points(std::string_view key, std::span<const Vec2f> points);

  std::string finish() const;

 private:
  Json members_;
  std::string large_;
};

}  // namespace weft::commands
