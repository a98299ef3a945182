#pragma once

#include <span>
#include <vector>

#include "physics/fluid/wall_solver.hpp"
#include "physics/fluid/water_gather_scatter.hpp"

namespace weft::physics {

// Steps the model's water, in step with its bodies: each of the water's steps spans a whole number of their
// substeps. The calls of a tick come in the order below, and those after `steps` do nothing while that is 0.
class WaterSolver {
 public:
  // Makes room for what edits have put in the water, and runs the taps. Gives those that have stopped.
  std::vector<ObjectId> prepare(Model& model, std::span<const Acceleration> fields, TickMeter& meter);
  // Wakes the water if one of the tick's bodies may reach it, and then the sleepers that it may reach. Tells
  // whether it woke any of those.
  bool wake(Model& model, std::span<Body* const> bodies, TickMeter& meter);
  // Of this tick.
  int steps() const { return steps_; }

  void lay_out(const SolverData& data) { surfaces_.lay_out(data); }
  void begin_tick(SolverData& data, double time, std::span<const Acceleration> fields);
  // Before the forces, before the constraints, after them, and when the points have their last steps.
  void begin_substep(SolverData& data, int index);
  void push_bodies(Points& points) const;
  void solve(Points& points);
  void end_substep(SolverData& data, int index);
  // After the bodies have been scattered.
  void end_tick(SolverData& data);
  // Last, also in a tick in which all sleeps.
  void finish(Model& model, TickMeter& meter);
  // The owners that wake and sleep with the water.
  std::span<const std::uint32_t> wet_owners() const { return wet_owners_; }

 private:
  void index(const WaterState& water);
  bool may_touch(const Model& model, const Body& body, TickMeter& meter) const;
  void choose_material(const SolverData& data);
  void sample_forces(const SolverData& data, double time, std::span<const Acceleration> fields);
  void stir(const SolverData& data, int step);
  void interact(int step);
  std::vector<bool> find_drained(const SolverData& data);

  int steps_ = 0;
  int substeps_per_step_ = 1;
  // The revision of the water that the arrays hold unmoved, if they do.
  std::optional<std::uint64_t> indexed_;
  float coarsest_ = 0;
  bool any_inside_ = false;
  sph::Material material_;
  sph::Motion motion_;
  ParticleArrays particles_;
  ParticleColumns columns_;
  NeighbourLists neighbours_;
  WetSurfaces surfaces_;
  WallFinder finder_;
  Seepage seepage_;
  WallSolver walls_;
  std::vector<std::uint32_t> wet_owners_;
};

}  // namespace weft::physics
