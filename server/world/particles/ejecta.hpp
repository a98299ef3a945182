#pragma once

#include <cstdint>
#include <span>

#include "core/fields.hpp"
#include "core/random.hpp"
#include "core/vec2.hpp"
#include "world/settings.hpp"

// What a volcano throws out, and how each piece moves.
namespace weft::world {

struct Lava {
  static constexpr float kSeconds = 7;
  static constexpr float kGroundCooling = 1.6F;

  // Counts up, through lava and ash alike.
  std::uint32_t serial = 0;
  Vec2f position;
  Vec2f velocity;
  // From 0 at birth to 1, where it goes. It grows by 1 / kSeconds a second, faster once landed.
  float cooled = 0;
  bool landed = false;

  WEFT_FIELDS(serial, position, velocity, cooled, landed)
};

struct Ash {
  static constexpr double kMinSeconds = 5;
  static constexpr double kMaxSeconds = 9;

  std::uint32_t serial = 0;
  Vec2f position;
  Vec2f velocity;
  std::uint32_t age_ticks = 0;
  std::uint32_t lifetime_ticks = 0;

  WEFT_FIELDS(serial, position, velocity, age_ticks, lifetime_ticks)
};

// The world as lava and ash feel it in one tick.
struct Surroundings {
  const Settings& settings;
  double time = 0;
  // The middle of each volcano's base.
  std::span<const Vec2> cones;
};

// `at` is the middle of the volcano's base.
Lava new_lava(std::uint32_t serial, Vec2 at, double power, Random& random);
Ash new_ash(std::uint32_t serial, Vec2 at, Random& random);

// Each moves it on by a tick, and tells whether it is still there.
bool advance(Lava& lava, const Surroundings& surroundings);
bool advance(Ash& ash, const Surroundings& surroundings);
// For each tick that it spends in water.
void quench_drop(Lava& lava);

}  // namespace weft::world
