#include "rooms/people/access.hpp"

#include <algorithm>

#include "commands/method.hpp"
#include "rooms/people/secrets.hpp"

namespace weft::rooms {

Keys Keys::make() { return {new_key(), new_key(), new_key()}; }

void Access::set_keys(const Keys& keys) {
  host_hash = hash_secret(keys.host);
  edit_hash = hash_secret(keys.edit);
  view_hash = hash_secret(keys.view);
}

Role Access::role_of_key(BytesView key_hash) const {
  if (same_hash(key_hash, host_hash)) return Role::host;
  if (same_hash(key_hash, edit_hash)) return Role::edit;
  return same_hash(key_hash, view_hash) ? Role::view : Role::none;
}

Role Access::role_of(const Grants& grants) const {
  if (grants.admin || grants.by_key == Role::host) return Role::host;
  if (grants.by_host) return *grants.by_host;
  if (mode == AccessMode::open) return Role::edit;
  return std::max(grants.by_key, mode == AccessMode::watch ? Role::view : Role::none);
}

}  // namespace weft::rooms
