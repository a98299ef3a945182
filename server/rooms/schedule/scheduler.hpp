#pragma once

#include <array>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "rooms/schedule/clock.hpp"

namespace weft::rooms {

using Task = std::function<void()>;

enum class Urgency : std::uint8_t {
  // Somebody waits for it.
  prompt,
  // It would use all the processor time that it can get.
  greedy,
  // Its turns are short, and nobody waits for them. Waking it makes it prompt.
  unattended,
};

// Something that takes turns on the scheduler's threads, never two at a time.
class Actor {
 public:
  struct Next {
    Time at = kNever;
    Urgency urgency = Urgency::prompt;
  };

  virtual ~Actor() = default;
  virtual Next turn() = 0;

 private:
  friend class Scheduler;
  using Queue = std::multimap<Time, std::shared_ptr<Actor>>;

  // Guarded by the scheduler's mutex.
  Time wanted_ = kNever;
  Queue::iterator place_;
  bool running_ = false;
  Urgency urgency_ = Urgency::prompt;
};

// A pool that keeps a thread free. A tick cannot be interrupted and may take a second, so with a fixed number
// of threads a few heavy rooms would hold up all others; this way the kernel shares out the cores. Only
// prompt actors run at full priority, and unattended ones share a thread a core, however many they are.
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
  struct Lane {
    std::size_t vacancies = std::numeric_limits<std::size_t>::max();
    Actor::Queue queue;
    // One free thread watches the queue's first time. The others are spare.
    std::condition_variable watcher;
    std::condition_variable spare;
    bool watched = false;
    bool hiring = false;
    std::size_t spares = 0;
  };
  using Lock = std::unique_lock<std::mutex>;

  Lane& lane_of(const Actor& actor) { return lanes_.at(static_cast<std::size_t>(actor.urgency_)); }
  void enqueue(const std::shared_ptr<Actor>& actor);
  void hire(Lane& lane);
  void work(Lane& lane);
  void run_first(Lane& lane, Lock& lock);
  static void idle(Lane& lane, Lock& lock);

  std::mutex mutex_;
  // One for each urgency.
  std::array<Lane, 3> lanes_;
  std::vector<std::thread> threads_;
  bool stopped_ = false;
};

}  // namespace weft::rooms
