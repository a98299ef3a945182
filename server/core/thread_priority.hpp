#pragma once

#include <unistd.h>

#include <tuple>

namespace weft {

// Leaves this thread about a third of a normal one's share when they compete. On Linux `nice` sets the one
// thread's priority, and the threads that it starts inherit it.
inline void lower_thread_priority() {
  constexpr int kNiceness = 5;
  std::ignore = nice(kNiceness);
}

}  // namespace weft
