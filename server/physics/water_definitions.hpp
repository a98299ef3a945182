#pragma once

#include <cstdint>

#include "physics/definitions.hpp"

namespace weft::physics {

struct WaterDef {
  // A particle stands for the square of this.
  double spacing = 0;
  double density = 0;
  // From 0 to 1.
  double viscosity = 0;
  Layers layers = 1;

  double particle_mass() const { return density * spacing * spacing; }
  friend bool operator==(const WaterDef&, const WaterDef&) = default;
};

struct WaterParticle {
  Vec2 position;
  Vec2f velocity;
  // The share by which it has been compressed of late.
  float strain = 0;

  WEFT_FIELDS(position, velocity, strain)
  friend bool operator==(const WaterParticle&, const WaterParticle&) = default;
};

struct TapDef {
  Vec2 at;
  Vec2 velocity;
  // In m²/s.
  double rate = 0;
  // The water that it adds to. If there is none of that id it is the one with the lowest, and with no water
  // at all it pours nothing.
  ObjectId water = 0;
};

enum class TapState : std::uint8_t {
  running,
  // Its mouth is inside something, or under more pressure than it has.
  blocked,
  // See `set_water_capacity`.
  at_limit
};

// It takes each particle that comes within its radius.
struct DrainDef {
  Vec2 at;
  double radius = 0;
};

}  // namespace weft::physics
