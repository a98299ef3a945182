#pragma once

#include <cstdint>
#include <optional>

#include "snapshot/codec/encoder.hpp"
#include "snapshot/flow/pacer.hpp"

namespace weft::snapshot {

// The frames of one rate. Each is encoded once, and all who follow the stream share its bytes.
class RateStream {
 public:
  // What one round gives those who follow, and those who join. Either may be null.
  struct Frames {
    SharedBytes next;
    SharedBytes keyframe;
  };

  // What can be told of a world session without taking its snapshot.
  struct Status {
    Tick tick = 0;
    std::uint32_t epoch = 0;
    bool paused = false;
    bool edited = false;
    bool slow_motion = false;
  };

  explicit RateStream(int rate) : pacer_(rate) {}

  // Whether a frame may go now. If not, it is owed until `wake_time`.
  bool ready(const Status& status, bool joined, Time now);
  // Follows a `ready` that said yes.
  Frames advance(const Snapshot& snapshot, bool joined, Time now);
  // Nobody is left: frees the predictor.
  void abandon();

  std::optional<Time> wake_time() const { return wake_time_; }
  Time last_sent() const { return pacer_.last_sent(); }

 private:
  struct Shown {
    Tick tick;
    std::uint32_t epoch;
    std::uint64_t revision;
  };

  Occasion occasion_for(const Status& status, bool joined) const;

  Encoder encoder_;
  Pacer pacer_;
  std::optional<Shown> shown_;
  bool edited_ = false;
  Occasion occasion_ = Occasion::edit;
  std::optional<Time> wake_time_;
};

}  // namespace weft::snapshot
