#include "net/forwarder.hpp"

#include <array>
#include <atomic>
#include <boost/asio/connect.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <map>
#include <mutex>

#include "core/format.hpp"
#include "net/limits.hpp"
#include "net/rpc.hpp"
#include "net/url.hpp"
#include "net/websocket_frame_tracker.hpp"
#include "rooms/limits/storage.hpp"
#include "rooms/storage/storage.hpp"

namespace weft::net {
namespace {

// A tunnel has one each way, within what its connection is charged. Far more goes down than up.
constexpr std::size_t kDownwardBytes = limits::kConnectionBytes / 2;
constexpr std::size_t kUpwardBytes = limits::kConnectionBytes / 4;
// Half of limits::kLeaseRenewalTime, which is how often the store has news of an owner.
constexpr std::chrono::milliseconds kTunnelWatchTime{500};
constexpr std::string_view kServiceRestartFrame = "\x88\x02\x03\xf4";  // close, with code 1012

std::string owner_gone_response(std::string_view site_headers) {
  const std::string body = error_reply(
      {ErrorCode::unavailable, "the room's server went away before it answered, so the outcome is unknown"});
  return fmt::format(
      "HTTP/1.1 503 Service Unavailable\r\nContent-Type: application/json\r\nContent-Length: {}\r\n"
      "Retry-After: 1\r\nConnection: close\r\n{}\r\n{}",
      body.size(), site_headers, body);
}

}  // namespace

struct Forwarder::Tunnels {
  const rooms::Storage& storage;
  std::atomic<bool> draining = false;
  std::mutex mutex;
  std::map<const Tunnel*, std::weak_ptr<Tunnel>> open;
};

// Every handler runs on the client socket's executor.
class Forwarder::Tunnel : public std::enable_shared_from_this<Tunnel> {
 public:
  Tunnel(std::shared_ptr<Tunnels> tunnels, Socket client, Request request, std::string address,
         std::function<void(Socket)> unreachable)
      : tunnels_(std::move(tunnels)),
        client_(std::move(client)),
        request_(std::move(request)),
        address_(std::move(address)),
        unreachable_(std::move(unreachable)) {}
  Tunnel(const Tunnel&) = delete;
  Tunnel& operator=(const Tunnel&) = delete;
  ~Tunnel() {
    const std::scoped_lock lock(tunnels_->mutex);
    tunnels_->open.erase(this);
  }

  void post(void (Tunnel::*step)()) {
    boost::asio::post(executor_, [self = shared_from_this(), step] { ((*self).*step)(); });
  }

  void start() {
    const std::optional<Authority> owner = Authority::split(address_);
    if (!owner) return on_owner_lost();
    resolver_.async_resolve(owner->bare_host(), owner->port,
                            [self = shared_from_this()](Failure failure, const auto& endpoints) {
                              if (failure) return self->on_owner_lost();
                              self->connect(endpoints);
                            });
    watch();
  }

  void leave_if_draining() {
    if (tunnels_->draining && frames_.between_frames() && !writing_) on_owner_lost();
  }

 private:
  using Failure = boost::system::error_code;
  using Clock = std::chrono::steady_clock;
  enum class Phase : std::uint8_t { connecting, requesting, relaying, finishing, closed };

  void connect(const boost::asio::ip::tcp::resolver::results_type& endpoints) {
    if (phase_ != Phase::connecting) return;
    boost::asio::async_connect(owner_, endpoints, [self = shared_from_this()](Failure failure, const auto&) {
      if (failure || self->phase_ != Phase::connecting) return self->on_owner_lost();
      self->send_request();
    });
  }

  void send_request() {
    phase_ = Phase::requesting;
    Failure ignored;
    owner_.set_option(boost::asio::ip::tcp::no_delay(true), ignored);
    // If this fails, so does the read.
    boost::asio::async_write(
        owner_,
        std::array{boost::asio::buffer(std::as_const(request_.head)), boost::asio::buffer(*request_.body)},
        [self = shared_from_this()](Failure, auto) {});
    read_owner();
  }

  void read_owner() {
    owner_.async_read_some(boost::asio::buffer(downward_),
                           [self = shared_from_this()](Failure failure, auto size) {
                             if (failure || self->phase_ >= Phase::finishing) return self->on_owner_lost();
                             self->pass_down({self->downward_.data(), size});
                           });
  }

  void pass_down(std::string_view bytes) {
    // Until now the socket had to stay untouched, in case it was handed back.
    if (std::exchange(phase_, Phase::relaying) == Phase::requesting) read_client();
    frames_.feed(bytes);
    last_progress_ = Clock::now();
    writing_ = true;
    boost::asio::async_write(client_, boost::asio::buffer(bytes),
                             [self = shared_from_this()](Failure failure, auto) {
                               self->writing_ = false;
                               if (failure) return self->close();
                               self->leave_if_draining();
                               self->read_owner();
                             });
  }

