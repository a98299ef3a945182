#pragma once

#include <span>

#include "physics/air/air.hpp"
#include "physics/constraints/constraint_solver.hpp"
#include "physics/constraints/grab_solver.hpp"
#include "physics/constraints/link_solver.hpp"
#include "physics/constraints/spring_solver.hpp"
#include "physics/deformable/cloth_solver.hpp"
#include "physics/deformable/soft_body_solver.hpp"
#include "physics/fluid/water_solver.hpp"
#include "physics/state/solver_data.hpp"
#include "physics/step/active_set.hpp"
#include "physics/step/forces.hpp"
#include "physics/survey.hpp"

namespace weft::physics {

// Advances a model by a tick: position-based dynamics (Müller et al. 2007), in many substeps of one iteration
// each by default (Macklin et al. 2019). It keeps its arrays between ticks only to save making them again:
// all that affects a result is in the model.
class Solver {
 public:
  Breakage step(Model& model, double time, std::span<const Acceleration> accelerations, TickMeter& meter,
                Survey* survey);

  std::size_t contact_bytes() const { return contact_bytes_; }
  // Whether its arrays have grown for much more than it now has to solve.
  bool is_oversized(const Model& model) const;

 private:
  void solve(Model& model, std::span<Body* const> bodies, double time,
             std::span<const Acceleration> accelerations, TickMeter& meter, Survey* survey);
  void lay_out(Model& model, std::span<Body* const> bodies);
  void limit_steps();
  void allow_for_size();
  // Follows a pass over all points.
  void pace() const;
  void gather_with_forces(double time, std::span<const Acceleration> accelerations);
  // See step/free_cloth.hpp. False if the tick has to be solved in full.
  bool solve_free_cloth(double time);
  void solve_in_full(double time, std::span<const Acceleration> accelerations, Survey* survey);
  void begin_tick(double time, std::span<const Acceleration> accelerations);
  void substep(int index);
  void accelerate(int index);
  void end_tick();

  ActiveSet active_set_;
  SolverData data_;
  Forces forces_;
  Air air_;
  GrabSolver grabs_;
  SpringSolver springs_;
  ClothSolver cloths_;
  SoftBodySolver soft_bodies_;
  LinkSolver links_;
  ConstraintSolver constraints_;
  WaterSolver water_;
  kernels::StepLimits step_limits_;
  // The substeps that those are for, or 0 after a new layout.
  int limited_substeps_ = 0;
  std::size_t contact_bytes_ = 0;
  // After a try at free cloth has failed, so many ticks go without one.
  int full_ticks_left_ = 0;
  // The most points, links and particles of water that the model had in any tick.
  std::size_t most_elements_ = 0;
};

}  // namespace weft::physics
