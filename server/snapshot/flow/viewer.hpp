#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "snapshot/flow/window.hpp"

namespace weft::snapshot {

// Decides which stream of frames one socket follows. A predicted frame cannot be skipped, so a viewer that
// falls behind gets nothing until it has caught up, and then a keyframe: of a slower stream if it cannot keep
// pace. Now and then it tries the next faster one again.
class Viewer {
 public:
  enum class Phase : std::uint8_t { stopped, joining, following, stalled };

  // `stream` indexes `limits::kStreamRates`.
  void start(std::size_t stream);
  void stop() { phase_ = Phase::stopped; }
  void acknowledge(std::uint64_t received, Time arrived) { window_.acknowledge(received, arrived); }

  // Settles the phase and the stream for the frames about to be sent. Acknowledgements that arrived after
  // `as_of` may not have been passed on yet. `excused` is lateness that may be the server's own.
  void review(Time as_of, Time now, Duration excused);
  void sent(std::size_t bytes, bool keyframe, Time now);

  Phase phase() const { return phase_; }
  std::size_t stream() const { return stream_; }
  // When a stalled viewer can go on, if that is known.
  std::optional<Time> resume_time() const;

 private:
  void stall(Time now);
  void resume(Time now);
  void try_faster(Time now);

  Window window_;
  Phase phase_ = Phase::stopped;
  std::size_t stream_ = 0;
  std::size_t wanted_stream_ = 0;
  // It has just moved to a faster stream, and has yet to show that it keeps pace.
  bool on_trial_ = false;
  // How many stalls in a row came soon after the one before.
  int relapses_ = 0;
  std::optional<Time> last_resume_;
  Time steady_since_;
  Duration patience_{};
};

}  // namespace weft::snapshot
