#pragma once

#include <boost/asio/write.hpp>
#include <boost/beast/websocket/teardown.hpp>
#include <functional>
#include <memory>
#include <utility>

#include "net/connection.hpp"
#include "net/pace.hpp"

namespace weft::net {

// The socket under a WebSocket. Beast writes the control frames, and the connection its messages, since Beast
// takes a system call for each. So a write goes out whole, while the other writer's waits.
class FrameSocket {
 public:
  using executor_type = Tcp::socket::executor_type;

  // `pace` is told of each part that is written.
  FrameSocket(Tcp::socket socket, Pace& pace) : socket_(std::move(socket)), pace_(pace) {}

  executor_type get_executor() { return socket_.get_executor(); }
  Tcp::socket& next_layer() { return socket_; }

  template <class Buffers, class Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    socket_.async_read_some(buffers, std::forward<Handler>(handler));
  }

  template <class Buffers, class Handler>
  void async_write_some(const Buffers& buffers, Handler handler) {
    const std::shared_ptr<Write> under_way = write_.lock();
    if (!under_way) return start_write(buffers, std::move(handler));
    under_way->next = [this, buffers, waiting = std::make_shared<Handler>(std::move(handler))] {
      start_write(buffers, std::move(*waiting));
    };
  }

  template <class Handler>
  friend void async_teardown(boost::beast::role_type role, FrameSocket& socket, Handler&& handler) {
    boost::beast::websocket::async_teardown(role, socket.socket_, std::forward<Handler>(handler));
  }

 private:
  // Its handler owns it, so that a loop which is destroyed frees the waiting write too.
  struct Write {
    std::size_t sent = 0;
    std::function<void()> next;
  };

  template <class Buffers, class Handler>
  void start_write(const Buffers& buffers, Handler handler) {
    const auto write = std::make_shared<Write>();
    write_ = write;
    const auto progress = [this, &counted = write->sent](IoError error, std::size_t sent) {
      if (sent > counted) pace_.moved(sent - std::exchange(counted, sent));
      return asio::transfer_all()(error, sent);
    };
    asio::async_write(
        socket_, buffers, progress,
        [this, write, progress, handler = std::move(handler)](IoError error, std::size_t sent) mutable {
          progress(error, sent);
          write_.reset();
          if (write->next) write->next();
          std::move(handler)(error, sent);
        });
  }

  Tcp::socket socket_;
  Pace& pace_;
  std::weak_ptr<Write> write_;
};

}  // namespace weft::net
