#include <bit>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

#include "commands/file_text.hpp"
#include "net/connection.hpp"
#include "net/rpc.hpp"
#include "rooms/limits/storage.hpp"
#include "rooms/metrics.hpp"

namespace weft::net {
namespace {

namespace http = boost::beast::http;

// Each try asks the store, and a takeover takes seconds.
constexpr std::chrono::milliseconds kOwnerRetryTime{200};
// How long the rest of a refused request is read and dropped. Closing on it would reset the connection, and
// the client would never see the refusal.
constexpr std::size_t kLingerSeconds = 5;
// Enough for the usual request.
constexpr std::size_t kFirstReadBytes = 1024;
// The most that Beast reads in one go.
constexpr std::size_t kChunkBytes = 64U << 10U;
constexpr std::string_view kContinue = "HTTP/1.1 100 Continue\r\n\r\n";

// About what a field takes in the parser and in an HttpRequest, besides its text.
constexpr std::size_t kFieldBytes = 64;

// Beast's own reserves the announced length, which would cost its sender nothing.
struct GrowingBody {
  using value_type = Bytes;
  struct reader : http::string_body::reader {
    using http::string_body::reader::reader;
    static void init(const boost::optional<std::uint64_t>& /*length*/, IoError& error) { error = {}; }
  };
};

HttpRequest plain_request(const http::request<GrowingBody>& parsed) {
  Target target = Target::parse(parsed.target());
  HttpRequest request{.method = parsed.method_string(),
                      .path = std::move(target.path),
                      .query = std::move(target.query),
                      .wants_socket = boost::beast::websocket::is_upgrade(parsed)};
  for (const auto& field : parsed) {
    const auto [header, is_first] = request.headers.try_emplace(commands::lower_case(field.name_string()));
    header->second.append(is_first ? "" : ", ").append(field.value());
  }
  // RFC 9112, 3.2.2.
  if (target.authority) request.headers["host"] = *target.authority;
  return request;
}

// The header again, for a body that is now in one piece.
std::string request_head(const HttpRequest& request) {
  std::string head = fmt::format("{} {}?{} HTTP/1.1\r\n", request.method, request.path, request.query);
  for (const auto& [name, value] : request.headers) {
    const bool is_framing = name == "content-length" || name == "transfer-encoding" || name == "expect";
    if (!is_framing && name != "connection") head += fmt::format("{}: {}\r\n", name, value);
  }
  if (request.wants_socket) return head + "Connection: Upgrade\r\n";
  return head + fmt::format("Connection: close\r\nContent-Length: {}\r\n", request.body.size());
}

std::string response_head(const HttpResponse& response, std::string_view site_headers, bool keep_alive) {
  const std::string_view reason = http::obsolete_reason(http::int_to_status(response.status));
  std::string head = fmt::format("HTTP/1.1 {} {}\r\nConnection: {}\r\n", response.status, reason,
                                 keep_alive ? "keep-alive" : "close");
  head.append(header_lines(response.headers)).append(site_headers);
  if (response.status != 204 && response.status != 304) {
    head += fmt::format("Content-Length: {}\r\n", response.body.size());
  }
  return head + "\r\n";
}

// Reads requests and answers them, one at a time, until the connection ends or becomes something else.
class HttpConnection : public Connection, public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(EventLoop& loop, Tcp::socket socket)
      : loop_(loop),
        limits_(loop.server.services.policy.limits),
        quotas_(loop.server.quotas),
        socket_(std::move(socket)),
        retry_timer_(loop.io),
        slot_(quotas_.connections),
        waiting_(quotas_.waiting_connections),
        upload_(quotas_.uploads),
        output_(quotas_.output) {}

  void start() {
    const std::function<void()> closer = loop_.closer_of(weak_from_this());
    for (Quota::Share* share : {&slot_, &upload_, &output_}) share->close_when_stalled(pace_, closer);
    if (slot_.try_set(limits::kConnectionBytes)) return next_request();
    slot_.set(limits::kConnectionBytes);
    refuse_and_close(too_many_connections(), 503);
  }

