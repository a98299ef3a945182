#pragma once

#include <array>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "rooms/schedule/clock.hpp"

namespace weft::rooms {

using Task = std::function<void()>;

enum class Priority : std::uint8_t {
  // Somebody waits for it.
  interactive,
  // It would use all the processor time that it can get.
  cpu_bound,
  // Its turns are short, and nobody waits for them. Waking it makes it interactive.
  unattended,
};

// Something that takes turns on the scheduler's threads, never two at a time.
class Actor {
 public:
  struct Next {
    Time at = kNever;
    Priority priority = Priority::interactive;
  };

  explicit Actor(Priority priority = Priority::interactive) : priority_(priority) {}
  virtual ~Actor() = default;
  virtual Next turn() = 0;

 private:
  friend class Scheduler;
  using Queue = std::multimap<Time, std::shared_ptr<Actor>>;

  // Guarded by the scheduler's mutex.
  Time wanted_ = kNever;
  Queue::iterator queue_entry_;
  bool running_ = false;
  Priority priority_;
};

// Runs actors on leader/followers thread pools, one for each priority, which grow so as to keep a thread
// free. A tick may take a second, so with a fixed number of threads a few heavy rooms would hold up all
// others; this way the kernel shares out the cores. Only interactive actors run at full priority, and
// unattended ones share a thread a core, however many they are.
class Scheduler {
 public:
  Scheduler();
  Scheduler(const Scheduler&) = delete;
  Scheduler& operator=(const Scheduler&) = delete;
  ~Scheduler() { stop(); }

  // Gives the actor a turn at that time, or sooner.
  void wake(const std::shared_ptr<Actor>& actor, Time at);
  void run_once(Task task);
  // Waits for the turns under way, and drops the rest.
  void stop();

 private:
  struct Spare {
    std::condition_variable signal;
    bool called = false;
  };
  struct Pool {
    std::size_t threads_left = std::numeric_limits<std::size_t>::max();
    Actor::Queue queue;
    // One free thread watches the queue's first time. The others are spare, and take what is due at once:
    // that way a command wakes one thread and not two. The last to come is called first, since its cache is
    // warm.
    std::condition_variable watcher;
    std::optional<Time> watched_until;
    std::vector<Spare*> spares;
    bool starting_thread = false;
  };
  using Lock = std::unique_lock<std::mutex>;

  Pool& pool_of(const Actor& actor) { return pools_.at(static_cast<std::size_t>(actor.priority_)); }
  // Each gives what to notify, or null.
  static std::condition_variable* call_spare(Pool& pool);
  static std::condition_variable* call_watcher(Pool& pool);
  static std::condition_variable* call_for(Pool& pool, Time at);

  void enqueue(const std::shared_ptr<Actor>& actor);
  void ensure_watcher(Pool& pool);
  void work(Pool& pool);
  void run_first(Pool& pool, Lock& lock);
  void idle(Pool& pool, Spare& self, Lock& lock);

  std::mutex mutex_;
  // One for each priority.
  std::array<Pool, 3> pools_;
  std::vector<std::thread> threads_;
  // One for each thread. They outlive it, since they are notified without the lock.
  std::deque<Spare> spares_;
  bool stopped_ = false;
};

}  // namespace weft::rooms
