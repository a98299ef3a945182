#pragma once

#include <cstdint>

#include "physics/solver/points.hpp"

// The passes that run on vectors. They use only exactly rounded operations, lane by lane, so every
// Highway target gives the same bits.
namespace weft::physics::kernels {

// Damps each step, adds the forces and caps its length.
void accelerate(Points& points, float keep, float longest_step);
void advance(Points& points);
// Fits each envelope round where its point is heading in the substeps that are left.
void enclose(Points& points, int substeps_left);
// Whether any point could leave its envelope with a move as long as its step, in any direction.
bool any_escapes(const Points& points);

// Links from slots `a...` to slots `b...`. No slot comes twice, so all can be solved at once.
struct Run {
  Slot a = 0;
  Slot b = 0;
  std::uint32_t count = 0;
  const float* rest = nullptr;
  // If not null, gathers each link's impulse.
  float* pull = nullptr;
};

// A link is overstretched beyond `ratio * rest + allowance`.
struct TearLimit {
  float ratio = 0;
  float allowance = 0;
};

// Shortens the links that are too long. Tells whether it met one that was overstretched.
bool relax(Points& points, const Run& run, float stiffness, TearLimit limit);
bool any_overstretched(const Points& points, const Run& run, TearLimit limit);

}  // namespace weft::physics::kernels
