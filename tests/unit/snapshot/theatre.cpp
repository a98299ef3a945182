#include "snapshot/theatre.hpp"

#include <algorithm>
#include <cstring>

#include "snapshot/codec/encoder.hpp"

namespace weft::testing {
namespace {

std::uint32_t header_word(const Bytes& frame, std::size_t index) {
  std::uint32_t word = 0;
  std::memcpy(&word, &frame[4 * index], sizeof word);
  return word;
}

template <class Measure>
std::size_t total_since(const std::vector<Reception>& seen, Time time, Measure measure) {
  std::size_t total = 0;
  for (const Reception& reception : seen) total += reception.read > time ? measure(reception) : 0;
  return total;
}

}  // namespace

Tick Reception::tick() const { return header_word(*frame, 0); }
std::uint32_t Reception::epoch() const { return header_word(*frame, 1); }
bool Reception::keyframe() const { return snapshot::is_keyframe(*frame); }

std::size_t Spectator::frames_since(Time time) const {
  return total_since(seen, time, [](const Reception& /*reception*/) { return 1U; });
}

std::size_t Spectator::keyframes_since(Time time) const {
  return total_since(seen, time, [](const Reception& reception) { return reception.keyframe() ? 1U : 0U; });
}

std::size_t Spectator::bytes_since(Time time) const {
  return total_since(seen, time, [](const Reception& reception) { return reception.frame->size(); });
}

Duration Spectator::worst_age_since(Time time) const {
  Duration worst{};
  for (std::size_t i = 1; i < seen.size(); ++i) {
    if (seen[i].read > time) worst = std::max(worst, seen[i].read - seen[i - 1].sent);
  }
  return worst;
}

Spectator& Theatre::admit(const Habits& habits) {
  Spectator& spectator = spectators_.emplace_back(Spectator{.id = spectators_.size() + 1, .habits = habits});
  restart(spectator);
  return spectator;
}

void Theatre::restart(Spectator& spectator) {
  broadcast.start(spectator.id, spectator.habits.rate, [this, &spectator](const SharedBytes& frame) {
    spectator.on_the_way.push_back({frame, now, arrival(spectator.habits)});
  });
}

void Theatre::edit(const world::Edit& edit) {
  stage.apply(edit);
  publish(true);
}

ObjectId Theatre::spawn(const world::Definition& definition) {
  const ObjectId id = stage.world().next_id();
  edit(world::edit::Spawn{id, stage.world().complete({definition})});
  return id;
}

void Theatre::publish(bool edited) {
  const snapshot::Published published = broadcast.publish({stage, presence, now, 0.1, speed, edited}, now);
  totals.frames += published.frames;
  totals.bytes += published.bytes;
  totals.keyframes += published.keyframes;
  totals.skipped += published.skipped;
}

void Theatre::run(Duration duration) {
  for (const Time end = now + duration; now < end;) {
    now += std::chrono::milliseconds(1);
    const bool tick_due = now >= next_tick_;
    if (tick_due)
      next_tick_ += std::chrono::duration_cast<Duration>(std::chrono::duration<double>(kTickSeconds / speed));
    const bool steps = tick_due && !stage.paused();
    if (steps) stage.step();
    if (steps || broadcast.wake_time().value_or(Time::max()) <= now) publish(false);
    for (Spectator& spectator : spectators_) serve(spectator);
  }
}

void Theatre::serve(Spectator& spectator) {
  const Habits& habits = spectator.habits;
  while (!spectator.frozen && !spectator.on_the_way.empty()) {
    const Reception& next = spectator.on_the_way.front();
    const Time last_read = spectator.seen.empty() ? Time{} : spectator.seen.back().read;
    const Duration transfer = habits.time_per_byte * static_cast<std::int64_t>(next.frame->size());
    if (now < std::max(next.read, last_read + habits.time_per_message) + transfer) break;
    spectator.seen.push_back({next.frame, next.sent, now});
    spectator.on_the_way.pop_front();
    if (habits.ack_every != 0 && spectator.seen.size() % habits.ack_every == 0) {
      spectator.acks.emplace_back(arrival(habits), spectator.seen.size());
    }
  }
  for (; !spectator.acks.empty() && spectator.acks.front().first <= now; spectator.acks.pop_front()) {
    broadcast.acknowledge(spectator.id, spectator.acks.front().second, now);
  }
}

Time Theatre::arrival(const Habits& habits) {
  return now + habits.latency + std::chrono::duration_cast<Duration>(habits.jitter * random_.between(-1, 1));
}

}  // namespace weft::testing
