#include "snapshot/broadcast.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <unordered_map>
#include <vector>

#include "core/parallel.hpp"
#include "core/refusal.hpp"
#include "snapshot/flow/backlog.hpp"
#include "snapshot/flow/viewer.hpp"
#include "snapshot/limits.hpp"
#include "snapshot/rate_stream.hpp"
#include "snapshot/snapshot_builder.hpp"

namespace weft::snapshot {

struct Seat {
  Viewer viewer;
  Send send;
};

struct Demand {
  bool watched = false;
  bool joined = false;
};

namespace {

constexpr std::size_t kRateStreams = limits::kStreamRates.size();
// Each turn of a room publishes, and a crowd causes many turns. Its viewers are reviewed less often, by a
// millisecond for so many of them.
constexpr std::size_t kViewersPerReviewMs = 200;
// A backlog gives no notice when it has gone.
constexpr std::chrono::milliseconds kBacklogPollTime{8};
// From here on a frame takes long enough to be worth waking a helper. One for x and one for y are all that
// the encoder can use.
constexpr std::size_t kLeastSharedPoints = 50'000;
constexpr std::size_t kEncodingThreads = 2;

std::size_t stream_of_rate(int rate) {
  const auto* found = std::ranges::find(limits::kStreamRates, rate);
  if (found == limits::kStreamRates.end()) {
    refuse(ErrorCode::invalid_params, "rate is {}; it must be one of {}", rate,
           fmt::join(limits::kStreamRates, ", "));
  }
  return static_cast<std::size_t>(found - limits::kStreamRates.begin());
}

void deliver(Seat& seat, const RateStream::Frames& frames, Time now, Published& published) {
  const Viewer::Phase phase = seat.viewer.phase();
  const SharedBytes& frame = phase == Viewer::Phase::joining ? frames.keyframe : frames.next;
  if (!frame || phase == Viewer::Phase::stopped) return;
  if (phase == Viewer::Phase::stalled) {
    ++published.skipped;
    return;
  }
  const bool keyframe = is_keyframe(*frame);
  seat.viewer.sent(frame->size(), keyframe, now);
  seat.send(frame);
  ++published.frames;
  published.bytes += frame->size();
  published.keyframes += keyframe ? 1 : 0;
}

}  // namespace

class Broadcast::State {
 public:
  State() {
    for (const int rate : limits::kStreamRates) streams_.emplace_back(rate);
  }

  Seat* find(ViewerId viewer) {
    const auto found = seats_.find(viewer);
    return found == seats_.end() ? nullptr : &found->second;
  }

  void start(ViewerId viewer, std::size_t stream, Send send) {
    Seat& seat = seats_[viewer];
    seat.viewer.start(stream);
    seat.send = std::move(send);
    next_review_ = {};
    wake_by(Time{});
  }

  void forget(ViewerId viewer) { seats_.erase(viewer); }

  void wake_by(std::optional<Time> time) {
    if (time) wake_time_ = std::min(wake_time_.value_or(*time), *time);
  }

  void review_by(std::optional<Time> time) {
    if (!time) return;
    resume_time_ = std::min(resume_time_.value_or(*time), *time);
    wake_by(std::max(*time, next_review_));
  }

  std::optional<Time> wake_time() const { return wake_time_; }
  const std::vector<int>& rates_in_use() const { return rates_in_use_; }

  Published publish(const Moment& moment, Time now) {
    wake_time_.reset();
    edited_ = edited_ || moment.edited;
    backlog_.note(moment.write_delay, now);
    if (now >= next_review_) review_viewers(now);
    review_by(resume_time_);
    last_publish_ = now;
    const std::array<RateStream::Frames, kRateStreams> frames = advance_streams(moment, now);
    Published published;
    if (std::ranges::none_of(frames, [](const auto& each) { return each.next || each.keyframe; }))
      return published;
    for (auto& [id, seat] : seats_) deliver(seat, frames[seat.viewer.stream()], now, published);
    return published;
  }

 private:
  // Acknowledgements that came during the last tick may still wait in the room's inbox, so viewers are judged
  // as of the call before.
  void review_viewers(Time now) {
    next_review_ = now + std::chrono::milliseconds(seats_.size() / kViewersPerReviewMs);
    resume_time_.reset();
    demands_ = {};
    for (auto& [id, seat] : seats_) {
      seat.viewer.review(last_publish_, now, backlog_.excused_lateness());
      review_by(seat.viewer.resume_time());
      Demand& demand = demands_[seat.viewer.stream()];
      demand.watched = demand.watched || seat.viewer.phase() != Viewer::Phase::stopped;
      demand.joined = demand.joined || seat.viewer.phase() == Viewer::Phase::joining;
    }
    rates_in_use_.clear();
    for (std::size_t i = 0; i < kRateStreams; ++i) {
      if (demands_[i].watched) rates_in_use_.push_back(limits::kStreamRates[i]);
    }
  }

