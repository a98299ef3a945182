#include "physics/joints.hpp"

#include <utility>

#include "physics/engine.hpp"
#include "physics/state/model.hpp"

namespace weft::physics {

const JointDef* find_joint(const Engine& engine, ObjectId id) {
  const auto found = engine.model().joints.find(id);
  return found == engine.model().joints.end() ? nullptr : &found->second.definition;
}

const ShapeDef* find_shape(const Engine& engine, ObjectId id) {
  const Solids& solids = engine.model().solids;
  return solids.is_shape(id) ? &solids.shape(id) : nullptr;
}

double rest_length(const Engine& engine, ObjectId id) { return engine.model().joints.at(id).length(); }

double beam_radius() { return kBeamRadius; }

void set_motor_max(Engine& engine, ObjectId id, double most) {
  Model& model = engine.model();
  model.layout_stale |= std::exchange(model.joints.at(id).definition.coupling.motor_max, most) != most;
}

void set_gear_origin(Engine& engine, ObjectId id, double origin) {
  Model& model = engine.model();
  model.layout_stale |= std::exchange(model.joints.at(id).definition.coupling.origin, origin) != origin;
}

void wake_joint(Engine& engine, ObjectId id) {
  engine.model().wake_ends(engine.model().joints.at(id).definition);
}

}  // namespace weft::physics
