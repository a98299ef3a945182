#pragma once

#include <mutex>
#include <utility>
#include <vector>

#include "rooms/schedule/scheduler.hpp"

namespace weft::rooms {

// Tasks from any thread, for an actor's next turn.
class Inbox {
 public:
  // False, and the task is dropped, once the inbox is closed.
  bool post(Task task) {
    const std::lock_guard lock(mutex_);
    if (!closed_) tasks_.push_back(std::move(task));
    return !closed_;
  }

  std::vector<Task> take() {
    const std::lock_guard lock(mutex_);
    return std::exchange(tasks_, {});
  }

  void close() {
    const std::lock_guard lock(mutex_);
    closed_ = true;
  }

 private:
  std::mutex mutex_;
  std::vector<Task> tasks_;
  bool closed_ = false;
};

}  // namespace weft::rooms
