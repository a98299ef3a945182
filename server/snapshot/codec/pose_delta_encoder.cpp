#include <bit>
#include <cmath>
#include <numbers>
#include <utility>

#include "snapshot/codec/delta_encoders.hpp"
#include "snapshot/codec/pairing.hpp"

namespace weft::snapshot {
namespace {

// A run costs a byte and parts the run around it, which costs another. A still item that is sent as moving
// costs a few bits.
constexpr std::size_t kFewestThatStay = 4;

// A whole number of turns fits in a word, so an angle that wraps around stays the same angle.
Word quantise_angle(double radians, std::uint8_t bits) {
  constexpr double kWordRange = 0x1p32;
  const double steps = radians * ((1U << bits) / (2 * std::numbers::pi));
  if (!std::isfinite(steps)) return 0;
  const double wrapped = std::abs(steps) < kWordRange ? steps : std::fmod(steps, kWordRange);
  return static_cast<Word>(static_cast<std::int64_t>(wrapped + (wrapped < 0 ? -0.5 : 0.5)));
}

// The upper 24 bits of a float. They rise with its size, so a smooth value stays predictable.
Word quantise_reading(double value) {
  const auto narrowed = static_cast<float>(std::isfinite(value) ? std::clamp(value, -1e30, 1e30) : 0);
  return (std::bit_cast<Word>(narrowed) + 0x80U) >> 8U;
}

}  // namespace

template <class Item>
void ObjectTracks::advance_staged(const std::vector<Item>& items, std::span<const ObjectId> fresh,
                                  Packer& out) {
  Plan plan;
  std::size_t before = 0;
  std::size_t now = 0;
  std::size_t still = 0;
  const auto append = [&](Plan::Action action) {
    const bool amid_moves = action == Plan::Action::move && !plan.runs().empty() && still < kFewestThatStay;
    plan.append(amid_moves ? Plan::Action::move : Plan::Action::stay, std::exchange(still, 0));
    plan.append(action, 1);
  };
  pair_by_id(
      known_, items, fresh,
      [&](const Known& /*gone*/) {
        append(Plan::Action::drop);
        ++before;
      },
      [&](const Known* old, const Item& /*item*/) {
        if (old == nullptr) {
          append(Plan::Action::add);
        } else if (tracks_.unchanged(before++, now, 1)) {
          ++still;
        } else {
          append(Plan::Action::move);
        }
        ++now;
      });
  plan.append(Plan::Action::stay, still);

  // Without its section a decoder has no items.
  Packer content;
  tracks_.advance(plan, content);
  if (!items.empty()) out.raw(content.view());
  known_.resize(items.size());
  std::ranges::transform(items, known_.begin(), [](const Item& item) { return Known{item.id}; });
}

void ObjectTracks::write_keyframe(Packer& out) const {
  if (!known_.empty()) tracks_.write_keyframe(out);
}

void PoseDeltaEncoder::advance(const Snapshot& snapshot, std::span<const ObjectId> fresh, Packer& out) {
  const std::span<Word> x = tracks_.stage(0, snapshot.poses.size());
  const std::span<Word> y = tracks_.stage(1, snapshot.poses.size());
  const std::span<Word> angle = tracks_.stage(2, snapshot.poses.size());
  const Vec2 origin = snapshot.space.bounds.min;
  const double steps_per_metre = 1 / snapshot.space.step;
  for (std::size_t i = 0; i < snapshot.poses.size(); ++i) {
    const PoseSnapshot& pose = snapshot.poses[i];
    const Vec2 steps = (pose.centre - origin) * (steps_per_metre * (1U << pose.grid.fineness));
    x[i] = quantise(steps.x);
    y[i] = quantise(steps.y);
    angle[i] = quantise_angle(pose.angle, pose.grid.angle_bits);
  }
  advance_staged(snapshot.poses, fresh, out);
}

void TurnDeltaEncoder::advance(const Snapshot& snapshot, std::span<const ObjectId> fresh, Packer& out) {
  std::ranges::transform(
      snapshot.turns, tracks_.stage(0, snapshot.turns.size()).begin(),
      [](const PoseSnapshot& turn) { return quantise_angle(turn.angle, turn.grid.angle_bits); });
  advance_staged(snapshot.turns, fresh, out);
}

void ReadingDeltaEncoder::advance(const Snapshot& snapshot, std::span<const ObjectId> fresh, Packer& out) {
  for (std::size_t channel = 0; channel < std::tuple_size_v<world::Readings>; ++channel) {
    std::ranges::transform(
        snapshot.readings, tracks_.stage(channel, snapshot.readings.size()).begin(),
        [&](const ReadingSnapshot& reading) { return quantise_reading(reading.values[channel]); });
  }
  advance_staged(snapshot.readings, fresh, out);
}

}  // namespace weft::snapshot
