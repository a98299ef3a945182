#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <ctime>
#include <string>
#include <vector>

#include "core/parallel.hpp"

namespace weft::bench {

// WEFT_THREADS is what `--threads` is to the server. With it, times are the wall clock's.
inline clockid_t take_threads() {
  const char* threads =
      std::getenv("WEFT_THREADS");  // NOLINT(concurrency-mt-unsafe): there is one thread yet.
  if (threads == nullptr) return CLOCK_THREAD_CPUTIME_ID;
  set_thread_limits({.team = std::stoul(threads), .cores = std::stoul(threads)});
  return CLOCK_MONOTONIC;
}

inline double processor_ms() {
  static const clockid_t clock = take_threads();
  timespec now{};
  clock_gettime(clock, &now);
  return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

// The median of processor time, which a busy machine disturbs least.
template <class Tick>
double median_ms(std::size_t ticks, const Tick& tick) {
  std::vector<double> times(ticks);
  for (double& time : times) {
    const double start = processor_ms();
    tick();
    time = processor_ms() - start;
  }
  std::ranges::sort(times);
  return times[ticks / 2];
}

// Of links, as a share of their rest length.
struct Stretch {
  double sum = 0;
  double most = 0;
  double count = 0;

  void add(double length, double rest) {
    const double stretch = std::max(0.0, length / rest - 1);
    sum += stretch;
    most = std::max(most, stretch);
    ++count;
  }
  double mean() const { return sum / count; }
};

}  // namespace weft::bench
