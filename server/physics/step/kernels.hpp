#pragma once

#include <optional>
#include <vector>

#include "physics/state/points.hpp"

// The passes over all slots, which run on vectors and are shared among threads. They use only exactly rounded
// operations, lane by lane, so every Highway target gives the same bits.
namespace weft::physics::kernels {

// In radians a substep. A faster turn could not be followed.
inline constexpr float kMostSpin = 0.7F;

struct StepLimits {
  // The share of its speed that damping leaves a point in a substep.
  float keep = 1;
  float longest_step = 0;
  float most_spin = 0;
};

// Damps each step, adds the forces and caps its length. With `advance`, that is symplectic Euler.
// What nothing can move keeps its step.
void accelerate(Points& points, const StepLimits& limits);
void accelerate(Points& points, SlotRange range, const StepLimits& limits);
void advance(Points& points);
// For slots that do not turn. Gives the longest step along either axis. With `keep` it also does what
// `accelerate` would do next, provided that no step needs capping and that what nothing can move is still.
float advance_and_measure(Points& points, SlotRange range, std::optional<float> keep = {});
// Fits each envelope round where its point is heading in the substeps that are left.
void enclose(Points& points, int substeps_left);
// Does so for those that could leave theirs with a move as long as their step, in any direction, and lists
// them in order.
void enclose_escaped(Points& points, int substeps_left, std::vector<Slot>& escaped);

}  // namespace weft::physics::kernels
