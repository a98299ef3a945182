#pragma once

#include <span>

#include "physics/engine.hpp"
#include "snapshot/codec/snapshot.hpp"

namespace weft::snapshot {

// Reads what links and joints carry. `loads` has their ids, and their levels as they were last read.
class LoadSampler {
 public:
  // Gives each its nearest level.
  void sample(const physics::Engine& engine, std::span<LoadSnapshot> loads);
  // For a world in motion, `ticks` after the last call. The more there are, the less often they are read, and
  // a force that wavers between two levels stays on one.
  void follow(const physics::Engine& engine, Tick ticks, std::span<LoadSnapshot> loads);

 private:
  Tick unread_ticks_ = 0;
};

}  // namespace weft::snapshot