  std::array<RateStream::Frames, kRateStreams> advance_streams(const Moment& moment, Time now) {
    const world::WorldSession& world_session = moment.world_session;
    const RateStream::Status status{world_session.world().tick(), world_session.epoch(),
                                    world_session.paused(), moment.edited, moment.speed < 1};
    std::array<RateStream::Frames, kRateStreams> frames;
    const Snapshot* snapshot = nullptr;
    std::optional<ThreadTeam> team;
    for (std::size_t i = 0; i < kRateStreams; ++i) {
      if (!demands_[i].watched) {
        streams_[i].abandon();
        continue;
      }
      if (!streams_[i].ready(status, demands_[i].joined, now)) {
        wake_by(streams_[i].wake_time());
      } else if (backlog_.holds_frames(seats_.size(), streams_[i].last_sent())) {
        wake_by(now + kBacklogPollTime);
      } else {
        if (snapshot == nullptr) {
          if (world_session.world().engine().totals().points >= kLeastSharedPoints)
            team.emplace(kEncodingThreads);
          snapshot = &build_snapshot(moment, now);
        }
        frames[i] = streams_[i].advance(*snapshot, std::exchange(demands_[i].joined, false), now);
      }
    }
    return frames;
  }

  const Snapshot& build_snapshot(const Moment& moment, Time now) {
    // A world that has just been resumed has had no tick due for a while, and a page would wait that long
    // again.
    const Time due = std::exchange(was_paused_, moment.world_session.paused()) ? now : moment.due;
    Snapshot& snapshot = builder_.take(moment.world_session, moment.presence, std::exchange(edited_, false));
    if (!first_due_) first_due_ = due;
    const auto elapsed = std::chrono::duration_cast<std::chrono::microseconds>(due - *first_due_);
    snapshot.time_us =
        std::max(snapshot.time_us, static_cast<std::uint64_t>(std::max<std::int64_t>(elapsed.count(), 0)));
    snapshot.step_us = static_cast<std::uint32_t>(std::clamp(moment.step_ms * 1000, 0.0, 1e9));
    return snapshot;
  }

  std::unordered_map<ViewerId, Seat> seats_;
  std::vector<RateStream> streams_;
  // These three are as of the last review.
  std::array<Demand, kRateStreams> demands_;
  std::vector<int> rates_in_use_;
  std::optional<Time> resume_time_;
  Time next_review_;
  Backlog backlog_;
  SnapshotBuilder builder_;
  // Since the last snapshot.
  bool edited_ = false;
  bool was_paused_ = false;
  std::optional<Time> first_due_;
  Time last_publish_;
  std::optional<Time> wake_time_;
};

Broadcast::Broadcast() : state_(std::make_unique<State>()) {}

Broadcast::~Broadcast() = default;

void Broadcast::start(ViewerId viewer, int rate, Send send) {
  state_->start(viewer, stream_of_rate(rate), std::move(send));
}

void Broadcast::stop(ViewerId viewer) {
  if (Seat* seat = state_->find(viewer)) seat->viewer.stop();
}

void Broadcast::forget(ViewerId viewer) { state_->forget(viewer); }

void Broadcast::acknowledge(ViewerId viewer, std::uint64_t received, Time arrived) {
  Seat* seat = state_->find(viewer);
  if (seat == nullptr) return;
  seat->viewer.acknowledge(received, arrived);
  state_->review_by(seat->viewer.resume_time());
}

Published Broadcast::publish(const Moment& moment, Time now) { return state_->publish(moment, now); }

std::optional<Time> Broadcast::wake_time() const { return state_->wake_time(); }

const std::vector<int>& Broadcast::rates_in_use() const { return state_->rates_in_use(); }

int Broadcast::rate(ViewerId viewer) const {
  const Seat* seat = state_->find(viewer);
  if (seat == nullptr || seat->viewer.phase() == Viewer::Phase::stopped) return 0;
  return limits::kStreamRates[seat->viewer.stream()];
}

}  // namespace weft::snapshot
