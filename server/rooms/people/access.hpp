#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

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

// What editors who are not hosts may do. Saved data holds the values: append.
enum class Editing : std::uint8_t { all, play };
inline constexpr std::array<std::string_view, 2> kEditingNames{"all", "play"};

// The keys that a host hands out.
struct GuestKeys {
  std::string edit;
  std::string view;

  // They follow from a host's secret, so that they can be shown again although only their hashes are kept.
  // The host key's hash goes in too, so that a new host key changes them.
  static GuestKeys derive(std::string_view secret, BytesView host_hash);
};

struct GuestHashes {
  Bytes edit;
  Bytes view;

  WEFT_FIELDS(edit, view)
};

// The host key is shown once, to whoever made it.
struct Keys {
  std::string host;
  GuestKeys guest;

  static Keys make();
};

// What one person has been given in one room.
struct Grants {
  Role by_key{};
  // The host's word, which counts for more than any key but the host's.
  std::optional<Role> by_host;
  // That key was one of `Access::further`.
  bool key_is_further = false;
  // Not stored, so that changing the admin key ends it.
  bool admin = false;
  // In a copy, the hash of the lesson's host key if that was shown. It counts while the lesson has that key.
  Bytes lesson_key_hash;

  WEFT_FIELDS(by_key, by_host, key_is_further)
  friend bool operator==(const Grants&, const Grants&) = default;
};

// The hashes of what a lesson last gave a copy, which tell its pupils' work from it.
struct HandoutDigest {
  Bytes start;
  std::map<std::string, Bytes> saves;

  WEFT_FIELDS(start, saves)
};

// What makes a room a copy of a lesson.
struct CopyOrigin {
  std::string lesson;
  // As the lesson's ClassRecord has it.
  std::string class_id;
  // Of the pupil or the group. If none was given, it follows the maker's.
  std::string name;
  bool name_was_given = false;
  // The handle of the token that made it; empty if there was none.
  Bytes maker;
  HandoutDigest handed;
  // The lesson's, as last seen. The keys that its hosts hand out in the copy end when it changes.
  Bytes lesson_host_hash;

  WEFT_FIELDS(lesson, class_id, name, name_was_given, maker, handed, lesson_host_hash)
};

// Who may do what in a room.
struct Access {
  AccessMode mode = AccessMode::open;
  Bytes host_hash;
  Bytes edit_hash;
  Bytes view_hash;
  // For hosts without the host key, and for rooms whose first pair was drawn at random.
  std::vector<GuestHashes> further;
  // Nothing until a host has chosen: a copy then follows its lesson.
  std::optional<Editing> editing;
  std::optional<CopyOrigin> origin;

  bool has_host() const { return !host_hash.empty(); }
  void set_keys(const Keys& keys);
  // False if the room has them already. Refuses more than the limit.
  bool add_keys(const GuestKeys& keys);
  bool is_first_key(BytesView key_hash) const;
  Role role_of_key(BytesView key_hash) const;
  Role role_of(const Grants& grants) const;

  WEFT_FIELDS(mode, host_hash, edit_hash, view_hash, further, editing, origin)
};

}  // namespace weft::rooms
