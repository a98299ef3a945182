#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/bytes.hpp"
#include "core/fields.hpp"

namespace weft::commands {
enum class Role : std::uint8_t;
}

namespace weft::rooms {

using commands::Role;

// Saved data holds the values: append.
enum class AccessMode : std::uint8_t { open, watch, closed };
inline constexpr std::array<std::string_view, 3> kAccessNames{"open", "watch", "private"};

// Shown once, to whoever made them. Only their hashes are kept.
struct Keys {
  std::string host;
  std::string edit;
  std::string view;

  static Keys make();
};

// What one person has been given in one room.
struct Grants {
  Role by_key{};
  // The host's word, which counts for more than any key but the host's.
  std::optional<Role> by_host;
  // Not stored, so that changing the admin key ends it.
  bool admin = false;

  WEFT_FIELDS(by_key, by_host)
  friend bool operator==(const Grants&, const Grants&) = default;
};

// Who may do what in a room.
struct Access {
  AccessMode mode = AccessMode::open;
  Bytes host_hash;
  Bytes edit_hash;
  Bytes view_hash;

  bool has_host() const { return !host_hash.empty(); }
  void set_keys(const Keys& keys);
  Role role_of_key(BytesView key_hash) const;
  Role role_of(const Grants& grants) const;

  WEFT_FIELDS(mode, host_hash, edit_hash, view_hash)
};

}  // namespace weft::rooms
