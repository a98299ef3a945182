#include "snapshot/chain.hpp"

namespace weft::snapshot {
namespace {

// While all sleeps, frames come only this often, to keep the viewers' clocks going.
constexpr std::chrono::milliseconds kHeartbeat{500};

}  // namespace

bool Chain::ready(const Glance& glance, bool joined, Time now) {
  edited_ = edited_ || glance.edited;
  occasion_ = occasion_for(glance, joined);
  const Time ready_time = pacer_.ready_time(occasion_);
  wake_time_.reset();
  if (now < ready_time) wake_time_ = ready_time;
  return !wake_time_;
}

Occasion Chain::occasion_for(const Glance& glance, bool joined) const {
  if (!shown_ || glance.epoch != shown_->epoch || (glance.paused && edited_)) return Occasion::edit;
  if (glance.tick != shown_->tick) return glance.paused ? Occasion::lull : Occasion::tick;
  return glance.paused || glance.slow_motion || joined ? Occasion::aside : Occasion::lull;
}

Chain::Frames Chain::advance(const Picture& picture, bool joined, Time now) {
  edited_ = false;
  const bool changed = !shown_ || picture.revision != shown_->revision;
  Frames frames;
  if (changed || (picture.tick != shown_->tick && (joined || now - pacer_.last_sent() >= kHeartbeat))) {
    frames.next = share(encoder_.encode(picture));
    shown_ = {picture.tick, picture.epoch, picture.revision};
    pacer_.sent(occasion_, now);
  }
  if (joined) {
    frames.keyframe =
        frames.next && is_keyframe(*frames.next) ? frames.next : share(encoder_.keyframe(picture));
  }
  return frames;
}

void Chain::abandon() {
  if (shown_) encoder_ = {};
  shown_.reset();
  wake_time_.reset();
}

}  // namespace weft::snapshot
