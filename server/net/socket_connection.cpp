#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "net/connection.hpp"
#include "net/frame_socket.hpp"
#include "net/outbox.hpp"
#include "net/rpc.hpp"
#include "rooms/metrics.hpp"

namespace weft::net {
namespace {

namespace websocket = boost::beast::websocket;

// How long a client has to answer our closing frame.
constexpr std::size_t kClosingSeconds = 3;
// All that a closing frame has room for.
constexpr std::size_t kCloseReasonBytes = 123;
// Enough for the usual command. A buffer that has grown further is freed, since sockets are many.
constexpr std::size_t kKeptBufferBytes = 4096;

// Joins one WebSocket to its room. There is one read and one write under way at most.
class SocketConnection : public Connection,
                         public rooms::Socket,
                         public std::enable_shared_from_this<SocketConnection> {
 public:
  SocketConnection(EventLoop& loop, Tcp::socket socket, std::unique_ptr<Quota::Share> slot,
                   rooms::RoomHandle room)
      : loop_(loop),
        services_(loop.server.services),
        quotas_(loop.server.quotas),
        stream_(std::move(socket), output_pace_),
        slot_(std::move(slot)),
        upload_(quotas_.uploads),
        output_(quotas_.output),
        room_(std::move(room)) {
    // The limit is checked here, so that the client can be told what it is.
    stream_.read_message_max(0);
    stream_.control_callback([this](websocket::frame_type, boost::beast::string_view) { heard(); });
  }

  void accept(const HttpRequest& handshake, rooms::Identity identity) {
    const std::function<void()> closer = loop_.closer_of(weak_from_this());
    slot_->close_when_stalled(silence_, closer);
    upload_.close_when_stalled(upload_pace_, closer);
    output_.close_when_stalled(output_pace_, closer);

    websocket::request_type request(boost::beast::http::verb::get, "/", /*version=*/11);
    for (const auto& [name, value] : handshake.headers) request.set(name, value);
    stream_.async_accept(request, [self = shared_from_this(), identity = std::move(identity)](IoError error) {
      if (error) return self->end();
      self->client_ = self->room_->connect(identity, self);
      self->services_.metrics.sockets.Increment();
      if (self->loop_.draining) self->drain();
      self->read();
    });
  }

  void send_notification(SharedBytes text) override {
    on_loop([this, text = std::move(text)]() mutable {
      outbox_.add_notification(std::move(text));
      // Notifications cannot be refused, and can pile up faster than a reader is seen to stall.
      if (outbox_.notification_bytes() > limits::kSmallHolderBytes && quotas_.is_output_overdrawn() &&
          is_memory_full()) {
        end();
      }
    });
  }

  void send_snapshot(SharedBytes snapshot) override {
    on_loop([this, snapshot = std::move(snapshot)]() mutable { outbox_.add_snapshot(std::move(snapshot)); });
  }

  rooms::Clock::duration write_delay() const override { return loop_.write_delay(); }

  void close(rooms::CloseCode code, std::string reason) override {
    on_loop([this, code, reason = std::move(reason)] { begin_closing(code, reason); });
  }

  void drain() override { close(rooms::CloseCode::restarting, "the server is restarting"); }

  void each_second() override {
    if (!client_) return;
    if (close_reason_ && ++closing_seconds_ > kClosingSeconds) return end();
    outbox_.recharge();
    // A client that waits for us is not silent, unless it has stopped reading too.
    if (!reading_ && !writing_) return;
    ++silent_seconds_;
    if (silent_seconds_ > services_.policy.limits.connection_idle_seconds) return end();
    if (silent_seconds_ == limits::kSilentGrabSeconds) {
      room_->fell_silent(client_);
      silence_.start();
    }
    // Pings wait behind a long message, so whoever reads that is not silent.
    if (writing_ && !silence_.is_stopped()) silence_.start(output_pace_.kept_until());
    const bool is_last_chance = silent_seconds_ == services_.policy.limits.connection_idle_seconds;
    if (silent_seconds_ % limits::kPingSeconds == 0 || is_last_chance) ping();
  }

  void end() override {
    IoError ignored;
    stream_.next_layer().next_layer().close(ignored);
    if (client_) {
      room_->disconnect(std::exchange(client_, nullptr));
      services_.metrics.sockets.Decrement();
    }
    room_.reset();
    slot_.reset();
    // A request in a room may keep this for long.
    if (!writing_) outbox_.clear();
    if (!reading_ && !parsing_) forget_message();
  }

 private:
  // Makes a change on the loop's thread, and then whatever progress it allows.
  template <class Change>
  void on_loop(Change change) {
    asio::post(loop_.io, [self = shared_from_this(), change = std::move(change)]() mutable {
      if (self->client_) change();
      self->proceed();
    });
  }

  void proceed() {
    if (!client_) return;
    if (outbox_.overflows()) return end();
    if (outbox_.reply_bytes() > 0 || close_reason_) {
      write();
    } else {
      queue_write();
    }
    read();
  }

  void heard() {
    silent_seconds_ = 0;
    silence_.stop();
  }

  bool is_memory_full() const { return quotas_.memory->used() >= quotas_.memory->total(); }

  // Not reading makes the client wait, where reading would lead to refusals.
  bool has_enough_in_flight() const {
    if (outbox_.in_flight() >= limits::kRequestsInFlight) return true;
    if (outbox_.reply_bytes() > limits::kPrepaidBytes && output_.is_quota_full()) return true;
    if (outbox_.in_flight() < limits::kRequestsInFlightWhenShort) return false;
    return in_flight_bytes_ > limits::kInFlightBytes ||
           quotas_.requests->used() > quotas_.requests->limit() || is_memory_full();
  }

  void read() {
    if (reading_ || parsing_ || close_reason_ || has_enough_in_flight()) return;
    reading_ = true;
    // The buffer grows by what has come, not by what was announced, which would cost its sender nothing.
    const std::size_t most = std::clamp(buffer_.size(), kKeptBufferBytes, limits::kSmallMessageBytes);
    stream_.async_read_some(buffer_, most, [self = shared_from_this()](IoError error, std::size_t size) {
      self->reading_ = !error && self->client_;
      // Our closing frame ends the read, and then itself.
      if (error && self->sent_close_) return;
      if (error || !self->client_) return self->end();
      self->heard();
      self->upload_pace_.moved(size);
      self->loop_.take_turn(self->turns_, [self] {
        self->reading_ = false;
        if (!self->client_) return self->end();
        if (!self->close_reason_) self->on_read();
        self->proceed();
      });
    });
  }

  void on_read() {
    const limits::ServerLimits& limits = services_.policy.limits;
    if (buffer_.size() > limits.message_bytes)
      return reject(message_too_large(limits), rooms::CloseCode::too_large);
    if (buffer_.size() > limits::kPrepaidBytes && !upload_.try_set(buffer_.size()))
      return reject(too_many_uploads(), rooms::CloseCode::overloaded);
    if (!stream_.is_message_done()) {
      if (upload_pace_.is_stopped()) upload_pace_.start();
      return;
    }
    upload_pace_.stop();
    if (!stream_.got_text()) {
      forget_message();
      return dispatch(Message::refused(
          {ErrorCode::invalid_request, "commands go in text messages, and this one was binary"}, quotas_));
    }
    if (const auto received = usual_acknowledgement(text())) {
      forget_message();
      return room_->acknowledge(client_, *received);
    }
    if (Message::is_quick(text())) return dispatch(parse());

    parsing_ = true;
    loop_.server.parsing.run(parsing_turns_, buffer_.size(), [this, self = shared_from_this()] {
      Message::Ptr message = parse();
      // The reply to thousands of faults takes as long as finding them.
      std::optional<Pieces> reply;
      if (!message->has_calls()) reply = message->reply({}, output_, services_.metrics);
      on_loop([this, message = std::move(message), reply = std::move(reply)]() mutable {
        parsing_ = false;
        if (!reply) return dispatch(message);
        outbox_.deliver_reply(outbox_.expect_reply(true), std::move(*reply));
        close_if_turned_away(*message);
      });
    });
  }

  std::string_view text() const { return {static_cast<const char*>(buffer_.data().data()), buffer_.size()}; }

  Message::Ptr parse() {
    Message::Ptr message = Message::parse(text(), services_.policy.limits, quotas_);
    forget_message();
    return message;
  }

  void forget_message() {
    if (buffer_.size() > limits::kPrepaidBytes) upload_.set(0);
    buffer_.clear();
    if (buffer_.capacity() > kKeptBufferBytes) buffer_.shrink_to_fit();
  }

  void dispatch(const Message::Ptr& message) {
    if (const auto received = message->acknowledgement()) return room_->acknowledge(client_, *received);
    in_flight_bytes_ += message->memory_bytes();
    rooms::Answer answer =
        [this, self = shared_from_this(), message,
         number = outbox_.expect_reply(!message->may_overtake())](std::vector<rooms::Outcome> outcomes) {
          Pieces text = message->reply(std::move(outcomes), output_, services_.metrics);
          asio::post(loop_.io,
                     [this, self, number, bytes = message->memory_bytes(), text = std::move(text)]() mutable {
                       if (!client_) return output_.replace(text.size(), 0);
                       in_flight_bytes_ -= bytes;
                       outbox_.deliver_reply(number, std::move(text));
                       proceed();
                     });
        };
    close_if_turned_away(*message);
    if (!message->has_calls()) return answer({});
    // A room that is busy for seconds must not make its connections look dead.
    if (message->is_ping()) return answer({rooms::Outcome("{}")});
    room_->submit(client_, message->calls(), std::move(answer));
  }

  void close_if_turned_away(const Message& message) {
    if (message.was_turned_away())
      begin_closing(rooms::CloseCode::overloaded, "the server is short of memory");
  }

  // A message that was not read has no id to answer, so only closing tells its sender to stop waiting.
  void reject(const Refusal& refusal, rooms::CloseCode code) {
    forget_message();
    dispatch(Message::refused(refusal, quotas_));
    begin_closing(code, refusal.what());
  }

  void begin_closing(rooms::CloseCode code, std::string_view reason) {
    if (close_reason_) return;
    close_reason_.emplace(static_cast<websocket::close_code>(code), reason.substr(0, kCloseReasonBytes));
  }

  void queue_write() {
    if (writing_ || outbox_.empty() || std::exchange(write_queued_, true)) return;
    loop_.queue_write([self = shared_from_this()] {
      self->write_queued_ = false;
      self->write();
    });
  }

  void write() {
    // No message may follow a closing frame, which Beast also sends by itself.
    if (writing_ || sent_close_ || !client_ || !stream_.is_open()) return;
    if (outbox_.empty()) {
      output_pace_.stop();
      if (close_reason_ && outbox_.in_flight() == 0) write_close(*close_reason_);
      return;
    }
    frames_ = outbox_.front_frames();
    buffers_ = buffers_of(*frames_.tail, frames_.head);
    writing_ = true;
    if (output_pace_.is_stopped()) output_pace_.start();
    stream_.next_layer().async_write_some(
        BufferSpan(buffers_.data(), buffers_.size()),
        [self = shared_from_this()](IoError error, std::size_t /*sent*/) { self->on_written(error); });
  }

  void on_written(IoError error) {
    writing_ = false;
    if (error || !client_) return end();
    const Outbox::Frames written = std::exchange(frames_, {});
    buffers_ = std::vector<asio::const_buffer>();
    services_.metrics.sent_bytes.Increment(static_cast<double>(written.bytes));
    for (std::size_t i = 0; i < written.count; ++i) outbox_.pop();
    write();
    proceed();
  }

  void write_close(const websocket::close_reason& reason) {
    sent_close_ = true;
    stream_.async_close(reason, [self = shared_from_this()](IoError) { self->end(); });
  }

  void ping() {
    if (pinging_ || close_reason_) return;
    pinging_ = true;
    stream_.async_ping({}, [self = shared_from_this()](IoError) { self->pinging_ = false; });
  }

  EventLoop& loop_;
  const rooms::Services& services_;
  const Quotas& quotas_;
  // It runs while the client does not answer pings.
  Pace silence_;
  Pace upload_pace_;
  Pace output_pace_;
  // Without permessage-deflate, which would compress each shared snapshot again for every viewer.
  websocket::stream<FrameSocket, false> stream_;
  std::unique_ptr<Quota::Share> slot_;
  Quota::Share upload_;
  Quota::Share output_;
  FairQueue::Account turns_;
  ParsingThreads::Account parsing_turns_;
  rooms::RoomHandle room_;
  // Null before the handshake and after the end.
  std::shared_ptr<rooms::Client> client_;

  boost::beast::flat_buffer buffer_;
  bool reading_ = false;
  // Another thread has the buffer.
  bool parsing_ = false;
  std::size_t silent_seconds_ = 0;

  std::size_t in_flight_bytes_ = 0;

  Outbox outbox_{output_};
  Outbox::Frames frames_;
  std::vector<asio::const_buffer> buffers_;
  bool write_queued_ = false;
  bool writing_ = false;
  bool pinging_ = false;
  std::optional<websocket::close_reason> close_reason_;
  bool sent_close_ = false;
  std::size_t closing_seconds_ = 0;
};

}  // namespace

void start_socket_connection(EventLoop& loop, Tcp::socket socket, std::unique_ptr<Quota::Share> slot,
                             const HttpRequest& handshake, Upgrade upgrade) {
  const auto connection =
      std::make_shared<SocketConnection>(loop, std::move(socket), std::move(slot), std::move(upgrade.room));
  loop.connections.push_back(connection);
  connection->accept(handshake, std::move(upgrade.identity));
}

}  // namespace weft::net
