#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>

#include "net/pieces.hpp"
#include "net/quota.hpp"

namespace weft::net {

// What one socket has yet to send. Replies leave in the order of their requests, however they come in.
class Outbox {
 public:
  enum class Kind : std::uint8_t { reply, notification, snapshot };
  struct Item {
    Kind kind;
    Pieces bytes;
    // Its part of the share.
    std::size_t charged = 0;
  };
  // The first messages, for one write.
  struct Frames {
    std::size_t count = 0;
    // Of the messages, without their headers.
    std::size_t bytes = 0;
    // WebSocket frames, up to the end of the last one's header.
    Bytes head;
    // The last message, which may be large and so is not copied. It lasts until it is popped.
    const Pieces* tail = nullptr;
  };
  // Nothing for a reply that may pass others.
  using ReplyNumber = std::optional<std::uint64_t>;

  // `share` holds what is unsent.
  explicit Outbox(Quota::Share& share) : share_(share) {}

  ReplyNumber expect_reply(bool in_order);
  // `text` is in the share already. It is empty if no reply was due after all.
  void deliver_reply(ReplyNumber number, Pieces text);
  void add_notification(SharedBytes text);
  // The stream's flow control bounds these.
  void add_snapshot(SharedBytes snapshot);
  // Charges notifications and snapshots anew, now that other sockets may have let go of them.
  void recharge();

  bool empty() const { return ready_.empty(); }
  const Item& front() const { return ready_.front(); }
  // It must not be empty.
  Frames front_frames() const;
  void pop();
  // Frees what will never be sent.
  void clear();

  // Requests whose replies have not been sent yet.
  std::size_t in_flight() const { return in_flight_; }
  std::size_t reply_bytes() const { return reply_bytes_; }
  std::size_t notification_bytes() const { return notification_bytes_; }
  // The client has left more unread than it may.
  bool overflows() const;

 private:
  void release_reply(Pieces text);
  void recharge(Item& item);

  Quota::Share& share_;
  std::deque<Item> ready_;
  // Nothing until delivered.
  std::deque<std::optional<Pieces>> ordered_;
  std::uint64_t first_ordered_ = 0;
  std::size_t in_flight_ = 0;
  std::size_t reply_bytes_ = 0;
  std::size_t notification_bytes_ = 0;
};

}  // namespace weft::net
