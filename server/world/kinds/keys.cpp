#include "world/kinds/keys.hpp"

#include <algorithm>

namespace weft::world {

std::string key_name(std::string_view given) {
  std::string name(given);
  for (char& c : name) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  if (name == " ") return "space";
  if (name == "left" || name == "right" || name == "up" || name == "down") return "arrow" + name;
  for (const std::string_view code : {"key", "digit"}) {
    if (name.size() == code.size() + 1 && name.starts_with(code)) return name.substr(code.size());
  }
  return name;
}

void Keys::check() const {
  if (forward_name() != back_name()) return;
  if (forward_name().empty())
    refuse(ErrorCode::invalid_params, "keys names no key; it must have forward, back or both, or be null");
  refuse(ErrorCode::invalid_params, "keys.forward and keys.back are the same key; they must differ");
}

int Keys::direction(std::span<const std::string> held) const {
  const auto count = [held](const std::string& name) {
    return std::ranges::binary_search(held, name) ? 1 : 0;
  };
  return count(forward_name()) - count(back_name());
}

}  // namespace weft::world
