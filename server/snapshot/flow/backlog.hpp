#pragma once

#include <algorithm>
#include <cstddef>

#include "snapshot/flow/time.hpp"

namespace weft::snapshot {

// Follows how far the server itself is behind with writing. Left to each viewer's flow control, that would
// starve some viewers and spare others, by chance.
class Backlog {
 public:
  void note(Duration delay, Time now) {
    peak_ = std::max(delay, peak_ - (now - noted_) / kFadeDivisor);
    delay_ = delay;
    noted_ = now;
  }

  // Whether to make no frame for now, which lowers the rate for all viewers alike.
  bool holds_frames(std::size_t viewers, Time last_frame) const {
    return viewers >= kLeastCrowd && delay_ > kLongestDelay && noted_ - last_frame < kLongestHold;
  }
  // A frame has waited on its way out, and its acknowledgement may have on its way in.
  Duration excused_lateness() const { return 2 * peak_; }

 private:
  // Fewer are not the cause, and keep their rate.
  static constexpr std::size_t kLeastCrowd = 100;
  // Up to here two or three frames share a write, which costs little more than one.
  static constexpr std::chrono::milliseconds kLongestDelay{40};
  // Other rooms may be the cause, and then no wait would end it.
  static constexpr std::chrono::milliseconds kLongestHold{250};
  // A peak counts for this many times its length, until the acknowledgements that it delayed have come.
  static constexpr int kFadeDivisor = 8;

  Duration delay_{};
  Duration peak_{};
  Time noted_;
};

}  // namespace weft::snapshot
