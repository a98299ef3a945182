#pragma once

// What the server's connections share. Private to this folder.

#include <atomic>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/beast/core/span.hpp>
#include <deque>
#include <memory>
#include <vector>

#include "net/fair_queue.hpp"
#include "net/forwarder.hpp"
#include "net/parsing_threads.hpp"
#include "net/quotas.hpp"
#include "net/routes.hpp"

namespace weft::net {

namespace asio = boost::asio;
using Tcp = asio::ip::tcp;
using IoError = boost::system::error_code;

// It lives on one loop's thread, so it needs no lock.
class Connection {
 public:
  virtual ~Connection() = default;

  // Timeouts count these calls and read no clock, so a server that was stopped for a while drops nobody.
  virtual void each_second() = 0;
  // The server is going: finish what is under way, and close.
  virtual void drain() = 0;
  // Closes at once.
  virtual void end() = 0;
};

struct ServerContext {
  const rooms::Services& services;
  Routes& routes;
  Forwarder& forwarder;
  const Quotas& quotas;
  ParsingThreads& parsing;
};

// One network thread and its connections.
class EventLoop {
 public:
  explicit EventLoop(ServerContext& shared) : server(shared) {}

  // Runs `task` in that account's fair turn. Whatever a visitor can make costly goes this way.
  void take_turn(FairQueue::Account& account, std::function<void()> task);
  // Runs `write` after those that wait already. Writing to a crowd thus holds up no command, and when a round
  // takes longer than a tick, every viewer gets its frames a few at a time, for little more than one costs.
  void queue_write(std::function<void()> write);
  // How long the first of those has waited. Any thread may ask.
  rooms::Clock::duration write_delay() const;
  // For Quota::Share::close_when_stalled.
  std::function<void()> closer_of(std::weak_ptr<Connection> connection);

  ServerContext& server;
  asio::io_context io{1};
  std::vector<std::weak_ptr<Connection>> connections;
  bool draining = false;

 private:
  struct QueuedWrite {
    std::function<void()> write;
    rooms::Time since;
  };

  void run_turns();
  void run_writes();

  FairQueue turns_;
  bool turns_posted_ = false;
  std::deque<QueuedWrite> writes_;
  std::atomic<rooms::Time> first_write_since_ = rooms::kNever;
};

// Asio copies the buffers that it is given at each step, and a reply may have thousands.
using BufferSpan = boost::beast::span<const asio::const_buffer>;
// The buffers of `text`, after `head`.
std::vector<asio::const_buffer> buffers_of(const Pieces& text, std::string_view head = {});

// Null if the server has no room for another socket.
std::unique_ptr<Quota::Share> take_socket_slot(const Quotas& quotas);

// Each is called on the loop's thread.
void start_http_connection(EventLoop& loop, Tcp::socket socket);
void start_socket_connection(EventLoop& loop, Tcp::socket socket, std::unique_ptr<Quota::Share> slot,
                             const HttpRequest& handshake, Upgrade upgrade);

}  // namespace weft::net
