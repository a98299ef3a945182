#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "rooms/people/access.hpp"
#include "rooms/people/rate_limiter.hpp"
#include "rooms/socket.hpp"
#include "rooms/timeline/moment.hpp"

namespace weft::rooms {

using PersonId = std::uint32_t;
using ClientId = std::uint64_t;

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
  RateLimiter rate_limiter;

  WEFT_FIELDS(handle, id, name, color, grants)
};

// What a fork copies: a moment, and the saved world that Reset comes back to.
struct ForkSource {
  Moment moment;
  SharedBytes start;

  std::size_t bytes() const { return moment.bytes() + start->size(); }
};

// One socket or one HTTP request. The network holds it, but only the room's thread looks inside.
struct Client {
  ClientId id = 0;
  std::shared_ptr<Person> person;
  bool over_http = false;
  // Null over HTTP, and once the socket has closed.
  std::shared_ptr<Socket> socket;
  // Its header held a key that is not this room's.
  bool wrong_key = false;
  // Never stored.
  std::string token;
  // What its guest keys are derived from: the host key if it has shown that, or else its token. Never stored.
  std::string secret;
  // From `room.hold`.
  std::optional<ForkSource> held;
};

}  // namespace weft::rooms
