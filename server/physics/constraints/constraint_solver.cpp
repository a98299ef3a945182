#include "physics/constraints/constraint_solver.hpp"

#include "physics/step/kernels.hpp"

namespace weft::physics {
namespace {

// Balls and rigid bodies come to little harm from an overlap. More than this many are searched at even
// intervals, once more for each so many substeps that their load calls for.
constexpr std::size_t kMostCompact = 1500;
constexpr int kSubstepsPerCrowdSearch = 20;

// How often a tick may search for contacts again. A small world can afford it in every substep. In a large
// one some contact is then missed until the next tick, but no solid ever is.
int affordable_searches(const SolverData& data, const ContactList& list) {
  // In bodies searched, of which this many edge contacts make one.
  constexpr std::size_t kBudget = 20'000;
  constexpr std::size_t kEdgeContactsPerBody = 4;
  if (data.bodies.empty()) return 0;
  if (data.compact_bodies > kMostCompact) return data.substeps / kSubstepsPerCrowdSearch;
  const auto edges = static_cast<std::size_t>(std::ranges::count_if(
      list.others(), [](const Contact& contact) { return contact.is_deformable() && !contact.is_solid(); }));
  const std::size_t compact = std::max<std::size_t>(data.compact_bodies, 1);
  return static_cast<int>(std::min(1 + kBudget / (data.bodies.size() + edges / kEdgeContactsPerBody),
                                   kMostCompact * kMostCompact / (compact * compact)));
}

}  // namespace

std::size_t ConstraintSolver::bytes() const {
  return finder_.bytes() + solids_.bytes() + quads_.bytes() + contacts_.bytes() + depenetration_.bytes();
}

void ConstraintSolver::lay_out(const SolverData& data) {
  narrow_phase_.lay_out(data);
  finder_.lay_out(data);
  quads_.lay_out(data);
  joints_.lay_out(data);
  transmissions_.lay_out(data);
}

std::vector<Body*> ConstraintSolver::find_solids(SolverData& data) {
  kernels::enclose(data.points, data.substeps);
  std::vector<Body*> inside = solids_.find_inside_solids(data, narrow_phase_);
  stale_ = !inside.empty();
  return inside;
}

std::vector<Body*> ConstraintSolver::find_contacts(SolverData& data) {
  constexpr float kDeepMetres = 0.05F;
  if (stale_) {
    search(data, data.substeps);
  } else {
    finder_.find(data, solids_, data.substeps, list_);
  }
  // The free soft bodies that have a solid's corner deep inside them, and not for any load.
  std::vector<Body*> bodies;
  if (data.compact_bodies == data.bodies.size()) return bodies;
  for (const Contact& contact : list_.others()) {
    if (!contact.is_exit || data.owners[contact.a] != SolverData::kNoOwner) continue;
    const ActiveBody& active = data.bodies[data.owners[contact.b]];
    if (contact.edit_overlap < contact.radius_a + contact.radius_b + kDeepMetres || active.has_pins ||
        active.body->asleep)
      continue;
    if (bodies.empty() || bodies.back() != active.body) bodies.push_back(active.body);
  }
  return bodies;
}

void ConstraintSolver::search(SolverData& data, int substeps_left) {
  kernels::enclose(data.points, substeps_left);
  solids_.find(data, narrow_phase_);
  finder_.find(data, solids_, substeps_left, list_);
  stale_ = false;
}

void ConstraintSolver::begin_tick(SolverData& data) {
  quads_.clear(data.points);
  if (list_.regions.size() > 0) quads_.add_compact_bodies();
  joints_.begin_tick(data);
  transmissions_.begin_tick(data);
  searches_left_ = affordable_searches(data, list_);
  search_interval_ =
      data.compact_bodies > kMostCompact ? data.substeps / (searches_left_ + 1) : data.substeps;
  prepare(data, data.substeps);
}

void ConstraintSolver::prepare(SolverData& data, int substeps_left) {
  interpenetrations_.limit_contacts(data, list_);
  if (list_.regions.size() > 0) quads_.add_compact_bodies();
  quads_.forget_impulses();
  joints_.add_impulses(data.points);
  transmissions_.add_impulses(data.points);
  contacts_.prepare(data, substeps_left);
}

void ConstraintSolver::begin_substep(SolverData& data, int substep) {
  if (stale_ && data.substeps - substep <= searches_left_ * search_interval_) {
    --searches_left_;
    contacts_.store_results(data);
    search(data, data.substeps - substep);
    prepare(data, data.substeps - substep);
    if (data.ledger != nullptr) contacts_.choose_reported(data, false);
  }
  if (data.ledger != nullptr && substep == 0) contacts_.choose_reported(data, true);
  if (is_idle()) return;
  contacts_.begin_substep(data, substep);
  transmissions_.begin_substep(data);
}

void ConstraintSolver::sweep(SolverData& data, int pass) {
  // This follows the links, which mend at once all that a contact or a joint has put wrong. If they passed
  // its stored impulse on too, a heavy thing linked to a light one would shake itself apart.
  if (pass == 0) quads_.warm_start(data.points);
  const bool is_last = pass + 1 == data.parameters().iterations;
  const bool any_linked = contacts_.any(true);
  const bool any_stored = contacts_.any(false) || !joints_.empty() || !transmissions_.empty();
  if (!any_linked && !any_stored) return;
  const QuadArrays slots = quads_.copy_in(data.points, !joints_.empty());
  const bool any_applied = pass == 0 && contacts_.prepare_moving(data, slots);
  if (any_linked) {
    if (any_applied) quads_.copy_out(data.points, true);
    // They start from no impulse, so a point between two things needs a second look.
    constexpr int kLinkedSweeps = 2;
    for (int sweep = 0; sweep < kLinkedSweeps; ++sweep) contacts_.sweep(data, slots, true);
    quads_.copy_out(data.points, false);
  }
  if (!any_stored) return;
  for (int left = data.sweeps; left-- > 0;) {
    transmissions_.sweep(data, slots, is_last && left == 0);
    joints_.sweep(data, slots, is_last && left == 0);
    contacts_.sweep(data, slots, false);
  }
  quads_.copy_out(data.points, true);
}

void ConstraintSolver::end_substep(SolverData& data, int substep) {
  if (data.ledger != nullptr) contacts_.report(data);
  if (!joints_.empty()) joints_.break_overloaded(data);
  kernels::enclose_escaped(data.points, data.substeps - substep, escaped_);
  if (!escaped_.empty()) {
    stale_ |= std::ranges::any_of(escaped_, [&](Slot slot) { return data.inner[slot] == 0; });
    const std::size_t known = solids_.meetings().size();
    solids_.find_more(data, narrow_phase_, escaped_);
    finder_.add_solids(data, solids_, known, 1, list_);
    contacts_.take_new(data);
  }
  if (!solids_.meetings().empty()) solids_.sweep(data);
}

void ConstraintSolver::end_tick(SolverData& data) {
  contacts_.store_results(data);
  depenetration_.solve(data, list_, contacts_.lone_overlaps(), narrow_phase_);
  joints_.end_tick(data);
  transmissions_.end_tick(data);
  interpenetrations_.end_tick(data);
}

}  // namespace weft::physics
