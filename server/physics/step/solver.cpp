#include "physics/step/solver.hpp"

#include <utility>

#include "core/exact_math.hpp"
#include "core/limits/bodies.hpp"
#include "physics/state/placement.hpp"
#include "physics/step/gather_scatter.hpp"
#include "physics/step/kernels.hpp"
#include "physics/step/layout.hpp"
#include "physics/step/sleep.hpp"

namespace weft::physics {
namespace {

// What a tick may spend on searching for contacts again, in bodies searched. A small world can afford it in
// every substep. In a large one some contact is then missed until the next tick, but no solid ever is.
constexpr int kSearchBudget = 20'000;
// This many edge contacts cost a search as much as a body.
constexpr std::size_t kEdgeContactsPerBody = 4;

}  // namespace

Breakage Solver::step(Model& model, double time, std::span<const Acceleration> accelerations,
                      TickMeter& meter) {
  const std::span<Body* const> bodies = active_set_.choose(model, accelerations, meter);
  if (bodies.empty()) return {};
  data_.meter = &meter;
  model.body_index.clear();
  model.joint_index.clear();
  model.solids.index();
  if (model.layout_stale || !std::ranges::equal(bodies, data_.bodies, {}, {}, &ActiveBody::body))
    lay_out(model, bodies);
  allow_for_size();
  begin_tick(time, accelerations);
  for (int i = 0; i < data_.substeps; ++i) substep(i);
  end_tick();
  return std::exchange(data_.breakage, {});
}

std::size_t Solver::contact_bytes() const {
  return contact_finder_.bytes() + contacts_.bytes() + walls_.bytes();
}

bool Solver::is_oversized(const Model& model) const {
  // Less than these is not worth a new layout.
  constexpr std::size_t kSpareElements = 1000;
  constexpr std::size_t kSpareBytes = 4U << 20U;
  // More than one contact takes in all of the arrays, with their room to grow.
  constexpr std::size_t kMostContactBytes = 1500;
  const std::size_t elements = model.totals.points + model.totals.links;
  return most_elements_ > elements + elements / 4 + kSpareElements ||
         contact_bytes() >
             kSpareBytes + kMostContactBytes * (contacts_.size() + walls_.size() + data_.bodies.size());
}

void Solver::lay_out(Model& model, std::span<Body* const> bodies) {
  most_elements_ = std::max(most_elements_, model.totals.points + model.totals.links);
  model.layout_stale = false;
  lay_out_slots(data_, model, bodies);
  pace();
  cloth_bulk_.lay_out(data_);
  pace();
  cloths_.lay_out(data_);
  pace();
  soft_bodies_.lay_out(data_);
  link_trees_.lay_out(data_);
  contact_finder_.lay_out(data_);
  keep_ = static_cast<float>(exact::pow(model.parameters.damping, 1.0 / data_.substeps));
}

void Solver::allow_for_size() {
  using namespace limits;
  const std::size_t points = data_.slots.size();
  const std::size_t outline = contact_finder_.outline_points();
  const auto passes = static_cast<std::uint64_t>(data_.substeps) * data_.parameters().iterations;
  data_.meter->allow(passes * (kTickWorkPerPoint * points + kTickWorkPerOutlinePoint * outline),
                     kTickBytesPerPoint * points + kTickBytesPerOutlinePoint * outline +
                         kTickBytesPerBody * data_.bodies.size());
}

void Solver::pace() const {
  constexpr std::uint64_t kPointWork = 10;
  data_.meter->pace(kPointWork * (data_.points.count + data_.joints.size()));
}

void Solver::begin_tick(double time, std::span<const Acceleration> accelerations) {
  gather(data_);
  forces_.begin_tick(data_, time, accelerations);
  pace();
  kernels::enclose(data_.points, data_.substeps);
  const auto free_from_solids = [&](const std::vector<Body*>& bodies) {
    if (bodies.empty()) return false;
    for (Body* body : bodies) move_out_of_solids(*data_.model, *body, *data_.meter);
    gather(data_);
    forces_.begin_tick(data_, time, accelerations);
    find_walls(data_.substeps);
    return true;
  };
  free_from_solids(walls_.find_inside_solids(data_));
  find_contacts();
  if (free_from_solids(contacts_.with_corner_inside(data_))) find_contacts();
  if (contacts_.spread(data_)) {
    find_walls(data_.substeps);
    find_contacts();
  }
  searches_left_ = 1 + kSearchBudget / static_cast<int>(data_.bodies.size() +
                                                        contacts_.list().edges.size() / kEdgeContactsPerBody);

  grabs_.begin_tick(data_);
  springs_.begin_tick(data_);
  cloth_bulk_.begin_tick(data_);
  cloths_.begin_tick();
  link_trees_.begin_tick(data_);
}

void Solver::substep(int index) {
  Points& points = data_.points;
  if (contacts_stale_ && searches_left_-- > 0) {
    contacts_.store_results(data_);
    find_contacts();
  }

  // Bounces come first, while the steps are still true velocities.
  walls_.bounce(data_);
  contacts_.select(data_);
  contacts_.bounce(data_);

  forces_.begin_substep(data_, index);
  kernels::accelerate(points, keep_, static_cast<float>(limits::kMaxSpeed * data_.substep_seconds));
  grabs_.apply(data_, index);
  springs_.apply(points);
  cloth_bulk_.begin_substep(data_, index);

  for (int pass = 0; pass < data_.parameters().iterations; ++pass) {
    cloth_bulk_.solve(data_);
    cloths_.solve(data_);
    pace();
    soft_bodies_.solve(points);
    link_trees_.solve(data_);
    // Between its two sweeps a pile is shown the solids, or the balls along them would seem to give way.
    contacts_.sweep(data_);
    if (contacts_.any_point_constraints()) walls_.solve_lone(data_);
    contacts_.sweep(data_);
    contacts_.solve_cores(data_, walls_);
  }

  if (kernels::any_escapes(points)) find_walls(data_.substeps - index);
  walls_.solve(data_);

  contacts_.track_slip(points);
  cloths_.tear(data_, index);
  pace();
  link_trees_.tear(data_);
  kernels::advance(points);
}

void Solver::end_tick() {
  contacts_.store_results(data_);
  springs_.end_tick(data_);
  link_trees_.end_tick(data_);
  interpenetrations_.end_tick(data_);
  std::vector<BodyOutcome> outcomes = finish_islands(data_);
  pace();
  forces_.end_tick(data_, outcomes);
  scatter(data_, outcomes);
  update_sleep(data_, outcomes);
}

void Solver::find_walls(int substeps_left) {
  kernels::enclose(data_.points, substeps_left);
  walls_.find(data_);
  contacts_stale_ = true;
}

void Solver::find_contacts() {
  contact_finder_.find(data_, contacts_.list());
  contacts_.prepare(data_);
  interpenetrations_.limit_contacts(data_, contacts_.list());
  contacts_stale_ = false;
}

}  // namespace weft::physics
