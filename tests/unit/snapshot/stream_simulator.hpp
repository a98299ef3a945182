#pragma once

#include <chrono>
#include <deque>
#include <list>
#include <vector>

#include "core/random.hpp"
#include "snapshot/broadcast.hpp"
#include "world/world_session.hpp"

namespace weft::testing {

using snapshot::Duration;
using snapshot::Time;

struct ViewerProfile {
  int rate = 60;
  // Each way.
  Duration latency{};
  // Each way, up to this much more or less.
  Duration jitter{};
  Duration time_per_message{};
  Duration time_per_byte{};
  // 0 never acknowledges.
  std::uint64_t ack_every = 6;
};

struct Reception {
  SharedBytes frame;
  Time sent;
  Time read;

  Tick tick() const;
  std::uint32_t epoch() const;
  bool keyframe() const;
};

// A client at the far end of a line that keeps order and loses nothing.
struct SimulatedViewer {
  snapshot::ViewerId id = 0;
  ViewerProfile profile;
  bool frozen = false;
  std::vector<Reception> seen;
  // Here `read` is when it will have arrived.
  std::deque<Reception> on_the_way;
  std::deque<std::pair<Time, std::uint64_t>> acks;

  // Of the frames read since then.
  std::size_t frames_since(Time time) const;
  std::size_t keyframes_since(Time time) const;
  std::size_t bytes_since(Time time) const;
  // The oldest that its snapshot was: the age of a frame at the moment when the next replaced it.
  Duration worst_age_since(Time time) const;
};

// A room and its viewers on a clock of their own.
class StreamSimulator {
 public:
  SimulatedViewer& add_viewer(const ViewerProfile& profile = {});
  // Starts its stream again.
  void restart(SimulatedViewer& viewer);
  // Applies and publishes, as a room does after a command.
  void edit(const world::Edit& edit);
  ObjectId spawn(const world::Definition& definition);
  void publish(bool edited);
  void run(Duration duration);

  world::WorldSession world_session{world::World{}};
  snapshot::Presence presence;
  snapshot::Broadcast broadcast;
  snapshot::Published totals;
  double speed = 1;
  Duration write_delay{};
  Time now = Time{} + std::chrono::hours(1);

 private:
  void serve(SimulatedViewer& viewer);
  Time arrival(const ViewerProfile& profile);

  std::list<SimulatedViewer> viewers_;
  Time next_tick_ = now;
  Random random_{1};
};

}  // namespace weft::testing
