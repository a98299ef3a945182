#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "core/vec2.hpp"
#include "rooms/people/access.hpp"
#include "rooms/people/allowance.hpp"
#include "rooms/socket.hpp"

namespace weft::rooms {

using PersonId = std::uint32_t;
using SessionId = std::uint64_t;

struct Person {
  // Names its undo list and its grabs. For a person with a token, the token's hash.
  Bytes handle;
  // Public. 0 stands for all HTTP callers without a token.
  PersonId id = 0;
  std::string name;
  std::string color;
  Grants grants;

  bool has_token = false;
  Time last_seen;
  Allowance allowance;

  WEFT_FIELDS(handle, id, name, color, grants)
};

// A saved world, and the one that Reset comes back to.
struct Moment {
  SharedBytes world;
  SharedBytes start;
};

// One socket or one HTTP request. The network holds it, but only the room's thread looks inside.
struct Session {
  SessionId id = 0;
  std::shared_ptr<Person> person;
  bool over_http = false;
  // Null over HTTP, and once the socket has closed.
  std::shared_ptr<Socket> socket;
  // Its header held a key that is not this room's.
  bool wrong_key = false;
  // What its guest keys are derived from: the host key if it has shown that, or else its token. Never stored.
  std::string secret;
  std::optional<Vec2> cursor;
  // From `room.hold`.
  std::optional<Moment> held;
};

}  // namespace weft::rooms