  void each_second() override {
    const std::size_t timeout = phase_ == Phase::lingering ? kLingerSeconds : limits_.connection_idle_seconds;
    if (phase_ != Phase::working && ++idle_seconds_ > timeout) end();
  }

  void drain() override {
    if (phase_ == Phase::reading || phase_ == Phase::lingering) end();
  }

  void end() override {
    IoError ignored;
    socket_.close(ignored);
  }

 private:
  enum class Phase : std::uint8_t { reading, working, writing, lingering };

  static Refusal too_many_connections() {
    return {ErrorCode::over_limit, "this server is at its limit of connections; try again"};
  }

  void enter(Phase phase) {
    phase_ = phase;
    idle_seconds_ = 0;
    if (phase == Phase::working) {
      pace_.stop();
    } else {
      pace_.start();
    }
  }

  void next_request() {
    enter(Phase::reading);
    parser_.emplace();
    parser_->header_limit(limits::kHeaderBytes);
    parser_->body_limit(limits_.message_bytes);
    read_whole_ = false;
    header_bytes_ = 0;
    skip_empty_lines();
  }

  // Some clients send a line break after a body (RFC 9112, 2.2).
  void skip_empty_lines() {
    const std::string_view text(static_cast<const char*>(buffer_.data().data()), buffer_.size());
    const std::size_t skipped = std::min(text.find_first_not_of("\r\n"), text.size());
    buffer_.consume(skipped);
    header_bytes_ += skipped;
    if (header_bytes_ > limits::kHeaderBytes) return on_read_error(http::error::header_limit);
    if (buffer_.size() > 0) return read_more();
    socket_.async_read_some(buffer_.prepare(kFirstReadBytes),
                            [self = shared_from_this()](IoError error, std::size_t size) {
                              self->buffer_.commit(size);
                              if (!error) self->skip_empty_lines();
                            });
  }

  void read_more() {
    http::async_read_some(socket_, buffer_, *parser_,
                          [self = shared_from_this()](IoError error, std::size_t size) {
                            if (error) return self->on_read_error(error);
                            // A header comes here only when it is whole, so it cannot be dribbled out for
                            // ever.
                            self->idle_seconds_ = 0;
                            if (!self->request_) self->pace_.start();
                            self->pace_.moved(size);
                            self->loop_.take_turn(self->turns_, [self, size] { self->on_read(size); });
                          });
  }

  void on_read(std::size_t size) {
    if (!socket_.is_open()) return;
    const bool header_is_new = !request_;
    if (header_is_new && !take_header(size)) return;
    // What has come counts, not what was announced.
    const std::size_t held = std::max(header_bytes_, parser_->get().body().size());
    if (held > limits::kPrepaidBytes && !upload_.try_set(held))
      return refuse_and_close(too_many_uploads(), 429);
    // Beast reads no more at a time than the buffer has room for.
    buffer_.reserve(std::min(std::bit_floor(held), kChunkBytes));
    if (parser_->is_done()) return on_request();
    // HTTP/1.0 has no interim responses (RFC 9110, 10.1.1).
    const bool awaits_continue = header_is_new && parser_->get().version() >= 11 &&
                                 commands::lower_case(request_->header("expect")) == "100-continue";
    if (!awaits_continue) return read_more();
    asio::async_write(socket_, asio::buffer(kContinue),
                      [self = shared_from_this()](IoError failure, std::size_t) {
                        if (!failure) self->read_more();
                      });
  }

