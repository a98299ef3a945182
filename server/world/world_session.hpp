#pragma once

#include <cstdint>
#include <vector>

#include "world/edit.hpp"
#include "world/world.hpp"

namespace weft::world {

// A world with its pause switch and the start that Reset comes back to. It changes only by edits and ticks,
// so a record of those brings it back exactly.
class WorldSession {
 public:
  // Without a start, the world as it is now is the start.
  explicit WorldSession(World world, SharedBytes start = nullptr, bool paused = false);

  // Throws a Refusal, and changes nothing, if the edit does not fit the world.
  void apply(const Edit& edit);
  // One tick, paused or not. A formula event may pause the world session. It throws as World::step does.
  std::vector<Event> step();

  const World& world() const { return world_; }
  const SharedBytes& start() const { return start_; }
  bool paused() const { return paused_; }
  // Rises each time the world is replaced.
  std::uint32_t epoch() const { return epoch_; }

 private:
  void replace(const edit::Replace& replacement);

  World world_;
  SharedBytes start_;
  bool paused_;
  std::uint32_t epoch_ = 1;
};

}  // namespace weft::world
