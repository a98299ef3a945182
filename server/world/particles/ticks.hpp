#pragma once

#include <cmath>
#include <cstdint>

#include "core/ids.hpp"
#include "core/random.hpp"

namespace weft::world {

// Rounded up, but not for the last bit of a decimal: 3.2 s are 192 ticks.
inline Tick ticks_lasting(double seconds) {
  return static_cast<Tick>(std::ceil(seconds * kTicksPerSecond - 1e-6));
}

// The random numbers of one object in one of its ticks. They follow from these three alone, so a new seed is
// felt at once, no object's draws disturb another's, and there is no generator to save.
inline Random chance(std::uint64_t seed, ObjectId id, std::uint64_t tick) {
  return Random(Random(seed, id).next(), tick);
}

}  // namespace weft::world
