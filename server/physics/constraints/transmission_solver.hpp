#pragma once

#include <array>
#include <vector>

#include "physics/constraints/slot_quads.hpp"
#include "physics/state/solver_data.hpp"

namespace weft::physics {

// Solves pulleys and gears, in the same sweeps as the other joints. Each is one row, but on up to four slots.
class TransmissionSolver {
 public:
  explicit TransmissionSolver(SlotQuads& quads) : quads_(quads) {}

  void lay_out(const SolverData& data);
  void begin_tick(const SolverData& data);
  bool empty() const { return rows_.empty(); }
  // Adds their impulses to a warm start that has been cleared.
  void add_impulses(const Points& points) const;
  // Finds their rows as they are at the start of this substep.
  void begin_substep(const SolverData& data);
  void sweep(const SolverData& data, QuadArrays slots, bool is_last);
  void end_tick(SolverData& data);

 private:
  // One slot's share of a row.
  struct Term {
    Anchor anchor;
    Offset offset = 0;
    // Of a pulley: where its rope leads, and by how much its length counts.
    Vec2 over;
    double weight = 0;
    // The impulse and the torque on the slot for each unit of the row's impulse.
    Vec2 direction;
    double lever = 0;
  };

  struct Row {
    ObjectId id = 0;
    Joint* joint = nullptr;
    // Where its load is kept.
    float* load = nullptr;
    std::vector<Term> terms;
    // Its position is `base` less the weighted lengths, or plus the weighted turns. A gear keeps that at
    // zero, and a pulley from going below.
    double base = 0;
    double position = 0;
    // What a swing takes off it in this substep, beyond the first order.
    double curvature = 0;
    double inverse_mass = 0;
    Softness softness;
    double impulse = 0;
    // Over the substeps so far: on its first slot, and along the row.
    Vec2 total_force;
    double total = 0;
    bool is_main = true;
    bool broke = false;
  };

  void add_pulley(const SolverData& data, ObjectId id, Joint& joint);
  void add_gear(const SolverData& data, ObjectId id, Joint& joint);
  void add_impulse(const Points& points, const Row& row, double impulse) const;
  static void linearise(Row& row, const Points& points);

  SlotQuads& quads_;
  std::vector<std::pair<ObjectId, Joint*>> joints_;
  std::vector<Row> rows_;
};

}  // namespace weft::physics
