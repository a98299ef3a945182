#pragma once

#include <string>
#include <string_view>

#include "core/bytes.hpp"

namespace weft::rooms {

// 128 random bits in hexadecimal: safe in a link, and never taken for a flag by a shell command.
std::string new_key();

// A key of the same form, by HMAC-SHA-256: always the same for the same two, and no clue to the secret.
std::string derive_key(std::string_view secret, BytesView purpose);

// SHA-256. A room's keys are too random to guess, so they need no salt and no slow hash.
Bytes hash_secret(std::string_view secret);

// Takes the same time wherever they differ. An empty hash matches nothing.
bool same_hash(BytesView a, BytesView b);

}  // namespace weft::rooms
