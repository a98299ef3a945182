#include "snapshot/codec/tracks.hpp"

#include <cassert>
#include <utility>

#include "core/parallel.hpp"

namespace weft::snapshot {

void Plan::append(Action action, std::size_t count) {
  if (count == 0) return;
  if (!runs_.empty() && runs_.back().action == action) {
    runs_.back().count += count;
  } else {
    runs_.push_back({action, count});
  }
}

void Plan::write(Packer& out) const {
  out.varint(runs_.size());
  for (const Run& run : runs_) out.varint(run.count * 4 + static_cast<std::size_t>(run.action));
}

std::span<Word> Tracks::stage(std::size_t channel, std::size_t count) {
  channels_[channel].staged.resize(count);
  return channels_[channel].staged;
}

bool Tracks::unchanged(std::size_t before, std::size_t staged, std::size_t count) const {
  return std::ranges::all_of(channels_, [&](const Channel& channel) {
    return std::ranges::equal(std::span(channel.values).subspan(before, count),
                              std::span(channel.staged).subspan(staged, count));
  });
}

void Tracks::advance(const Plan& plan, Packer& out) {
  plan.write(out);
  parallel_for(channels_.size(), [&](std::size_t channel) { advance_channel(channels_[channel], plan); });
  for (Channel& channel : channels_) out.raw(std::exchange(channel.written, {}));
}

void Tracks::advance_channel(Channel& channel, const Plan& plan) {
  channel.next_changes.resize(channel.staged.size());
  std::vector<Word>& errors = channel.errors;
  errors.resize(channel.staged.size());
  std::size_t before = 0;
  std::size_t now = 0;
  std::size_t sent = 0;
  for (const auto [action, count] : plan.runs()) {
    if (action == Plan::Action::move) {
      for (std::size_t i = 0; i < count; ++i) {
        const Word change = channel.staged[now + i] - channel.values[before + i];
        channel.next_changes[now + i] = change;
        errors[sent + i] = change - channel.changes[before + i];
      }
    } else if (action != Plan::Action::drop) {
      std::fill_n(&channel.next_changes[now], count, 0);
      if (action == Plan::Action::add) std::copy_n(&channel.staged[now], count, &errors[sent]);
    }
    if (action != Plan::Action::add) before += count;
    if (action != Plan::Action::drop) now += count;
    if (action == Plan::Action::move || action == Plan::Action::add) sent += count;
  }
  assert(before == channel.values.size() && now == channel.staged.size());
  Packer out;
  write_series(out, std::span(errors).first(sent));
  channel.written = out.take();
  channel.values.swap(channel.staged);
  channel.changes.swap(channel.next_changes);
}

void Tracks::write_keyframe(Packer& out) const {
  out.varint(size());
  for (const Channel& channel : channels_) {
    write_series(out, channel.values);
    write_series(out, channel.changes);
  }
}

}  // namespace weft::snapshot
