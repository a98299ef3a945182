#pragma once

#include <cstdint>
#include <vector>

#include "physics/engine.hpp"

namespace weft::physics {

// What a picture needs of a body in every tick. Each is as Engine gives it.
struct BodyReading {
  ObjectId id = 0;
  Pose pose;
  std::uint32_t topology_revision = 0;
  bool asleep = false;
  bool has_rigid_pins = false;
};

// All bodies in id order. Among thousands, that takes a fraction of the time of looking each up.
void read_bodies(const Engine& engine, std::vector<BodyReading>& out);

}  // namespace weft::physics
