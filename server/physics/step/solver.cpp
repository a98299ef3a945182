#include "physics/step/solver.hpp"

#include <utility>

#include "core/exact_math.hpp"
#include "core/limits/bodies.hpp"
#include "physics/measuring/ledger.hpp"
#include "physics/state/placement.hpp"
#include "physics/step/effort.hpp"
#include "physics/step/free_cloth.hpp"
#include "physics/step/gather_scatter.hpp"
#include "physics/step/kernels.hpp"
#include "physics/step/layout.hpp"
#include "physics/step/sleep.hpp"
#include "physics/step/slot_ranges.hpp"

namespace weft::physics {
namespace {

std::size_t elements_of(const Model& model) {
  return model.totals.points + model.totals.links + model.water.count;
}

// How many threads are worth waking, by a rough count of the nanoseconds in the passes that they can share.
std::size_t useful_threads(const Model& model, std::span<Body* const> bodies, bool water_moves) {
  constexpr std::size_t kClothPointWork = 4;
  constexpr std::size_t kBodyWork = 700;
  constexpr std::size_t kWaterParticleWork = 450;
  constexpr std::size_t kLeastThreadWork = 400'000;
  const auto passes = static_cast<std::size_t>(model.parameters.substeps) * model.parameters.iterations;
  std::size_t work = water_moves ? kWaterParticleWork * model.water.count : 0;
  const std::size_t enough = kLeastThreadWork * thread_limits().team;
  for (const Body* body : bodies) {
    if (work >= enough) break;
    if (body->points.size() == 1) {
      work += kBodyWork;
    } else if (body->as<ClothDef>() != nullptr) {
      work += kClothPointWork * passes * body->points.size();
    }
  }
  return work / kLeastThreadWork;
}

}  // namespace

Breakage Solver::step(Model& model, double time, std::span<const Acceleration> accelerations,
                      TickMeter& meter, Survey* survey) {
  data_.breakage.taps = water_.prepare(model, accelerations, meter);
  model.solids.begin_tick();
  std::span<Body* const> bodies = active_set_.choose(model, accelerations, meter);
  const ThreadTeam team(useful_threads(model, bodies, !model.water.asleep));
  if (water_.wake(model, bodies, meter)) bodies = active_set_.choose(model, accelerations, meter);
  if (!bodies.empty() || water_.steps() > 0) solve(model, bodies, time, accelerations, meter, survey);
  model.solids.end_tick();
  water_.finish(model, meter);
  return std::exchange(data_.breakage, {});
}

void Solver::solve(Model& model, std::span<Body* const> bodies, double time,
                   std::span<const Acceleration> accelerations, TickMeter& meter, Survey* survey) {
  data_.meter = &meter;
  most_elements_ = std::max(most_elements_, elements_of(model));
  model.body_index.clear();
  model.joint_index.clear();
  const bool has_new_steps = std::exchange(data_.water_steps, water_.steps()) != water_.steps();
  if (model.layout_stale || has_new_steps || model.solids.movers().size() != data_.movers ||
      !std::ranges::equal(bodies, data_.bodies, {}, {}, &ActiveBody::body)) {
    lay_out(model, bodies);
  }
  plan_effort(data_);
  limit_steps();
  allow_for_size();
  if (survey != nullptr || !accelerations.empty() || !solve_free_cloth(time))
    solve_in_full(time, accelerations, survey);
  contact_bytes_ = constraints_.bytes();
}

bool Solver::solve_free_cloth(double time) {
  constexpr int kTicksAfterFailure = 20;
  full_ticks_left_ = std::max(full_ticks_left_ - 1, 0);
  if (full_ticks_left_ > 0 || !is_only_cloth(data_) || !cloth_stays_clear(data_, 0)) return false;
  gather_with_forces(time, {});
  cloths_.begin_tick(data_);
  const std::optional<float> longest_step = cloths_.solve_tick(data_, step_limits_);
  if (!longest_step || !cloth_stays_clear(data_, *longest_step)) {
    full_ticks_left_ = kTicksAfterFailure;
    return false;
  }
  std::fill_n(data_.points.load_overlap.begin(), data_.ground, 0.0F);
  for (ActiveBody& active : data_.bodies) active.contact_loads.clear();
  end_tick();
  return true;
}

void Solver::solve_in_full(double time, std::span<const Acceleration> accelerations, Survey* survey) {
  begin_tick(time, accelerations);
  std::optional<Ledger> ledger;
  if (survey != nullptr) data_.ledger = &ledger.emplace(data_, *survey);
  for (int i = 0; i < data_.substeps; ++i) substep(i);
  constraints_.end_tick(data_);
  springs_.end_tick(data_);
  links_.end_tick(data_);
  end_tick();
  data_.ledger = nullptr;
}

bool Solver::is_oversized(const Model& model) const {
  // Less than these is not worth a new layout.
  constexpr std::size_t kSpareElements = 1000;
  constexpr std::size_t kSpareBytes = 4U << 20U;
  // More than one contact takes in all of the arrays, with their room to grow.
  constexpr std::size_t kMostContactBytes = 1500;
  const std::size_t elements = elements_of(model);
  return most_elements_ > elements + elements / 4 + kSpareElements ||
         contact_bytes() > kSpareBytes + kMostContactBytes * (constraints_.contacts() + data_.bodies.size());
}

void Solver::lay_out(Model& model, std::span<Body* const> bodies) {
  model.layout_stale = false;
  limited_substeps_ = 0;
  lay_out_slots(data_, model, bodies);
  data_.points.ranges = slot_ranges(data_);
  plan_effort(data_);
  pace();
  cloths_.lay_out(data_);
  pace();
  soft_bodies_.lay_out(data_);
  air_.lay_out(data_);
  links_.lay_out(data_);
  constraints_.lay_out(data_);
  water_.lay_out(data_);
}

void Solver::limit_steps() {
  if (std::exchange(limited_substeps_, data_.substeps) == data_.substeps) return;
  step_limits_ = {static_cast<float>(exact::pow(data_.parameters().damping, 1.0 / data_.substeps)),
                  static_cast<float>(limits::kMaxSpeed * data_.substep_seconds),
                  static_cast<float>(limits::kMaxSpin * data_.substep_seconds)};
}

void Solver::allow_for_size() {
  using namespace limits;
  const std::size_t points = data_.slots.size();
  const std::size_t outline = constraints_.outline_points();
  const auto passes = static_cast<std::uint64_t>(data_.substeps) * data_.parameters().iterations;
  data_.meter->allow(passes * (kTickWorkPerPoint * points + kTickWorkPerOutlinePoint * outline),
                     kTickBytesPerPoint * points + kTickBytesPerOutlinePoint * outline +
                         kTickBytesPerBody * data_.bodies.size());
}

void Solver::pace() const {
  constexpr std::uint64_t kPointWork = 10;
  data_.meter->pace(kPointWork * (data_.points.count + data_.joints.size()));
}

void Solver::gather_with_forces(double time, std::span<const Acceleration> accelerations) {
  gather(data_);
  air_.begin_tick(data_, time, step_limits_.keep);
  forces_.begin_tick(data_, time, accelerations, air_.lifts());
  pace();
}

void Solver::begin_tick(double time, std::span<const Acceleration> accelerations) {
  gather_with_forces(time, accelerations);
  const auto free_from_solids = [&](const std::vector<Body*>& bodies) {
    for (Body* body : bodies) move_out_of_solids(*data_.model, *body, *data_.meter);
    if (bodies.empty()) return false;
    gather_with_forces(time, accelerations);
    return true;
  };
  free_from_solids(constraints_.find_solids(data_));
  if (free_from_solids(constraints_.find_contacts(data_))) constraints_.search(data_, data_.substeps);
  constraints_.begin_tick(data_);
  grabs_.begin_tick(data_);
  springs_.begin_tick(data_);
  cloths_.begin_tick(data_);
  soft_bodies_.begin_tick(data_);
  links_.begin_tick(data_, constraints_.contacts_outside_regions());
  water_.begin_tick(data_, time, accelerations);
}

void Solver::accelerate(int index) {
  forces_.begin_substep(data_, index);
  if (data_.ledger != nullptr) data_.ledger->add_steady_forces(step_limits_.keep, air_.lifts());
  air_.begin_substep(data_);
  if (data_.ledger != nullptr) data_.ledger->add_air(air_.areas());
  kernels::accelerate(data_.points, step_limits_);
}

void Solver::substep(int index) {
  Points& points = data_.points;
  // A few balls would spend much of their tick in calls that have nothing to do.
  const bool has_links = data_.has_edges || !data_.joints.empty();
  const bool has_water = data_.water_steps > 0;
  if (data_.ledger != nullptr) data_.ledger->begin_substep(index);
  if (has_water) water_.begin_substep(data_, index);
  constraints_.begin_substep(data_, index);
  accelerate(index);
  if (has_water) water_.push_bodies(points);
  if (!data_.model->grabs.empty()) grabs_.apply(data_, index);
  if (has_links) springs_.apply(data_);

  for (int pass = 0; pass < data_.parameters().iterations; ++pass) {
    pace();
    if (has_links) {
      cloths_.solve(data_, index, pass);
      if (pass == 0) soft_bodies_.solve(points);
      links_.solve(data_);
    }
    constraints_.solve(data_, pass);
  }
  if (has_water) water_.solve(points);
  air_.end_substep(points);
  constraints_.end_substep(data_, index);
  pace();
  if (has_links) {
    cloths_.tear(data_, index);
    links_.end_substep(data_);
  }
  if (has_water) water_.end_substep(data_, index);
  kernels::advance(points);
  for (SolidPiece& mover : data_.model->solids.movers()) {
    mover.centre = points.position(data_.slot(mover));
    mover.axis = wide(points.axis[data_.slot(mover)]);
  }
}

void Solver::end_tick() {
  adapt_effort(data_);
  std::vector<BodyOutcome> outcomes = finish_islands(data_);
  pace();
  forces_.end_tick(data_, outcomes);
  air_.end_tick(data_, outcomes);
  soft_bodies_.end_tick(data_, outcomes);
  if (data_.ledger != nullptr) data_.ledger->finish(outcomes);
  scatter(data_, outcomes);
  grabs_.end_tick(data_);
  water_.end_tick(data_);
  update_sleep(data_, outcomes, water_.wet_owners());
}

}  // namespace weft::physics
