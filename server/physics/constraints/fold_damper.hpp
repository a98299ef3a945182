#pragma once

#include <vector>

#include "physics/state/points.hpp"

namespace weft::physics {

// Makes a slack rope resist a quick change of its curvature, like a thread of honey. A chain that lands
// crumples into a zigzag of single links; with this it buckles in longer waves, and lies down in loops. It
// stores no energy and bears no load at rest.
class FoldDamper {
 public:
  // The points from `first` to `last` are joined in a row. It is implicit, so any viscosity is stable.
  void damp(Points& points, Slot first, Slot last, double point_mass, double seconds);

 private:
  // The angle at one point, and its row of a pentadiagonal system for the moments.
  struct Bend {
    // Of the angle, by the point before and the one after.
    Vec2 before;
    Vec2 after;
    // L D Lᵀ: the inverse of D, and what L has for the last bend and the one before that.
    double inverse = 0;
    double near = 0;
    double far = 0;
    double moment = 0;

    Vec2 own() const { return -before - after; }
  };

  std::vector<Bend> bends_;
};

}  // namespace weft::physics
