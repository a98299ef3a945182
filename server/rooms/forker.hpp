#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "rooms/room.hpp"
#include "rooms/schedule/background_queue.hpp"
#include "rooms/timeline/moment.hpp"

namespace weft::rooms {

// What a forked room starts with, besides its moment.
struct Fork {
  std::string to;
  SharedBytes start;
  AccessMode access = AccessMode::open;
  std::optional<Keys> keys;
  bool by_admin = false;
};

// It blocks, since a moment of the past takes a replay. Refuses a room that is somebody's.
ChangeOutcome make_fork(const Services& services, const Fork& fork, const Moment& moment);

// Does one room's work on its forks and copies, one job at a time and off its thread.
class Forker {
 public:
  // Gives the text of a result, or throws.
  using Job = std::function<std::string()>;

  explicit Forker(const Services& services);

  // The charge for one more fork of this world. Refuses if too many wait.
  MemoryCharge reserve(const world::World& world) const;
  // `done` is called on any thread.
  void add(Job job, MemoryCharge memory, std::function<void(Outcome)> done);

 private:
  const Services& services_;
  std::shared_ptr<BackgroundQueue> queue_;
};

}  // namespace weft::rooms
