#pragma once

#include <algorithm>

#include "rooms/limits/server.hpp"
#include "rooms/schedule/clock.hpp"

namespace weft::rooms {

// Limits a caller's commands by a token bucket, which holds limits::kCommandBurstSeconds of them.
class RateLimiter {
 public:
  bool try_acquire(double per_second, Time now, double cost = 1) {
    spent_ = std::max(0.0, spent_ - per_second * Seconds(now - counted_).count());
    counted_ = now;
    if (spent_ + cost > per_second * limits::kCommandBurstSeconds) return false;
    spent_ += cost;
    return true;
  }

 private:
  double spent_ = 0;
  Time counted_;
};

}  // namespace weft::rooms
