#pragma once

#include <algorithm>

namespace weft::physics {

// Tension straightens a rope like a sideways spring, and turns a body towards it like a torsion spring: its
// geometric stiffness (Tournier et al. 2015). Where that is too stiff for the masses they would zigzag and
// explode, so the excess is solved implicitly. Tells whether there was too little of that.
inline bool update_geometric_stiffness(double& implicit, double straightening, double mass) {
  // Another round is needed once tension outgrows it by the first factor. It is then given the second, so
  // that one round is enough.
  constexpr double kTolerance = 1.5;
  constexpr double kHeadroom = 2;
  const bool unstable = straightening > mass + kTolerance * implicit;
  implicit = std::max(0.0, straightening - mass / 2) * (unstable ? kHeadroom : 1);
  return unstable;
}

}  // namespace weft::physics
