#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "physics/state/points.hpp"

// The passes over a cloth, on vectors. Each takes some of its lanes, in whole blocks: a lane is a place in
// a subgrid of the ClothLayout.
namespace weft::physics::kernels {

struct LaneRange {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
};

// Links from slots `a + lane` to slots `b + lane`. No slot comes twice, so all can be solved at once.
struct LinkRun {
  Slot a = 0;
  Slot b = 0;
  const float* rest_squared = nullptr;
  // In order, the first lane of each block with a link whose ends differ in mass.
  std::span<const std::uint32_t> uneven;
  // A link is overstretched beyond this many times its squared rest length.
  float tear_squared = 0;
  // If not null, gathers the impulse of each link in those blocks.
  float* impulse = nullptr;
};

// Projects the distance constraints of the links that are too long (Jakobsen 2001). Tells whether it met one
// that was overstretched.
bool relax(Points& points, const LinkRun& run, LaneRange lanes, float stiffness);
bool any_overstretched(const Points& points, const LinkRun& run, LaneRange lanes);

// Cells whose corners, counter-clockwise at rest, start at these four slots. No slot comes twice.
struct CellRun {
  std::array<Slot, 4> corners{};
  // 1 where there is a whole cell, and else 0.
  const float* whole = nullptr;
};

struct AreaLimit {
  float least = 0;
  // A cell smaller than this has friction, and may soon reach the limit.
  float bunched = 0;
  // The furthest that one pass moves a crushed cell's sides apart, in metres.
  float recovery = 0;
  // How far friction moves its corners in one pass under no pressure, in metres.
  float cohesion = 0;
};

// Keeps cells from being crushed. Tells whether it met one that is bunched.
bool keep_areas(Points& points, const CellRun& run, LaneRange lanes, const AreaLimit& limit);

// The area that the centres of points keep to, and the friction of its sides.
struct Walls {
  Rect area;
  float friction = 0;
  float static_friction = 0;
};

// Stops the points at the walls, with Coulomb friction: those from slot `first` on whose entry in `chosen`
// is 1. Tells whether any touched.
bool keep_within(Points& points, Slot first, std::span<const float> chosen, const Walls& walls);

}  // namespace weft::physics::kernels
