#include "snapshot/flow/pacer.hpp"

#include <algorithm>

#include "core/ids.hpp"

namespace weft::snapshot {
namespace {

// A tick may come a little early, and should not be passed over for that.
constexpr std::chrono::milliseconds kHalfTick{8};
// Edits may run this far ahead of the rate, so that each of a quick few has its own frame.
constexpr std::chrono::seconds kEditBurst{1};
constexpr std::chrono::milliseconds kLullInterval{100};

}  // namespace

Pacer::Pacer(int rate)
    : interval_(Duration(std::chrono::seconds(1)) / rate), every_tick_(rate >= kTicksPerSecond) {}

Time Pacer::ready_time(Occasion occasion) const {
  switch (occasion) {
    case Occasion::tick:
      return every_tick_ ? last_sent_ : due_ - kHalfTick;
    case Occasion::edit:
      return edits_due_ - kEditBurst;
    case Occasion::aside:
      return due_;
    case Occasion::lull:
      break;
  }
  return std::max(due_, last_sent_ + kLullInterval);
}

void Pacer::sent(Occasion occasion, Time now) {
  const bool on_schedule = occasion == Occasion::tick && std::chrono::abs(now - due_) <= kHalfTick;
  due_ = (on_schedule ? due_ : now) + interval_;
  if (occasion == Occasion::edit) edits_due_ = std::max(edits_due_, now) + interval_;
  last_sent_ = now;
}

}  // namespace weft::snapshot