  void read_client() {
    client_.async_read_some(boost::asio::buffer(upward_),
                            [self = shared_from_this()](Failure failure, auto size) {
                              if (failure) return self->close();
                              // A second request on a plain connection would go to this owner whatever its
                              // room.
                              if (!self->frames_.upgraded()) return self->read_client();
                              boost::asio::async_write(self->owner_, boost::asio::buffer(self->upward_, size),
                                                       [self](Failure, auto) { self->read_client(); });
                            });
  }

  // A frozen owner keeps its connections open, and only the store can tell that it is no longer one.
  void watch() {
    timer_.expires_after(kTunnelWatchTime);
    timer_.async_wait([self = shared_from_this()](Failure) {
      if (self->phase_ == Phase::closed) return;
      const auto waited = Clock::now() - self->last_progress_;
      if (self->phase_ == Phase::finishing) {
        if (waited > limits::kForwardHandshakeTime) return self->close();
      } else if ((self->phase_ == Phase::connecting && waited > limits::kForwardHandshakeTime) ||
                 (self->writing_ && waited > limits::kForwardStallTime) ||
                 self->tunnels_->storage.has_lapsed(self->address_, self->last_progress_)) {
        self->on_owner_lost();
      }
      self->watch();
    });
  }

  void on_owner_lost() {
    if (phase_ >= Phase::finishing) return;
    if (phase_ == Phase::connecting || (phase_ == Phase::requesting && request_.head.starts_with("GET "))) {
      Socket client = std::move(client_);
      close();
      unreachable_(std::move(client));
    } else if (phase_ == Phase::requesting) {
      read_client();
      finish_with(owner_gone_response(request_.site_headers));
    } else if (writing_) {
      close();
    } else {
      finish_with(std::string(frames_.between_frames() ? kServiceRestartFrame : ""));
    }
  }

  // Leaves closing to the client, since closing over unread input could cut off these last bytes.
  void finish_with(std::string last_bytes) {
    phase_ = Phase::finishing;
    last_progress_ = Clock::now();
    last_bytes_ = std::move(last_bytes);
    Failure ignored;
    owner_.close(ignored);
    boost::asio::async_write(client_, boost::asio::buffer(last_bytes_),
                             [self = shared_from_this()](Failure end, auto) {
                               self->client_.shutdown(Socket::shutdown_send, end);
                             });
  }

  void close() {
    phase_ = Phase::closed;
    Failure ignored;
    resolver_.cancel();
    timer_.cancel();
    owner_.close(ignored);
    client_.close(ignored);
  }

  std::shared_ptr<Tunnels> tunnels_;
  Socket client_;
  Socket::executor_type executor_ = client_.get_executor();
  Socket owner_{executor_};
  boost::asio::ip::tcp::resolver resolver_{executor_};
  boost::asio::steady_timer timer_{executor_};
  Request request_;
  std::string address_;
  std::string last_bytes_;
  std::function<void(Socket)> unreachable_;
  Phase phase_ = Phase::connecting;
  bool writing_ = false;
  Clock::time_point last_progress_ = Clock::now();
  WebSocketFrameTracker frames_;
  std::array<char, kDownwardBytes> downward_{};
  std::array<char, kUpwardBytes> upward_{};
};

Forwarder::Forwarder(const rooms::Storage& storage) : tunnels_(new Tunnels{storage}) {}

Forwarder::~Forwarder() = default;

void Forwarder::forward(Socket client, Request request, const std::string& owner,
                        std::function<void(Socket)> unreachable) {
  const auto tunnel = std::make_shared<Tunnel>(tunnels_, std::move(client), std::move(request), owner,
                                               std::move(unreachable));
  {
    const std::scoped_lock lock(tunnels_->mutex);
    tunnels_->open[tunnel.get()] = tunnel;
  }
  tunnel->post(&Tunnel::start);
}

void Forwarder::drain() {
  tunnels_->draining = true;
  std::unique_lock lock(tunnels_->mutex);
  const auto open = tunnels_->open;
  lock.unlock();
  for (const auto& [address, weak] : open) {
    if (const auto tunnel = weak.lock()) tunnel->post(&Tunnel::leave_if_draining);
  }
}

std::size_t Forwarder::connections() const {
  const std::scoped_lock lock(tunnels_->mutex);
  return tunnels_->open.size();
}

}  // namespace weft::net
