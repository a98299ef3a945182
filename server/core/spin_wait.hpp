#pragma once

#include <chrono>
#include <thread>

namespace weft {

// Polls until `is_ready`, for about so long at most, and tells whether it became so. Sleeping and waking
// take as long as fifty short loops do. It yields now and then, so it uses only a core that nobody else
// wants.
template <class Ready>
bool spin_until(std::chrono::microseconds longest, const Ready& is_ready) {
  using Clock = std::chrono::steady_clock;
  // Some microseconds' worth.
  constexpr int kPollsPerYield = 4000;
  const auto poll = [&] {
    for (int i = 0; i < kPollsPerYield; ++i) {
      if (is_ready()) return true;
    }
    return false;
  };
  if (poll()) return true;
  for (const auto end = Clock::now() + longest; Clock::now() < end;) {
    std::this_thread::yield();
    if (poll()) return true;
  }
  return false;
}

}  // namespace weft
