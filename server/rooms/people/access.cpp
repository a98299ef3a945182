#include "rooms/people/access.hpp"

#include <algorithm>

#include "commands/method.hpp"
#include "rooms/limits/access.hpp"
#include "rooms/people/secrets.hpp"

namespace weft::rooms {

GuestKeys GuestKeys::derive(std::string_view secret, BytesView host_hash) {
  return {derive_key(secret, "edit " + Bytes(host_hash)), derive_key(secret, "view " + Bytes(host_hash))};
}

Keys Keys::make() {
  const std::string host = new_key();
  return {host, GuestKeys::derive(host, hash_secret(host))};
}

void Access::set_keys(const Keys& keys) {
  host_hash = hash_secret(keys.host);
  edit_hash = hash_secret(keys.guest.edit);
  view_hash = hash_secret(keys.guest.view);
  further.clear();
}

bool Access::add_keys(const GuestKeys& keys) {
  GuestHashes hashes{hash_secret(keys.edit), hash_secret(keys.view)};
  if (role_of_key(hashes.edit) == Role::edit) return false;
  if (further.size() >= limits::kFurtherKeyPairs) {
    refuse(ErrorCode::over_limit,
           "this room has made keys for {} hosts, which is its limit; room.replace_keys starts over",
           limits::kFurtherKeyPairs);
  }
  further.push_back(std::move(hashes));
  return true;
}

bool Access::is_first_key(BytesView key_hash) const {
  return same_hash(key_hash, host_hash) || same_hash(key_hash, edit_hash) || same_hash(key_hash, view_hash);
}

Role Access::role_of_key(BytesView key_hash) const {
  const auto is_further = [&](Bytes GuestHashes::*kind) {
    return std::ranges::any_of(further,
                               [&](const GuestHashes& pair) { return same_hash(key_hash, pair.*kind); });
  };
  if (same_hash(key_hash, host_hash)) return Role::host;
  if (same_hash(key_hash, edit_hash) || is_further(&GuestHashes::edit)) return Role::edit;
  return same_hash(key_hash, view_hash) || is_further(&GuestHashes::view) ? Role::view : Role::none;
}

Role Access::role_of(const Grants& grants) const {
  if (grants.admin || grants.by_key == Role::host) return Role::host;
  if (grants.by_host) return *grants.by_host;
  if (mode == AccessMode::open) return Role::edit;
  return std::max(grants.by_key, mode == AccessMode::watch ? Role::view : Role::none);
}

}  // namespace weft::rooms
