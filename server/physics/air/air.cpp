#include "physics/air/air.hpp"

#include <utility>

namespace weft::physics {
namespace {

std::uint64_t drag_work(const Body& body) {
  constexpr std::uint64_t kClothPointWork = 2;
  constexpr std::uint64_t kPanelWork = 20;
  if (body.shape) return kPanelWork * body.shape->corners.size();
  return (body.as<ClothDef>() != nullptr ? kClothPointWork : kPanelWork) * body.points.size();
}

}  // namespace

void Air::lay_out(const SolverData& data) {
  *this = {};
  if (data.parameters().air_density == 0) return;
  gains_.of_slot = {FloatArray(data.points.count), FloatArray(data.points.count)};
  areas_.resize(data.bodies.size());
  lifts_.resize(data.bodies.size());
  for (const ActiveBody& active : data.bodies) work_ += drag_work(*active.body);
  compacts_.lay_out(data, areas_);
  soft_bodies_.lay_out(data, areas_);
  ropes_.lay_out(data, areas_);
  cloths_.lay_out(data);
}

void Air::begin_tick(SolverData& data, double time, float keep) {
  if (!is_present()) return;
  const Parameters& parameters = data.parameters();
  const double seconds = data.substep_seconds;
  flow_ = {.half_density = static_cast<float>(parameters.air_density / 2),
           .step = narrow({parameters.air_velocity * seconds, 0}),
           .keep = keep,
           .buoyancy = narrow({0, parameters.air_density * parameters.gravity * seconds * seconds})};
  gains_.added.assign(data.bodies.size(), {});
  data.meter->pace(2 * work_);
  compacts_.begin_tick(data, flow_, lifts_);
  soft_bodies_.begin_tick(data.points, flow_);
  cloths_.begin_tick(data, flow_, time);
}

void Air::begin_substep(SolverData& data) {
  if (!is_present()) return;
  Points& points = data.points;
  data.meter->pace(work_);
  compacts_.apply(points, flow_, gains_);
  soft_bodies_.apply(points, flow_, gains_);
  ropes_.apply(points, flow_, gains_);
  cloths_.apply(points, flow_, gains_);
  // As with gravity, only a rigid body hangs from where it is held.
  for (const Slot slot : data.grabbed_slots) {
    if (points.inverse_inertia[slot] == 0) gains_.of_slot.set(slot, {});
  }
  std::swap(points.external, gains_.of_slot);
}

void Air::end_substep(Points& points) {
  if (is_present()) std::swap(points.external, gains_.of_slot);
}

void Air::end_tick(const SolverData& data, std::span<BodyOutcome> outcomes) const {
  if (!is_present()) return;
  struct Island {
    double mass = 0;
    double area = 0;
    Vec2 impulse;
  };
  std::vector<Island> islands(outcomes.size());
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    const ActiveBody& active = data.bodies[i];
    const auto moves = [&](Slot slot) { return data.points.inverse_mass[slot] > 0; };
    const double point_mass = active.body->point_mass();
    Island& island = islands[outcomes[i].island];
    island.mass += point_mass * static_cast<double>(std::ranges::count_if(data.slots_of(active), moves));
    island.area += areas_[i];
    island.impulse += (gains_.added[i] + wide(lifts_[i]) * static_cast<double>(data.substeps)) * point_mass;
  }
  for (BodyOutcome& outcome : outcomes) {
    const Island& island = islands[outcome.island];
    if (island.mass == 0) continue;
    // Symplectic Euler is past the true path by half of all that its step has gained.
    outcome.overshoot += island.impulse / (2 * island.mass);
    outcome.weight_share = 1 - data.parameters().air_density * island.area / island.mass;
  }
}

}  // namespace weft::physics
