#pragma once

#include <sys/resource.h>
#include <unistd.h>

namespace weft {

// Leaves this thread about a third of a normal one's share when they compete. On Linux each thread has a
// priority of its own, and inherits it, so this goes by the main thread's.
inline void lower_thread_priority() {
  constexpr int kNiceness = 5;
  const int normal = getpriority(PRIO_PROCESS, static_cast<id_t>(getpid()));
  setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()), normal + kNiceness);
}

}  // namespace weft
