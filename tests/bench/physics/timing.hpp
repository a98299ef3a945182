#pragma once

#include <algorithm>
#include <cstddef>
#include <ctime>
#include <functional>
#include <string>

#include "core/format.hpp"

namespace weft::bench {

inline double ms_on(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

inline double processor_ms() { return ms_on(CLOCK_THREAD_CPUTIME_ID); }

// By the wall clock, which is what more threads save.
template <class Work>
double ms_of(const Work& work) {
  const double start = ms_on(CLOCK_MONOTONIC);
  work();
  return ms_on(CLOCK_MONOTONIC) - start;
}

// Gives the mean and the worst as members of a JSON object. `after` follows each tick, and is not timed.
inline std::string time_ticks(
    int ticks, const std::function<void()>& tick, const std::function<void()>& after = [] {}) {
  double sum = 0;
  double worst = 0;
  for (int i = 0; i < ticks; ++i) {
    const double ms = ms_of(tick);
    sum += ms;
    worst = std::max(worst, ms);
    after();
  }
  return fmt::format(R"("ms":{},"worstMs":{})", sum / ticks, worst);
}

inline constexpr int kClothTicks = 1200;
// A hung cloth still bobs at the end, so its stretch is taken over the last four seconds.
inline bool samples_stretch(std::size_t tick) { return tick > kClothTicks - 240 && tick % 10 == 0; }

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
  std::string json() const { return fmt::format(R"("meanStretch":{},"maxStretch":{})", sum / count, most); }
};

}  // namespace weft::bench
