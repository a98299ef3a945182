#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "snapshot/codec/series.hpp"

namespace weft::snapshot {

// The nearest whole number. A NaN or a number that is far too large gives a harmless one.
inline Word quantise(double steps) {
  constexpr double kLimit = 1U << 30U;
  const double held = std::max(-kLimit, std::min(kLimit, steps));
  return static_cast<Word>(static_cast<std::int32_t>(held + (held < 0 ? -0.5 : 0.5)));
}

// How the items of one frame follow from those of the frame before.
class Plan {
 public:
  // The numbers are the stream's.
  enum class Action : std::uint8_t { move = 0, stay = 1, drop = 2, add = 3 };

  struct Run {
    Action action;
    std::size_t count;
  };

  void append(Action action, std::size_t count);
  std::span<const Run> runs() const { return runs_; }
  void write(Packer& out) const;

 private:
  std::vector<Run> runs_;
};

// A list of items with a few whole numbers each, such as points with their x and y, as the decoder has it.
// Each number is predicted to change as it did last time. Only the error of that is sent, and it is sent
// exactly, so rounding never adds up.
class Tracks {
 public:
  explicit Tracks(std::size_t channels) : channels_(channels) {}

  // Where to put a channel's values for the coming frame.
  std::span<Word> stage(std::size_t channel, std::size_t count);
  // Whether staged items equal items of the last frame.
  bool unchanged(std::size_t before, std::size_t staged, std::size_t count) const;
  // Makes the staged values current, and writes how they follow from the last frame's.
  void advance(const Plan& plan, Packer& out);
  void write_keyframe(Packer& out) const;

  std::size_t size() const { return channels_.front().values.size(); }
  std::span<const Word> values(std::size_t channel) const { return channels_[channel].values; }

 private:
  struct Channel {
    std::vector<Word> values;
    std::vector<Word> changes;
    std::vector<Word> staged;
    std::vector<Word> next_changes;
    std::vector<Word> errors;
    // Their series, since the channels are written side by side.
    Bytes written;
  };

  static void advance_channel(Channel& channel, const Plan& plan);

  std::vector<Channel> channels_;
};

}  // namespace weft::snapshot
