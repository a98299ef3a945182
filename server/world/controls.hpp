#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/ids.hpp"
#include "physics/engine.hpp"

namespace weft::world {

// A steady force on a point, for some ticks more.
struct Push {
  PointRef point;
  Vec2 force;
  std::uint32_t ticks = 0;

  WEFT_FIELDS(point, force, ticks)
};

// What people are doing to a world besides grabbing it: the keys that they hold, and their pushes.
class Controls {
 public:
  // Each refuses what is past a limit.
  void set_keys(const std::vector<std::string>& keys);
  void add(const Push& push);

  // Gives the pushes to the engine for one tick.
  void before_tick(physics::Engine& engine);
  void forget(ObjectId id);

  // Sorted, and as `key_name` spells them.
  const std::vector<std::string>& keys() const { return keys_; }
  const std::vector<Push>& pushes() const { return pushes_; }

 private:
  std::vector<std::string> keys_;
  std::vector<Push> pushes_;
};

}  // namespace weft::world