  // False if it has been refused.
  bool take_header(std::size_t size) {
    const auto fields = static_cast<std::size_t>(std::distance(parser_->get().begin(), parser_->get().end()));
    if (fields > limits::kHeaderFields) {
      on_read_error(http::error::header_limit);
      return false;
    }
    header_bytes_ = size + fields * kFieldBytes;
    request_ = std::make_shared<HttpRequest>(plain_request(parser_->get()));
    std::optional<HttpResponse> refusal = loop_.server.routes.check_caller(*request_);
    if (!refusal) return true;
    keep_alive_ = false;
    act_on(std::move(*refusal));
    return false;
  }

  void on_read_error(IoError error) {
    if (error == http::error::body_limit) {
      loop_.server.services.metrics.count_refusal(ErrorCode::over_limit);
      // An announced length is refused before the header is taken, and CORS needs its Origin.
      if (!request_) request_ = std::make_shared<HttpRequest>(plain_request(parser_->get()));
      return refuse_and_close(message_too_large(limits_), 413);
    }
    if (error == http::error::header_limit) {
      return refuse_and_close(
          {ErrorCode::over_limit, fmt::format("the header is past its limit of {} bytes and {} fields",
                                              limits::kHeaderBytes, limits::kHeaderFields)},
          431);
    }
    const bool is_malformed = error.category() == make_error_code(http::error::bad_method).category() &&
                              error != http::error::end_of_stream && error != http::error::partial_message;
    if (is_malformed)
      refuse_and_close({ErrorCode::invalid_request, "this is not HTTP: " + error.message()}, 400);
  }

  void on_request() {
    enter(Phase::working);
    request_->body = std::move(parser_->get().body());
    keep_alive_ = parser_->get().keep_alive();
    read_whole_ = true;
    parser_.reset();
    owner_retries_ = 0;
    buffer_.shrink_to_fit();
    if (Routes::needs_room(*request_) && !waiting_.try_set(limits::kConnectionBytes)) {
      return refuse_and_close(too_many_connections(), 503);
    }
    route();
  }

  void route() {
    const auto handle = [self = shared_from_this(), request = request_] {
      self->loop_.server.routes.handle(request, {self->upload_, self->output_}, [self](RouteResult result) {
        asio::post(self->loop_.io, [self, result = std::move(result)]() mutable {
          std::visit([&](auto& what) { self->act_on(std::move(what)); }, result);
        });
      });
    };
    if (Routes::is_quick(*request_)) return handle();
    loop_.server.parsing.run(parsing_turns_, request_->body.size(), handle);
  }

  std::string site_headers() const {
    const Routes& routes = loop_.server.routes;
    return request_ ? routes.site_headers(*request_) : routes.site_headers({});
  }

  void act_on(HttpResponse response) {
    enter(Phase::writing);
    keep_alive_ = keep_alive_ && !loop_.draining;
    head_ = response_head(response, site_headers(), keep_alive_);
    if (!request_ || request_->method != "HEAD") body_ = std::move(response.body);
    buffers_ = buffers_of(body_, head_);
    request_.reset();
    parser_.reset();
    upload_.set(0);
    waiting_.set(0);
    const auto while_it_moves = [this, before = std::size_t{0}](IoError error, std::size_t sent) mutable {
      idle_seconds_ = 0;
      pace_.moved(sent - std::exchange(before, sent));
      return error ? 0 : kChunkBytes;
    };
    asio::async_write(
        socket_, BufferSpan(buffers_.data(), buffers_.size()), while_it_moves,
        [self = shared_from_this()](IoError error, std::size_t sent) { self->on_written(error, sent); });
  }

  void act_on(Upgrade upgrade) {
    std::unique_ptr<Quota::Share> slot = take_socket_slot(quotas_);
    if (!slot) return refuse_socket();
    start_socket_connection(loop_, std::move(socket_), std::move(slot), *request_, std::move(upgrade));
  }

  void refuse_socket() {
    const std::size_t most = quotas_.sockets->limit() / limits::kConnectionBytes;
    const std::string why =
        fmt::format("this server is at its limit of {} sockets, or of memory for them", most);
    act_on(refusal_response({ErrorCode::over_limit, why}, 503));
  }

