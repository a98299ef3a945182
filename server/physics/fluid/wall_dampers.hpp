#pragma once

#include <array>
#include <vector>

#include "physics/fluid/wall_finder.hpp"

namespace weft::physics {

class Ledger;

// Dampers between particles and the slots that their walls move with. All those of one slot are solved
// together, by backward Euler. One after another, a light body would follow the last few and shake the water
// apart.
class WallDampers {
 public:
  void clear(const Points& points);
  // Adds one along the wall's normal and one along its tangent. Against a fixed wall, they would take these
  // `shares` of the particle's speed in a substep.
  void add(const ParticleArrays& particles, const Wall& wall, Slot slot, Vec2f shares);
  void factor(const Points& points);
  void solve(Points& points, ParticleArrays& particles, float substeps, Ledger* ledger);

 private:
  using Triple = std::array<double, 3>;
  using Matrix = std::array<Triple, 3>;

  // Of the pairs, x is along the normal and y along the tangent.
  struct Damper {
    std::uint32_t particle = 0;
    std::uint32_t node = 0;
    Vec2f normal;
    Vec2f levers;
    // Over the particle's mass, which is in kg.
    Vec2f shares;
    float mass = 0;
    Vec2f parting;

    // How far a move and a turn of the slot move the wall.
    Vec2f along(Vec2f move, float turn) const {
      return Vec2f{dot(normal, move), cross(normal, move)} + levers * turn;
    }
    // Of the particle's speeds against the wall.
    Vec2f taken(Vec2f speeds) const { return {shares.x * speeds.x, shares.y * speeds.y}; }
  };
  // A slot's x, y and turn.
  struct Node {
    Slot slot = 0;
    // The sum of its dampers, and once factored what turns their impulses into a change of its step.
    Matrix matrix{};
    std::array<float, 3> values{};
  };

  std::vector<Damper> dampers_;
  std::vector<Node> nodes_;
  // By slot, one more than its node.
  std::vector<std::uint32_t> node_numbers_;
};

}  // namespace weft::physics
