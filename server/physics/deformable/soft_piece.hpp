#pragma once

#include <array>
#include <vector>

#include "physics/state/lanes.hpp"
#include "physics/state/solver_data.hpp"

namespace weft::physics {

using CellFloats = Lanes<float, kBlock>;
using CellVectors = Vector2<CellFloats>;

// One piece of a soft body, laid out for the solver. Stiffness is in kg m² for each squared substep, and
// viscosity for each substep.
struct SoftPiece {
  struct Node {
    Slot slot = 0;
    // Its public index.
    std::uint32_t point = 0;
    // A pin is very heavy, and has no inverse mass.
    float mass = 0;
    float inverse_mass = 0;
    // From the centre of mass.
    Vec2f rest;
  };
  // Lanes that are left over have no stiffness.
  struct Cells {
    // Of the edges from the first corner to the second and to the third, as complex numbers; see
    // soft_body_kernels.cpp.
    std::array<CellVectors, 2> gradients{};
    CellFloats stiffness{};
    CellFloats viscosity{};
    // Of the nodes' quads.
    std::array<Lanes<Offset, kBlock>, 3> corners{};
  };
  // An intact link to a point that no cell has. Only what torn links have parted has any.
  struct Strut {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    float rest = 0;
  };

  // `points` are in order.
  SoftPiece(const SolverData& data, std::uint32_t body_index, const std::vector<std::uint32_t>& points);

  std::uint32_t owner = 0;
  std::vector<Node> nodes;
  std::vector<Cells> cells;
  std::size_t cell_count = 0;
  std::vector<Strut> struts;
  // These index `nodes`, counter-clockwise.
  std::vector<std::uint16_t> outline;

  // The sums over its cells.
  float stiffness = 0;
  float viscosity = 0;
  // Against the shear that all cells have in common, as shares of those two.
  float shear_stiffness = 0;
  float shear_viscosity = 0;
  // What the viscosity gains with the square of that shear.
  float deep_viscosity = 0;
  // Dry friction against that shear, as a share of the viscosity: its most, and its most for each unit of
  // rate.
  float friction = 0;
  float friction_viscosity = 0;
  // What its cells lack of their stiffness at long substeps is made up by a pull towards its shape, which
  // corrects this share of an error in a substep.
  float matching = 0;
  // At rest, and the stiffness against a change of it, in kg/m² for each squared substep.
  float area = 0;
  float area_stiffness = 0;
  // Of its slowest wobble.
  float period_seconds = 0;

  // In this tick: its outline has a loop. And its strain energy in the last substep, in kg m² for each
  // squared substep.
  bool is_tangled = false;
  float strain_energy = 0;
};

// The part of a piece's motion that a rigid body could have, in metres and radians a substep.
struct RigidMotion {
  RigidMotion(const SoftPiece& piece, const Points& points);

  // Takes this share of the rest of its motion from a piece, which leaves both of its momenta as they are.
  void calm(const SoftPiece& piece, Points& points, float share) const;

  float mass = 0;
  // From its first node.
  Vec2f centre;
  Vec2f step;
  float spin = 0;
  // The kinetic energy of the rest.
  float wobble_energy = 0;
};

}  // namespace weft::physics
