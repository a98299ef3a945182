#include "rooms/schedule/ticker.hpp"

#include <algorithm>

#include "core/ids.hpp"
#include "core/limits/server.hpp"

namespace weft::rooms {
namespace {

constexpr std::chrono::milliseconds kSlowLag{100};
constexpr std::chrono::seconds kPaceVerdictTime{1};

}  // namespace

std::optional<Ticker::Due> Ticker::take(Time now) {
  if (next_ == kNever) next_ = now + period();
  if (now < next_) return std::nullopt;

  const auto owed = (now - next_) / period() + 1;
  const auto affordable = std::max<Clock::rep>(1, limits::kCatchUpTime / period());
  const auto dropped = std::max<Clock::rep>(0, owed - affordable);
  next_ += dropped * period();
  judge_pace(now);

  const Due due{.at = next_, .late = owed > 1, .dropped = static_cast<std::size_t>(dropped)};
  next_ += period();
  return due;
}

void Ticker::stop() {
  next_ = kNever;
  slow_ = false;
  doubted_since_ = kNever;
}

void Ticker::set_speed(double speed) {
  if (speed == speed_) return;
  speed_ = speed;
  stop();
}

Clock::duration Ticker::period() const {
  return std::chrono::duration_cast<Clock::duration>(Seconds(kTickSeconds / speed_));
}

void Ticker::judge_pace(Time now) {
  const bool behind = now - next_ > kSlowLag;
  doubted_since_ = behind == slow_ ? kNever : std::min(doubted_since_, now);
  if (doubted_since_ > now - kPaceVerdictTime) return;
  slow_ = behind;
  doubted_since_ = kNever;
}

}  // namespace weft::rooms
