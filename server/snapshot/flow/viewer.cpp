#include "snapshot/flow/viewer.hpp"

#include <algorithm>

#include "snapshot/limits.hpp"

namespace weft::snapshot {
namespace {

constexpr std::chrono::milliseconds kSlack{80};
// Less, because a trial that fails has already put the snapshot behind.
constexpr std::chrono::milliseconds kTrialSlack{45};
constexpr int kRelapseFrames = 60;
constexpr int kMostRelapses = 2;
// How long a viewer must keep pace before a trial; each one that fails doubles it.
constexpr std::chrono::seconds kLeastPatience{1};
constexpr std::chrono::seconds kMostPatience{8};
constexpr std::chrono::seconds kTrialTime{1};
// Nobody is moved further down than this: a frame a second does for a thumbnail, but not to play with.
constexpr std::size_t kSlowestStream = 3;
static_assert(limits::kStreamRates[kSlowestStream] == 5);

Duration interval_of_stream(std::size_t stream) {
  return Duration(std::chrono::seconds(1)) / limits::kStreamRates[stream];
}

}  // namespace

void Viewer::start(std::size_t stream) {
  stream_ = wanted_stream_ = stream;
  on_trial_ = false;
  relapses_ = 0;
  last_resume_.reset();
  patience_ = kLeastPatience;
  if (phase_ != Phase::stalled) phase_ = Phase::joining;
}

void Viewer::review(Time as_of, Time now, Duration excused) {
  if (phase_ == Phase::stopped) return;
  if (phase_ == Phase::stalled) {
    const std::optional<Time> resumes = resume_time();
    if (resumes && now >= *resumes) resume(now);
  } else if (window_.behind(as_of, excused + (on_trial_ ? kTrialSlack : kSlack))) {
    stall(now);
  } else if (phase_ == Phase::following) {
    try_faster(now);
  }
}

void Viewer::sent(std::size_t bytes, bool keyframe, Time now) {
  window_.sent(bytes, keyframe, now);
  phase_ = Phase::following;
}

std::optional<Time> Viewer::resume_time() const {
  return phase_ == Phase::stalled ? window_.drain_time() : std::nullopt;
}

void Viewer::stall(Time now) {
  phase_ = Phase::stalled;
  const bool soon = last_resume_ && now - *last_resume_ < kRelapseFrames * interval_of_stream(stream_);
  relapses_ = soon ? relapses_ + 1 : 0;
}

// A client that was only held up reads its backlog in a burst, and keeps its rate.
void Viewer::resume(Time now) {
  const std::size_t before = stream_;
  if (stream_ < kSlowestStream && (on_trial_ || relapses_ >= kMostRelapses)) ++stream_;
  while (stream_ < kSlowestStream && window_.reading_pace() > interval_of_stream(stream_) * 11 / 10)
    ++stream_;
  if (on_trial_) patience_ = std::min<Duration>(patience_ * 2, kMostPatience);
  if (stream_ != before || relapses_ > 0) window_.forget_round_trip();
  if (stream_ != before) relapses_ = 0;
  window_.forgive();
  on_trial_ = false;
  phase_ = Phase::joining;
  last_resume_ = steady_since_ = now;
}

void Viewer::try_faster(Time now) {
  if (on_trial_) {
    if (now - steady_since_ < kTrialTime) return;
    on_trial_ = false;
    patience_ = kLeastPatience;
  }
  if (stream_ == wanted_stream_ || now - steady_since_ < patience_) return;
  --stream_;
  on_trial_ = true;
  phase_ = Phase::joining;
  steady_since_ = now;
}

}  // namespace weft::snapshot
