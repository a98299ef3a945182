#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/packer.hpp"
#include "world/fields.hpp"

namespace weft::world {

// The longest that a browser has is about half of this.
inline constexpr std::size_t kKeyNameLength = 40;

// The one spelling by which keys are compared: a browser's `event.key` in lower case, and "space". It also
// takes an `event.code` such as "KeyD", and "left" for "ArrowLeft".
std::string key_name(std::string_view given);

// The keys of the keyboard that work a motor or a force. `keyboard.set` tells which are held.
struct Keys {
  std::optional<std::string> forward;
  std::optional<std::string> back;

  static void fields(auto list) {
    list(field(1, "forward", &Keys::forward, accepts::Text{kKeyNameLength},
               R"(It acts while this key is held, such as "d", "ArrowRight" or "Space".)"),
         field(2, "back", &Keys::back, accepts::Text{kKeyNameLength},
               "It acts in reverse while this key is held."));
  }

  // Refuses keys that could never work it.
  void check() const;
  // Each as `key_name` spells it, or empty.
  std::string forward_name() const { return key_name(forward.value_or("")); }
  std::string back_name() const { return key_name(back.value_or("")); }
  // 1, -1, or 0 if neither is held or both are. `held` is sorted.
  int direction(std::span<const std::string> held) const;

  friend bool operator==(const Keys&, const Keys&) = default;
};

inline void describe_keys(Packer& out, const std::optional<Keys>& keys) {
  out.sized(keys ? keys->forward_name() : "");
  out.sized(keys ? keys->back_name() : "");
}

template <class Kind>
auto keys_field(std::uint8_t tag, std::optional<Keys> Kind::*member, std::string_view description) {
  return field(tag, "keys", member, accepts::Struct{}, description).nullable().live();
}

}  // namespace weft::world
