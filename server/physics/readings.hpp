#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/ids.hpp"
#include "core/vec2.hpp"

// What the engine reports.
namespace weft::physics {

struct LinkState {
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  float rest = 0;
  bool intact = true;
  // As in CutPlace; 0 unless a blade went through it.
  std::uint8_t cut_along = 0;
};

struct JointState {
  double tension = 0;
  bool broken = false;
  // These are of joints other than links. Radians or metres since it was made, and what it exerted on `a` on
  // average in the last tick.
  double position = 0;
  Vec2 force;
  double torque = 0;
};

// Where the frame of a rigid body, a ball or a shape is.
struct Pose {
  Vec2 origin;
  // In radians, not wrapped. A shape's is what it has turned from its definition.
  double angle = 0;
  // The frame's x axis.
  Vec2 axis{1, 0};
};

struct Totals {
  std::size_t points = 0;
  // Bodies' links and joints that are whole.
  std::size_t intact_links = 0;
  // All of them, since a torn one still has its room in the solver.
  std::size_t links = 0;
};

// A body's centre of mass, and how the body is turned about it.
struct Centre {
  Vec2 at;
  Vec2 velocity;
  // The rotation that best fits the placed shape to the present one, in degrees. It is not wrapped.
  double angle = 0;
  // Angular momentum over moment of inertia, in degrees a second.
  double angular_velocity = 0;
};

// What gave way by itself in one tick.
struct Breakage {
  std::vector<LinkRef> links;
  std::vector<ObjectId> joints;
  // Those that have just stopped at the limit.
  std::vector<ObjectId> taps;
};

}  // namespace weft::physics