  // The tunnel keeps this connection, and so its shares, until it ends.
  void act_on(const store::Owner& owner) {
    // The room has moved on since another server passed the request here.
    if (request_->headers.contains(commands::lower_case(kForwardedHeader))) return await_takeover();
    if (request_->wants_socket) {
      forwarded_socket_ = take_socket_slot(quotas_);
      if (!forwarded_socket_) return refuse_socket();
      slot_.set(0);
      waiting_.set(0);
    }
    Forwarder::Request request{fmt::format("{}{}: 1\r\n\r\n", request_head(*request_), kForwardedHeader),
                               SharedBytes(request_, &request_->body), site_headers()};
    loop_.server.forwarder.forward(std::move(socket_), std::move(request), owner.address,
                                   [self = shared_from_this()](Tcp::socket unused) {
                                     self->socket_ = std::move(unused);
                                     self->forwarded_socket_.reset();
                                     self->slot_.set(limits::kConnectionBytes);
                                     self->await_takeover();
                                   });
  }

  // An owner that is gone loses its lease within seconds, and the room can then open here.
  void await_takeover() {
    if (owner_retries_++ == 0) takeover_deadline_ = rooms::Clock::now() + limits::kTakeoverTime;
    if (rooms::Clock::now() >= takeover_deadline_) {
      return act_on(refusal_response(
          {ErrorCode::unavailable, "the server that has this room does not answer; try again"}));
    }
    retry_timer_.expires_after(kOwnerRetryTime);
    retry_timer_.async_wait([self = shared_from_this()](IoError) { self->route(); });
  }

  void refuse_and_close(const Refusal& refusal, unsigned status) {
    keep_alive_ = false;
    act_on(refusal_response(refusal, status));
  }

  void on_written(IoError error, std::size_t sent) {
    loop_.server.services.metrics.sent_bytes.Increment(static_cast<double>(sent));
    body_ = {};
    buffers_ = std::vector<asio::const_buffer>();
    output_.set(0);
    if (error || loop_.draining) return;
    if (keep_alive_) return next_request();
    enter(Phase::lingering);
    buffer_ = {};
    socket_.shutdown(Tcp::socket::shutdown_send, error);
    if (!read_whole_) linger();
  }

  void linger() {
    // Nobody looks at it, so one will do.
    thread_local std::array<char, kChunkBytes> dropped;
    socket_.async_read_some(asio::buffer(dropped), [self = shared_from_this()](IoError error, std::size_t) {
      if (!error) self->linger();
    });
  }

  EventLoop& loop_;
  const limits::ServerLimits& limits_;
  const Quotas& quotas_;
  Tcp::socket socket_;
  asio::steady_timer retry_timer_;
  Pace pace_;
  Quota::Share slot_;
  Quota::Share waiting_;
  Quota::Share upload_;
  Quota::Share output_;
  std::unique_ptr<Quota::Share> forwarded_socket_;
  FairQueue::Account turns_;
  ParsingThreads::Account parsing_turns_;
  Phase phase_ = Phase::reading;
  std::size_t idle_seconds_ = 0;

  boost::beast::flat_buffer buffer_;
  std::optional<http::request_parser<GrowingBody>> parser_;
  std::size_t header_bytes_ = 0;
  bool read_whole_ = false;
  // Null until its header is in, and once it is answered.
  std::shared_ptr<HttpRequest> request_;
  bool keep_alive_ = false;
  std::size_t owner_retries_ = 0;
  rooms::Time takeover_deadline_;
  std::string head_;
  Pieces body_;
  std::vector<asio::const_buffer> buffers_;
};

}  // namespace

void start_http_connection(EventLoop& loop, Tcp::socket socket) {
  const auto connection = std::make_shared<HttpConnection>(loop, std::move(socket));
  loop.connections.push_back(connection);
  connection->start();
}

}  // namespace weft::net
