#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "core/bytes.hpp"
#include "snapshot/flow/time.hpp"
#include "snapshot/presence.hpp"

namespace weft::world {
class WorldSession;
}

namespace weft::snapshot {

using ViewerId = std::uint64_t;
// Queues one binary message on a socket. It must not drop it, nor call back into the broadcast.
using Send = std::function<void(const SharedBytes&)>;

// A room as it stands.
struct Moment {
  const world::WorldSession& world_session;
  const Presence& presence;
  // When this tick was due. Pages pace their playback by it, so it is free of the scheduler's jitter.
  Time due;
  double step_ms = 0;
  // Below 1 in slow motion.
  double speed = 1;
  // An edit was applied, or a `world.step` ended, since the last call.
  bool edited = false;
  // How long frames have been waiting for the server to write them.
  Duration write_delay{};
};

// What one call of `publish` did, for the metrics.
struct Published {
  std::size_t frames = 0;
  std::size_t bytes = 0;
  std::size_t keyframes = 0;
  // Frames withheld from viewers that were behind.
  std::size_t skipped = 0;
};

// One room's stream: it encodes once for each rate in use, and keeps every viewer current. It reads no clock
// and takes no lock, and costs nothing while nobody watches.
class Broadcast {
 public:
  Broadcast();
  ~Broadcast();

  // The next `publish` sends a keyframe, also if the viewer had started before. Refuses a rate that is not
  // one of `limits::kStreamRates`.
  void start(ViewerId viewer, int rate, Send send);
  // Keeps the count of messages, which runs for as long as the socket does.
  void stop(ViewerId viewer);
  // The socket has closed.
  void forget(ViewerId viewer);
  // `arrived` is when the network delivered it. A stale count is ignored, and one past what was sent counts
  // as all of it.
  void acknowledge(ViewerId viewer, std::uint64_t received, Time arrived);

  // Call after every tick and every run of commands. It decides who gets a frame, if anybody does.
  Published publish(const Moment& moment, Time now);
  // When to call `publish` although nothing has happened: a frame is held back, or a viewer waits for its
  // keyframe. The time may have passed. Ask again after every other call.
  std::optional<Time> wake_time() const;

  // The rate that the viewer gets now; 0 if it is not streaming.
  int rate(ViewerId viewer) const;
  // The rates that were watched at the last `publish`. Each has an encoder with its own copy of the
  // positions.
  const std::vector<int>& rates_in_use() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace weft::snapshot
