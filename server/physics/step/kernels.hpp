#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "physics/state/points.hpp"

// The passes that run on vectors. They use only exactly rounded operations, lane by lane, so every
// Highway target gives the same bits.
namespace weft::physics::kernels {

// In radians a substep. A faster turn could not be followed.
inline constexpr float kMostSpin = 0.7F;

// Damps each step, adds the forces and caps its length. With `advance`, that is symplectic Euler.
// What nothing can move keeps its step.
void accelerate(Points& points, float keep, float longest_step, float most_spin);
void advance(Points& points);
// Fits each envelope round where its point is heading in the substeps that are left.
void enclose(Points& points, int substeps_left);
// Does so for those that could leave theirs with a move as long as their step, in any direction, and lists
// them.
void enclose_escaped(Points& points, int substeps_left, std::vector<Slot>& escaped);

// Links from slots `a...` to slots `b...`. No slot comes twice, so all can be solved at once.
struct Run {
  Slot a = 0;
  Slot b = 0;
  std::uint32_t count = 0;
  const float* rest = nullptr;
  // If not null, gathers each link's impulse.
  float* impulse = nullptr;
};

// A link is overstretched beyond `ratio * rest + allowance`.
struct TearLimit {
  float ratio = 0;
  float allowance = 0;
};

// Projects the distance constraints of the links that are too long (Jakobsen 2001). Tells whether it met one
// that was overstretched.
bool relax(Points& points, const Run& run, float stiffness, TearLimit limit);
bool any_overstretched(const Points& points, const Run& run, TearLimit limit);

// Cells whose corners, counter-clockwise at rest, start at these four slots. No slot comes twice.
struct CellRun {
  std::array<Slot, 4> corners{};
  std::uint32_t count = 0;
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
bool keep_areas(Points& points, const CellRun& run, AreaLimit limit);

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
