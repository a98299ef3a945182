#pragma once

#include "physics/collision/contact_finder.hpp"
#include "physics/collision/interpenetration.hpp"
#include "physics/collision/solid_sweep.hpp"
#include "physics/constraints/contact_solver.hpp"
#include "physics/constraints/depenetration.hpp"
#include "physics/constraints/joint_solver.hpp"
#include "physics/constraints/transmission_solver.hpp"

namespace weft::physics {

// Finds the contacts of a tick, and solves them together with its joints. Every kind of thing meets every
// other here.
class ConstraintSolver {
 public:
  ConstraintSolver() = default;
  ConstraintSolver(const ConstraintSolver&) = delete;
  ConstraintSolver& operator=(const ConstraintSolver&) = delete;

  void lay_out(const SolverData& data);

  // The first search of a tick, in two parts. Each gives the bodies that must be moved out of solids first;
  // if there are any, the caller does that and calls `search`.
  std::vector<Body*> find_solids(SolverData& data);
  std::vector<Body*> find_contacts(SolverData& data);
  void search(SolverData& data, int substeps_left);
  void begin_tick(SolverData& data);

  // The passes of a substep, in order. The first needs the steps to be true velocities.
  void begin_substep(SolverData& data, int substep);
  void solve(SolverData& data, int pass) {
    if (!is_idle()) sweep(data, pass);
  }
  void end_substep(SolverData& data, int substep);

  void end_tick(SolverData& data);

  // The corners of all that collides.
  std::size_t outline_points() const { return finder_.outline_points(); }
  // They include all on which links act.
  std::span<const Contact> contacts_outside_regions() const { return list_.others(); }
  std::size_t contacts() const { return list_.contacts.size() + list_.crossings.size(); }
  std::size_t bytes() const;

 private:
  bool is_idle() const { return list_.contacts.empty() && joints_.empty() && transmissions_.empty(); }
  void prepare(SolverData& data, int substeps_left);
  void sweep(SolverData& data, int pass);

  ContactList list_;
  NarrowPhase narrow_phase_;
  SolidSweep solids_;
  ContactFinder finder_{narrow_phase_};
  InterpenetrationSolver interpenetrations_;
  SlotQuads quads_;
  ContactSolver contacts_{list_, narrow_phase_, quads_};
  JointSolver joints_{quads_};
  TransmissionSolver transmissions_{quads_};
  Depenetration depenetration_;
  std::vector<Slot> escaped_;
  // Something that meets more than solids has left its envelope since the last search.
  bool stale_ = false;
  int searches_left_ = 0;
  // Each of those waits until no more than so many substeps are left for it.
  int search_interval_ = 0;
};

}  // namespace weft::physics
