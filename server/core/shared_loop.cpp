#include "core/shared_loop.hpp"

#include <utility>

#include "core/spin_wait.hpp"

namespace weft {

std::optional<std::uint32_t> SharedLoop::Range::take(bool from_front) {
  for (Blocks now = left.load(std::memory_order_relaxed); now.begin < now.end;) {
    const Blocks rest = from_front ? Blocks{now.begin + 1, now.end} : Blocks{now.begin, now.end - 1};
    if (left.compare_exchange_weak(now, rest, std::memory_order_acquire, std::memory_order_relaxed))
      return from_front ? now.begin : rest.end;
  }
  return std::nullopt;
}

void SharedLoop::run(std::size_t blocks, LoopBody body) {
  unfinished_.store(static_cast<std::uint32_t>(blocks), std::memory_order_relaxed);
  const auto start_of = [&](std::size_t member) {
    return static_cast<std::uint32_t>(block_count(blocks * member, members()));
  };
  for (std::size_t member = members(); member-- > 0;) {
    ranges_[member].body = body;
    ranges_[member].left.store({start_of(member), start_of(member + 1)}, std::memory_order_release);
  }
  work(0);
  wait_for_helpers();
  if (exception_) std::rethrow_exception(std::exchange(exception_, nullptr));
}

void SharedLoop::work(std::size_t member) {
  std::uint32_t done = 0;
  for (std::size_t i = 0; i < members(); ++i) {
    Range& range = ranges_[(member + i) % members()];
    for (; const auto block = range.take(i == 0); ++done) {
      try {
        range.body.run(range.body.closure, *block);
      } catch (...) {
        keep_exception(*block);
      }
    }
  }
  if (done > 0 && unfinished_.fetch_sub(done) == done && leader_sleeps_) unfinished_.notify_one();
}

void SharedLoop::keep_exception(std::uint32_t block) {
  const std::scoped_lock lock(exception_mutex_);
  if (exception_ && exception_block_ < block) return;
  exception_ = std::current_exception();
  exception_block_ = block;
}

void SharedLoop::wait_for_helpers() {
  // A helper that takes longer has probably lost its core, and can have this one.
  constexpr std::chrono::microseconds kLongestSpin{300};
  if (spin_until(kLongestSpin, [&] { return unfinished_ == 0; })) return;
  leader_sleeps_ = true;
  for (std::uint32_t left = unfinished_; left != 0; left = unfinished_) unfinished_.wait(left);
  leader_sleeps_ = false;
}

}  // namespace weft
