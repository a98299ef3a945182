#pragma once

#include <chrono>
#include <cstdint>
#include <string>

#include "core/bytes.hpp"

namespace weft::rooms {

// The values are WebSocket close codes.
enum class CloseCode : std::uint16_t {
  too_large = 1009,
  restarting = 1012,
  overloaded = 1013,
  removed = 4003,
  deleted = 4004,
};

// A room's end of a WebSocket. Any thread may call it, and no call waits.
class Socket {
 public:
  virtual ~Socket() = default;

  virtual void send_notification(SharedBytes text) = 0;
  virtual void send_snapshot(SharedBytes snapshot) = 0;
  // How long snapshots have now been waiting for its network thread. No slow reader adds to that.
  virtual std::chrono::steady_clock::duration write_delay() const = 0;
  // Replies that are on their way go out first.
  virtual void close(CloseCode code, std::string reason) = 0;
};

// What a caller brings. Either may be empty.
struct Identity {
  std::string token;
  std::string key;
};

}  // namespace weft::rooms
