#include "rooms/schedule/scheduler.hpp"

#include <unistd.h>

#include <algorithm>
#include <system_error>
#include <tuple>
#include <utility>

namespace weft::rooms {
namespace {

// About a third of a normal thread's share when they compete.
constexpr int kBackgroundNiceness = 5;

Urgency once_woken(Urgency urgency) { return urgency == Urgency::unattended ? Urgency::prompt : urgency; }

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

}  // namespace

Scheduler::Scheduler() {
  const Lock lock(mutex_);
  lanes_.back().vacancies = std::max(std::thread::hardware_concurrency(), 1U) - 1;
  for (Lane& lane : lanes_) {
    // On Linux this sets the one thread's priority, and the threads that it hires inherit it.
    threads_.emplace_back([this, &lane] {
      if (&lane != &lanes_.front()) std::ignore = nice(kBackgroundNiceness);
      work(lane);
    });
  }
}

void Scheduler::wake(const std::shared_ptr<Actor>& actor, Time at) {
  const Lock lock(mutex_);
  const Urgency urgency = once_woken(actor->urgency_);
  if (stopped_ || (at >= actor->wanted_ && urgency == actor->urgency_)) return;
  const bool queued = !actor->running_ && actor->wanted_ != kNever;
  if (queued) lane_of(*actor).queue.erase(actor->place_);
  actor->wanted_ = std::min(actor->wanted_, at);
  actor->urgency_ = urgency;
  if (!actor->running_) enqueue(actor);
}

void Scheduler::run_once(Task task) { wake(std::make_shared<OneTurn>(std::move(task)), Clock::now()); }

void Scheduler::stop() {
  {
    const Lock lock(mutex_);
    stopped_ = true;
    for (Lane& lane : lanes_) {
      lane.watcher.notify_all();
      lane.spare.notify_all();
    }
  }
  for (std::thread& thread : std::exchange(threads_, {})) thread.join();
  for (Lane& lane : lanes_) lane.queue.clear();
}

void Scheduler::enqueue(const std::shared_ptr<Actor>& actor) {
  Lane& lane = lane_of(*actor);
  actor->place_ = lane.queue.emplace(actor->wanted_, actor);
  if (actor->place_ == lane.queue.begin()) lane.watcher.notify_one();
}

void Scheduler::hire(Lane& lane) {
  if (lane.watched || lane.hiring) return;
  if (lane.spares > 0) return lane.spare.notify_one();
  if (lane.vacancies == 0) return;
  try {
    threads_.emplace_back([this, &lane] { work(lane); });
    --lane.vacancies;
    lane.hiring = true;
  } catch (const std::system_error&) {
    // The system has no more threads, so actors wait for those that there are.
    lane.hiring = false;
  }
}

void Scheduler::work(Lane& lane) {
  Lock lock(mutex_);
  lane.hiring = false;
  while (!stopped_) {
    if (!lane.queue.empty() && lane.queue.begin()->first <= Clock::now()) {
      run_first(lane, lock);
    } else {
      idle(lane, lock);
    }
  }
}

void Scheduler::run_first(Lane& lane, Lock& lock) {
  std::shared_ptr<Actor> actor = std::move(lane.queue.extract(lane.queue.begin()).mapped());
  actor->running_ = true;
  actor->wanted_ = kNever;
  hire(lane);

  lock.unlock();
  const Actor::Next next = actor->turn();
  lock.lock();

  actor->running_ = false;
  actor->urgency_ = actor->wanted_ == kNever ? next.urgency : once_woken(next.urgency);
  actor->wanted_ = std::min(actor->wanted_, next.at);
  if (actor->wanted_ != kNever) return enqueue(actor);

  // This may be its last owner, and a destructor may wake others.
  lock.unlock();
  actor.reset();
  lock.lock();
}

void Scheduler::idle(Lane& lane, Lock& lock) {
  if (lane.watched) {
    ++lane.spares;
    lane.spare.wait(lock);
    --lane.spares;
    return;
  }
  lane.watched = true;
  if (lane.queue.empty()) {
    lane.watcher.wait(lock);
  } else {
    const Time first = lane.queue.begin()->first;
    lane.watcher.wait_until(lock, first);
  }
  lane.watched = false;
}

}  // namespace weft::rooms
