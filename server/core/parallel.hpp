#pragma once

// Loops that several threads share. A loop is cut into blocks by its size alone, and any thread may run any
// block, so a result is the same at every count of threads if no block touches what another writes.

#include <algorithm>
#include <cstddef>
#include <memory>

namespace weft {

// Threads that write within one of these slow each other down.
inline constexpr std::size_t kLineBytes = 64;

struct ThreadLimits {
  // The most threads in one team, with the one that leads it.
  std::size_t team = 1;
  // Helpers work only while fewer threads than this are busy.
  std::size_t cores = 1;
};

// For the whole process.
void set_thread_limits(ThreadLimits limits);
ThreadLimits thread_limits();

// While one lives, this thread counts as taking up a core.
class BusyThread {
 public:
  BusyThread();
  BusyThread(const BusyThread&) = delete;
  BusyThread& operator=(const BusyThread&) = delete;
  ~BusyThread();
};

class SharedLoop;

// While one lives, the helper threads that are free share this thread's parallel loops. They spin between
// loops, so it is for a stretch of work that is mostly such loops. Without one, each loop is a plain one.
class ThreadTeam {
 public:
  // It has no more than `useful` threads, with this one.
  explicit ThreadTeam(std::size_t useful);
  ThreadTeam(const ThreadTeam&) = delete;
  ThreadTeam& operator=(const ThreadTeam&) = delete;
  ~ThreadTeam();

  // Of the team that would run a loop here. Only how work is cut may depend on it, and never a result.
  static std::size_t size();

 private:
  BusyThread busy_;
  std::shared_ptr<SharedLoop> loop_;
};

struct LoopBody {
  void (*run)(const void* closure, std::size_t block) = nullptr;
  const void* closure = nullptr;
};

// What `parallel_for` calls where there is a team.
void run_with_team(std::size_t blocks, LoopBody body);

// Calls `body(block)` for each block, and returns when all are done. Each thread starts on the same share of
// the blocks in every loop, and so finds their data in its own cache. A loop within a block is a plain one.
// If blocks throw, the first one's exception is passed on, and later blocks may have run.
template <class Body>
void parallel_for(std::size_t blocks, const Body& body) {
  if (blocks > 1 && ThreadTeam::size() > 1) {
    const auto run = [](const void* closure, std::size_t block) {
      (*static_cast<const Body*>(closure))(block);
    };
    run_with_team(blocks, {run, &body});
    return;
  }
  for (std::size_t block = 0; block < blocks; ++block) body(block);
}

struct Block {
  std::size_t index = 0;
  std::size_t begin = 0;
  std::size_t end = 0;
};

constexpr std::size_t block_count(std::size_t items, std::size_t per_block) {
  return (items + per_block - 1) / per_block;
}

// The same over items, `per_block` at a time. A block should take a microsecond or more.
template <class Body>
void parallel_for(std::size_t items, std::size_t per_block, const Body& body) {
  parallel_for(block_count(items, per_block), [&](std::size_t index) {
    body(Block{index, index * per_block, std::min(items, (index + 1) * per_block)});
  });
}

}  // namespace weft
