#include "net/connection.hpp"

#include <spdlog/spdlog.h>

namespace weft::net {
namespace {

// How long turns, or queued writes, go on before the thread sees to its other work.
constexpr std::chrono::microseconds kTurnsTime{500};

}  // namespace

void EventLoop::take_turn(FairQueue::Account& account, std::function<void()> task) {
  turns_.push(account, {}, std::move(task));
  if (!std::exchange(turns_posted_, true)) asio::post(io, [this] { run_turns(); });
}

void EventLoop::run_turns() {
  for (FairQueue::Duration total{}; total < kTurnsTime && !turns_.empty();) {
    const FairQueue::Turn turn = turns_.pop();
    const FairQueue::Duration spent = turn.run();
    turns_.settle(turn, spent);
    total += spent;
  }
  turns_posted_ = !turns_.empty();
  if (turns_posted_) asio::post(io, [this] { run_turns(); });
}

void EventLoop::queue_write(std::function<void()> write) {
  writes_.push_back({std::move(write), rooms::Clock::now()});
  if (writes_.size() > 1) return;
  first_write_since_ = writes_.front().since;
  asio::post(io, [this] { run_writes(); });
}

rooms::Clock::duration EventLoop::write_delay() const {
  const rooms::Time now = rooms::Clock::now();
  return now - std::min(now, first_write_since_.load());
}

void EventLoop::run_writes() {
  const rooms::Time deadline = rooms::Clock::now() + kTurnsTime;
  for (; !writes_.empty() && rooms::Clock::now() < deadline; writes_.pop_front()) {
    try {
      writes_.front().write();
    } catch (const std::exception& fault) {
      spdlog::error("a connection failed: {}", fault.what());
    }
  }
  first_write_since_ = writes_.empty() ? rooms::kNever : writes_.front().since;
  if (!writes_.empty()) asio::post(io, [this] { run_writes(); });
}

std::function<void()> EventLoop::closer_of(std::weak_ptr<Connection> connection) {
  return [this, connection = std::move(connection)] {
    asio::post(io, [connection] {
      if (const auto open = connection.lock()) open->end();
    });
  };
}

std::vector<asio::const_buffer> buffers_of(const Pieces& text, std::string_view head) {
  std::vector<asio::const_buffer> buffers;
  if (!head.empty()) buffers.push_back(asio::buffer(head));
  for (const SharedBytes& piece : text) buffers.push_back(asio::buffer(*piece));
  return buffers;
}

std::unique_ptr<Quota::Share> take_socket_slot(const Quotas& quotas) {
  auto slot = std::make_unique<Quota::Share>(quotas.sockets);
  if (slot->try_set(limits::kConnectionBytes)) return slot;
  // Some get in while the memory is full, so that the page works.
  if (quotas.sockets->used() >= quotas.sockets->limit() / 4) return nullptr;
  slot->set(limits::kConnectionBytes);
  return slot;
}

}  // namespace weft::net
