#pragma once

#include <boost/asio/ip/tcp.hpp>
#include <cstddef>
#include <functional>
#include <memory>
#include <string>

#include "core/bytes.hpp"

namespace weft::rooms {
class Storage;
}

namespace weft::net {

// Marks a request that one server has passed to another. It is never passed on again, so there are no loops.
inline constexpr const char* kForwardedHeader = "Weft-Forwarded";

// Joins clients to the server that owns their room, byte for byte, so that keys, limits and flow control all
// work as if they had gone there themselves. Safe from any thread.
class Forwarder {
 public:
  using Socket = boost::asio::ip::tcp::socket;
  struct Request {
    // With kForwardedHeader and, unless it asks for a WebSocket, "Connection: close".
    std::string head;
    SharedBytes body;
    // Lines for the header of a response that has to be made here.
    std::string site_headers;
  };

  explicit Forwarder(const rooms::Storage& storage);
  Forwarder(const Forwarder&) = delete;
  Forwarder& operator=(const Forwarder&) = delete;
  ~Forwarder();

  // `owner` is HOST:PORT. If the owner cannot be reached, nothing has been sent, and `unreachable` gets the
  // socket back, on the socket's executor, which must be a strand or one thread. It is kept until the end.
  void forward(Socket client, Request request, const std::string& owner,
               std::function<void(Socket)> unreachable);

  // Closes forwarded WebSockets with code 1012. Plain requests may finish.
  void drain();
  std::size_t connections() const;

 private:
  class Tunnel;
  struct Tunnels;
  std::shared_ptr<Tunnels> tunnels_;
};

}  // namespace weft::net
