#include "physics/step/free_cloth.hpp"

#include "core/limits/bodies.hpp"

namespace weft::physics {

bool is_only_cloth(const SolverData& data) {
  // Each is tested against all others.
  constexpr std::size_t kMostCloths = 16;
  const Model& model = *data.model;
  const auto is_plain_cloth = [](const ActiveBody& active) {
    const Body& body = *active.body;
    return body.as<ClothDef>() != nullptr && !active.grabbed && !active.material.fixed &&
           body.rest_offsets.empty() && body.interpenetrations.empty() && body.pending_bulk == 0;
  };
  return data.compact_bodies == 0 && data.bodies.size() <= kMostCloths && data.water_steps == 0 &&
         data.movers == 0 && data.joints.empty() && data.couplings.empty() && model.forces.empty() &&
         model.parameters.air_density == 0 && model.parameters.attraction == 0 &&
         std::ranges::all_of(data.bodies, is_plain_cloth);
}

bool cloth_stays_clear(const SolverData& data, double longest_step) {
  // An envelope reaches up to 1.1 times a point's path, and a step is up to the root of 2 times its longer
  // side.
  constexpr double kReachPerPath = 1.6;
  const Parameters& parameters = data.parameters();
  const double acceleration = length(uniform_acceleration(parameters)) + std::abs(parameters.gust);
  if (kReachPerPath * longest_step / data.substep_seconds + acceleration * data.substep_seconds >
      limits::kMaxSpeed)
    return false;
  const auto reach_of = [&](const ActiveBody& active) {
    const Body& body = *active.body;
    const double step = std::max(longest_step, body.top_speed * data.substep_seconds);
    return grown(body.box, kReachPerPath * step * (data.substeps + 1) +
                               acceleration * kTickSeconds * kTickSeconds + body.traits().envelope_margin +
                               data.contact_skin());
  };
  const Solids& solids = data.model->solids;
  for (auto each = data.bodies.begin(); each != data.bodies.end(); ++each) {
    const Rect reach = reach_of(*each);
    bool meets = solids.terrain_near(reach);
    solids.near_while(reach, [&](const SolidPiece& /*solid*/) {
      meets = true;
      return false;
    });
    const auto is_near = [&](const ActiveBody& other) { return overlap(reach, reach_of(other)); };
    if (meets || std::any_of(data.bodies.begin(), each, is_near)) return false;
  }
  return true;
}

}  // namespace weft::physics
