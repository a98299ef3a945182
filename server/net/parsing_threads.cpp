#include "net/parsing_threads.hpp"

#include <utility>

#include "core/thread_priority.hpp"

namespace weft::net {
namespace {

constexpr std::size_t kLongParseBytes = 1U << 20U;
// Of a batch of faults, the costliest text. It lets a short message pass longer ones of unknown senders.
constexpr std::chrono::microseconds kParseTimeOfByte{2};

}  // namespace

ParsingThreads::ParsingThreads(std::size_t threads_a_lane) {
  for (Lane& lane : lanes_) {
    for (std::size_t n = 0; n < threads_a_lane; ++n) threads_.emplace_back([this, &lane] { work(lane); });
  }
}

void ParsingThreads::run(Account& account, std::size_t message_bytes, std::function<void()> task) {
  const std::size_t lane = message_bytes > kLongParseBytes ? 1 : 0;
  const std::scoped_lock lock(mutex_);
  lanes_.at(lane).queue.push(account.at(lane), message_bytes * kParseTimeOfByte, std::move(task));
  lanes_.at(lane).filled.notify_one();
}

void ParsingThreads::stop() {
  {
    const std::scoped_lock lock(mutex_);
    stopped_ = true;
    for (Lane& lane : lanes_) lane.filled.notify_all();
  }
  for (std::thread& thread : std::exchange(threads_, {})) thread.join();
  for (Lane& lane : lanes_) lane.queue.clear();
}

void ParsingThreads::work(Lane& lane) {
  lower_thread_priority();
  while (true) {
    std::unique_lock lock(mutex_);
    lane.filled.wait(lock, [&] { return stopped_ || !lane.queue.empty(); });
    if (stopped_) return;
    const FairQueue::Turn turn = lane.queue.pop();
    lock.unlock();
    const FairQueue::Duration spent = turn.run();
    // It ends before the turn, which may be the last owner of a connection.
    const std::scoped_lock settling(mutex_);
    lane.queue.settle(turn, spent);
  }
}

}  // namespace weft::net
