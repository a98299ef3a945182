#pragma once

#include <utility>
#include <vector>

#include "physics/air/flow.hpp"

namespace weft::physics {

// The outline of something that moves as a whole, as the air meets it. Its drag is summed over panels, each
// at its own velocity (blade element theory), so it also turns the body and brakes its spin. Drag is
// against a panel's velocity and lift is across it, so still air only takes energy.
class Profile {
 public:
  // An edge, from the centre of mass, with a rounding of this radius.
  struct Panel {
    Vec2f middle;
    Vec2f span;
    float radius = 0;
    // The width that the rounding adds to this panel.
    float girth = 0;
  };

  struct Drag {
    Vec2f force;
    // A further force, of this much times the step's perpendicular.
    float circulation = 0;
    float torque = 0;
    // Bounds on the force's derivative by the step, and on the torque's by the spin.
    float braking = 0;
    float spin_braking = 0;
  };

  // Follows a change of the panels, and comes once a tick. The body moves this way through the air.
  void face(Vec2f step);
  Drag drag(float half_density, Vec2f step, float spin) const;
  // More than its width from any side.
  float breadth() const { return breadth_; }

  std::vector<Panel> panels;

 private:
  float silhouette(Vec2f direction);

  float breadth_ = 0;
  // From 0 for a disc or a square, which only have drag, to 1 for a plate, which glides and tumbles.
  float slenderness_ = 0;
  // Its width over the sum of its panels', of which some may lie behind others.
  float exposure_ = 1;
  std::vector<std::pair<float, float>> shadows_;
};

// The torque of skin friction on a disc, over its spin. A rounded outline has no edge for the air to push on.
float skin_braking(float half_density, float radius, float spin);

}  // namespace weft::physics
