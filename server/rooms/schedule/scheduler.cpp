#include "rooms/schedule/scheduler.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

#include "core/parallel.hpp"
#include "core/thread_priority.hpp"

namespace weft::rooms {
namespace {

Priority once_woken(Priority priority) {
  return priority == Priority::unattended ? Priority::interactive : priority;
}

void notify_thread(std::condition_variable* signal) {
  if (signal != nullptr) signal->notify_one();
}

class OneTurn : public Actor {
 public:
  explicit OneTurn(Task task) : task_(std::move(task)) {}

  Next turn() override {
    task_();
    return {};
  }

 private:
  Task task_;
};

Actor::Next take_turn(Actor& actor) {
  const BusyThread busy;
  return actor.turn();
}

}  // namespace

Scheduler::Scheduler() {
  const Lock lock(mutex_);
  pools_.back().threads_left = std::max(std::thread::hardware_concurrency(), 1U) - 1;
  for (Pool& pool : pools_) {
    threads_.emplace_back([this, &pool] {
      if (&pool != &pools_.front()) lower_thread_priority();
      work(pool);
    });
  }
}

void Scheduler::wake(const std::shared_ptr<Actor>& actor, Time at) {
  Lock lock(mutex_);
  const Priority priority = once_woken(actor->priority_);
  if (stopped_ || (at >= actor->wanted_ && priority == actor->priority_)) return;
  const bool queued = !actor->running_ && actor->wanted_ != kNever;
  if (queued) pool_of(*actor).queue.erase(actor->queue_entry_);
  actor->wanted_ = std::min(actor->wanted_, at);
  actor->priority_ = priority;
  if (actor->running_) return;
  enqueue(actor);
  std::condition_variable* signal = call_for(pool_of(*actor), actor->wanted_);
  // Or else the thread would wake only to wait for the lock.
  lock.unlock();
  notify_thread(signal);
}

void Scheduler::run_once(Task task) { wake(std::make_shared<OneTurn>(std::move(task)), Clock::now()); }

void Scheduler::stop() {
  {
    const Lock lock(mutex_);
    stopped_ = true;
    for (Pool& pool : pools_) pool.watcher.notify_all();
    for (Spare& spare : spares_) spare.signal.notify_all();
  }
  for (std::thread& thread : std::exchange(threads_, {})) thread.join();
  for (Pool& pool : pools_) pool.queue.clear();
}

void Scheduler::enqueue(const std::shared_ptr<Actor>& actor) {
  actor->queue_entry_ = pool_of(*actor).queue.emplace(actor->wanted_, actor);
}

std::condition_variable* Scheduler::call_spare(Pool& pool) {
  Spare* spare = pool.spares.back();
  pool.spares.pop_back();
  spare->called = true;
  return &spare->signal;
}

// Only if it would sleep past the queue's first time.
std::condition_variable* Scheduler::call_watcher(Pool& pool) {
  if (!pool.watched_until || pool.queue.empty() || pool.queue.begin()->first >= *pool.watched_until)
    return nullptr;
  pool.watched_until = pool.queue.begin()->first;
  return &pool.watcher;
}

std::condition_variable* Scheduler::call_for(Pool& pool, Time at) {
  const bool needs_spare = !pool.watched_until || at <= Clock::now();
  return needs_spare && !pool.spares.empty() ? call_spare(pool) : call_watcher(pool);
}

// Called as a thread begins a turn, so that another is left to watch the queue. An empty one needs only a
// spare to call, so a lone room wakes one thread a tick, and the same one.
void Scheduler::ensure_watcher(Pool& pool) {
  if (pool.watched_until) return notify_thread(call_watcher(pool));
  if (pool.starting_thread) return;
  if (!pool.spares.empty()) return notify_thread(pool.queue.empty() ? nullptr : call_spare(pool));
  if (pool.threads_left == 0) return;
  try {
    threads_.emplace_back([this, &pool] { work(pool); });
    --pool.threads_left;
    pool.starting_thread = true;
  } catch (const std::system_error&) {
    // The system has no more threads, so actors wait for those that there are.
    pool.starting_thread = false;
  }
}

void Scheduler::work(Pool& pool) {
  Lock lock(mutex_);
  pool.starting_thread = false;
  Spare& self = spares_.emplace_back();
  while (!stopped_) {
    if (!pool.queue.empty() && pool.queue.begin()->first <= Clock::now()) {
      run_first(pool, lock);
    } else {
      idle(pool, self, lock);
    }
  }
}

void Scheduler::run_first(Pool& pool, Lock& lock) {
  std::shared_ptr<Actor> actor = std::move(pool.queue.extract(pool.queue.begin()).mapped());
  actor->running_ = true;
  actor->wanted_ = kNever;
  ensure_watcher(pool);

  lock.unlock();
  const Actor::Next next = take_turn(*actor);
  lock.lock();

  actor->running_ = false;
  actor->priority_ = actor->wanted_ == kNever ? next.priority : once_woken(next.priority);
  actor->wanted_ = std::min(actor->wanted_, next.at);
  if (actor->wanted_ != kNever) {
    enqueue(actor);
    // This thread looks at its own pool's queue next.
    if (Pool& next_pool = pool_of(*actor); &next_pool != &pool)
      notify_thread(call_for(next_pool, actor->wanted_));
    return;
  }

  // This may be its last owner, and a destructor may wake others.
  lock.unlock();
  actor.reset();
  lock.lock();
}

void Scheduler::idle(Pool& pool, Spare& self, Lock& lock) {
  if (pool.watched_until) {
    notify_thread(call_watcher(pool));
    self.called = false;
    pool.spares.push_back(&self);
    self.signal.wait(lock, [&] { return self.called || stopped_; });
    return;
  }
  if (pool.queue.empty()) {
    pool.watched_until = kNever;
    pool.watcher.wait(lock);
  } else {
    const Time first = pool.queue.begin()->first;
    pool.watched_until = first;
    pool.watcher.wait_until(lock, first);
  }
  pool.watched_until.reset();
}

}  // namespace weft::rooms
