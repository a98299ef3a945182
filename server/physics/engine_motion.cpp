// Reading and setting the motion of whole bodies.

#include <set>

#include "physics/engine_state.hpp"
#include "physics/placement.hpp"

namespace weft::physics {

std::vector<Vec2> Engine::places(ObjectId id) const { return state_->model.bodies.at(id).places(); }

void Engine::set_motion(ObjectId id, std::span<const Vec2> places, std::span<const Vec2f> velocities) {
  Model& model = state_->model;
  Body& body = model.bodies.at(id);
  std::vector<Vec2> inside(places.size());
  for (std::size_t i = 0; i < places.size(); ++i) {
    inside[i] = model.parameters.bounds.clamp(places[i]);
    body.points[i].velocity = body.points[i].fixed() ? Vec2f{} : velocities[i];
  }
  relocate(model, body, inside);
  body.measure();
  model.disturb(body);
}

std::vector<ObjectId> Engine::linked_bodies(ObjectId id) const {
  const Model& model = state_->model;
  std::set<ObjectId> reached{id};
  std::vector<ObjectId> waiting{id};
  while (!waiting.empty()) {
    const Body& body = model.bodies.at(waiting.back());
    waiting.pop_back();
    for (const ObjectId each : body.joints) {
      const Joint& joint = model.joints.at(each);
      const PointRef far = joint.definition.a.id == body.id ? joint.definition.b : joint.definition.a;
      // No pull passes a pin.
      if (!joint.broken && !model.point(far).pinned && reached.insert(far.id).second)
        waiting.push_back(far.id);
    }
  }
  return {reached.begin(), reached.end()};
}

}  // namespace weft::physics
