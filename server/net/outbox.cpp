#include "net/outbox.hpp"

#include <utility>

#include "net/limits.hpp"
#include "rooms/limits/server.hpp"

namespace weft::net {
namespace {

// RFC 6455, section 5.2: a whole message in one frame, without a mask.
void append_frame_header(const Outbox::Item& item, Bytes& out) {
  constexpr char kText = '\x81';
  constexpr char kBinary = '\x82';
  constexpr char kTwoLengthBytes = 126;
  constexpr char kEightLengthBytes = 127;
  out += item.kind == Outbox::Kind::snapshot ? kBinary : kText;
  const std::uint64_t size = item.bytes.size();
  unsigned length_bytes = 1;
  if (size >= kTwoLengthBytes) {
    length_bytes = size <= UINT16_MAX ? 2 : 8;
    out += length_bytes == 2 ? kTwoLengthBytes : kEightLengthBytes;
  }
  while (length_bytes-- > 0) out += static_cast<char>(size >> (8 * length_bytes));
}

}  // namespace

Outbox::ReplyNumber Outbox::expect_reply(bool in_order) {
  ++in_flight_;
  if (!in_order) return std::nullopt;
  ordered_.emplace_back();
  return first_ordered_ + ordered_.size() - 1;
}

void Outbox::deliver_reply(ReplyNumber number, Pieces text) {
  reply_bytes_ += text.size();
  if (!number) return release_reply(std::move(text));
  ordered_.at(*number - first_ordered_) = std::move(text);
  for (; !ordered_.empty() && ordered_.front(); ++first_ordered_) {
    release_reply(std::move(*ordered_.front()));
    ordered_.pop_front();
  }
}

void Outbox::add_notification(SharedBytes text) {
  notification_bytes_ += text->size();
  recharge(ready_.emplace_back(Item{Kind::notification, std::move(text)}));
}

void Outbox::add_snapshot(SharedBytes snapshot) {
  recharge(ready_.emplace_back(Item{Kind::snapshot, std::move(snapshot)}));
}

void Outbox::recharge() {
  for (Item& item : ready_) {
    if (item.kind != Kind::reply) recharge(item);
  }
}

// A crowd's sockets hold one buffer, so each pays its part.
void Outbox::recharge(Item& item) {
  // The item, its list of pieces and their allocations, which outweigh a short text.
  constexpr std::size_t kItemBytes = 128;
  const std::size_t part = kItemBytes + item.bytes.size() / item.bytes.begin()->use_count();
  share_.replace(std::exchange(item.charged, part), part);
}

Outbox::Frames Outbox::front_frames() const {
  Frames frames;
  for (const Item& item : ready_) {
    if (frames.tail != nullptr) {
      if (frames.head.size() + frames.tail->size() > limits::kGatheredBytes) break;
      for (const SharedBytes& piece : *frames.tail) frames.head += *piece;
    }
    append_frame_header(item, frames.head);
    frames.tail = &item.bytes;
    frames.bytes += item.bytes.size();
    ++frames.count;
  }
  return frames;
}

void Outbox::pop() {
  const Item& sent = ready_.front();
  if (sent.kind == Kind::notification) notification_bytes_ -= sent.bytes.size();
  if (sent.kind == Kind::reply) {
    reply_bytes_ -= sent.bytes.size();
    --in_flight_;
  }
  share_.replace(sent.charged, 0);
  ready_.pop_front();
}

void Outbox::clear() {
  for (std::optional<Pieces>& text : std::exchange(ordered_, {})) {
    if (text) release_reply(std::move(*text));
  }
  while (!empty()) pop();
}

bool Outbox::overflows() const {
  return reply_bytes_ > limits::kUnreadReplyBytes || notification_bytes_ > limits::kUnreadNotificationBytes;
}

void Outbox::release_reply(Pieces text) {
  if (text.empty()) {
    --in_flight_;
  } else {
    const std::size_t size = text.size();
    ready_.push_back({Kind::reply, std::move(text), size});
  }
}

}  // namespace weft::net
