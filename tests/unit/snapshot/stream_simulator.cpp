#include "snapshot/stream_simulator.hpp"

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

std::size_t SimulatedViewer::frames_since(Time time) const {
  return total_since(seen, time, [](const Reception& /*reception*/) { return 1U; });
}

std::size_t SimulatedViewer::keyframes_since(Time time) const {
  return total_since(seen, time, [](const Reception& reception) { return reception.keyframe() ? 1U : 0U; });
}

std::size_t SimulatedViewer::bytes_since(Time time) const {
  return total_since(seen, time, [](const Reception& reception) { return reception.frame->size(); });
}

Duration SimulatedViewer::worst_age_since(Time time) const {
  Duration worst{};
  for (std::size_t i = 1; i < seen.size(); ++i) {
    if (seen[i].read > time) worst = std::max(worst, seen[i].read - seen[i - 1].sent);
  }
  return worst;
}

SimulatedViewer& StreamSimulator::add_viewer(const ViewerProfile& profile) {
  SimulatedViewer& viewer =
      viewers_.emplace_back(SimulatedViewer{.id = viewers_.size() + 1, .profile = profile});
  restart(viewer);
  return viewer;
}

void StreamSimulator::restart(SimulatedViewer& viewer) {
  broadcast.start(viewer.id, viewer.profile.rate, [this, &viewer](const SharedBytes& frame) {
    viewer.on_the_way.push_back({frame, now, arrival(viewer.profile)});
  });
}

void StreamSimulator::edit(const world::Edit& edit) {
  world_session.apply(edit);
  publish(true);
}

ObjectId StreamSimulator::spawn(const world::Definition& definition) {
  const ObjectId id = world_session.world().next_id();
  edit(world::edit::Spawn{id, world_session.world().complete({definition})});
  return id;
}

void StreamSimulator::publish(bool edited) {
  const snapshot::Published published =
      broadcast.publish({world_session, presence, now, 0.1, speed, edited, write_delay}, now);
  totals.frames += published.frames;
  totals.bytes += published.bytes;
  totals.keyframes += published.keyframes;
  totals.skipped += published.skipped;
}

void StreamSimulator::run(Duration duration) {
  for (const Time end = now + duration; now < end;) {
    now += std::chrono::milliseconds(1);
    const bool tick_due = now >= next_tick_;
    if (tick_due)
      next_tick_ += std::chrono::duration_cast<Duration>(std::chrono::duration<double>(kTickSeconds / speed));
    const bool steps = tick_due && !world_session.paused();
    if (steps) world_session.step();
    if (steps || broadcast.wake_time().value_or(Time::max()) <= now) publish(false);
    for (SimulatedViewer& viewer : viewers_) serve(viewer);
  }
}

void StreamSimulator::serve(SimulatedViewer& viewer) {
  const ViewerProfile& profile = viewer.profile;
  while (!viewer.frozen && !viewer.on_the_way.empty()) {
    const Reception& next = viewer.on_the_way.front();
    const Time last_read = viewer.seen.empty() ? Time{} : viewer.seen.back().read;
    const Duration transfer = profile.time_per_byte * static_cast<std::int64_t>(next.frame->size());
    if (now < std::max(next.read, last_read + profile.time_per_message) + transfer) break;
    viewer.seen.push_back({next.frame, next.sent, now});
    viewer.on_the_way.pop_front();
    if (profile.ack_every != 0 && viewer.seen.size() % profile.ack_every == 0) {
      viewer.acks.emplace_back(arrival(profile), viewer.seen.size());
    }
  }
  for (; !viewer.acks.empty() && viewer.acks.front().first <= now; viewer.acks.pop_front()) {
    broadcast.acknowledge(viewer.id, viewer.acks.front().second, now);
  }
}

Time StreamSimulator::arrival(const ViewerProfile& profile) {
  return now + profile.latency +
         std::chrono::duration_cast<Duration>(profile.jitter * random_.between(-1, 1));
}

}  // namespace weft::testing
