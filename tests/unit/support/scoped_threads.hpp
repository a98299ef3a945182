#pragma once

#include "core/parallel.hpp"

namespace weft::testing {

// Lets teams have so many threads while it lives, however many cores there really are.
class ScopedThreads {
 public:
  explicit ScopedThreads(ThreadLimits limits) { set_thread_limits(limits); }
  explicit ScopedThreads(std::size_t threads) : ScopedThreads({.team = threads, .cores = threads}) {}
  ScopedThreads(const ScopedThreads&) = delete;
  ScopedThreads& operator=(const ScopedThreads&) = delete;
  ~ScopedThreads() { set_thread_limits({}); }
};

}  // namespace weft::testing
