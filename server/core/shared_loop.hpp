#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <mutex>
#include <optional>
#include <vector>

#include "core/parallel.hpp"

namespace weft {

// Shares one loop after another among a team, by work stealing: each member takes blocks from the front of
// its own range, and then from the back of the others'. So the leader, member 0, waits only for blocks that
// have been begun, and never for a helper to arrive.
class SharedLoop {
 public:
  explicit SharedLoop(std::size_t members) : ranges_(members) {}

  std::size_t members() const { return ranges_.size(); }

  // For the leader.
  void run(std::size_t blocks, LoopBody body);
  void close() { closed_ = true; }

  // For a helper.
  bool has_blocks_for(std::size_t member) const {
    const Blocks own = ranges_[member].left.load(std::memory_order_relaxed);
    return own.begin != own.end;
  }
  void work(std::size_t member);
  bool is_closed() const { return closed_; }

 private:
  struct alignas(std::uint64_t) Blocks {
    std::uint32_t begin;
    std::uint32_t end;
  };
  struct alignas(kLineBytes) Range {
    std::optional<std::uint32_t> take(bool from_front);

    std::atomic<Blocks> left;
    // It may be read once a block is taken, since the next loop cannot begin before that block is done.
    LoopBody body;
  };

  void keep_exception(std::uint32_t block);
  void wait_for_helpers();

  std::vector<Range> ranges_;
  std::atomic<bool> closed_ = false;

  alignas(kLineBytes) std::atomic<std::uint32_t> unfinished_ = 0;
  std::atomic<bool> leader_sleeps_ = false;
  std::mutex exception_mutex_;
  std::exception_ptr exception_;
  std::uint32_t exception_block_ = 0;
};

}  // namespace weft
