#pragma once

#include <span>

#include "physics/air/profile.hpp"

namespace weft::physics {

// The air's forces on soft bodies. Each piece meets it as a rigid body of its present outline would, and the
// force and the torque are shared among all its points. So a light one is not dented by its own drag.
class SoftBodyDrag {
 public:
  // Comes once. Puts the area that each displaces in `areas`, by owner.
  void lay_out(const SolverData& data, std::span<double> areas);
  void begin_tick(const Points& points, const Flow& flow);
  void apply(const Points& points, const Flow& flow, AirGains& gains);

 private:
  struct Node {
    Slot slot = 0;
    // The part of the piece's area whose buoyancy acts on it.
    float area = 0;
    // From the centre of mass.
    Vec2f arm;
  };
  struct Piece {
    std::uint32_t owner = 0;
    float point_mass = 0;
    std::vector<Node> nodes;
    // The two nodes of each of the profile's panels.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
    Profile profile;
  };
  // The rigid motion that fits a piece best.
  struct Motion {
    Vec2f step;
    float spin = 0;
    float inertia = 0;
  };

  static void add_contour(Piece& piece, const std::vector<std::uint32_t>& nodes, bool closed, float radius);
  // Brings the arms and the panels up to date.
  static Motion follow(Piece& piece, const Points& points, const Flow& flow);

  std::vector<Piece> pieces_;
};

}  // namespace weft::physics
