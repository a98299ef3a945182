#include "physics/forces.hpp"

#include "physics/engine.hpp"
#include "physics/state/model.hpp"

namespace weft::physics {

void apply_force(Engine& engine, AppliedForce force) {
  Model& model = engine.model();
  model.wake(model.bodies.at(force.on.id));
  model.forces.push_back(std::move(force));
}

Speeds speeds_after(const Engine& engine, const PointRef& point, Vec2 impulse) {
  const Body& body = engine.model().bodies.at(point.id);
  Speeds speeds{wide(body.points[point.index].velocity), body.spin};
  if (body.material.fixed) return speeds;
  if (!body.points[point.index].fixed()) speeds.velocity += impulse / body.point_mass(point.index);
  if (body.material.inertia > 0) speeds.spin += cross(body.arm(point.offset), impulse) / body.inertia();
  return speeds;
}

void apply_impulse(Engine& engine, const PointRef& point, Vec2 impulse) {
  const Speeds speeds = speeds_after(engine, point, impulse);
  Model& model = engine.model();
  Body& body = model.bodies.at(point.id);
  body.spin = static_cast<float>(speeds.spin);
  body.set_velocity(point.index, narrow(speeds.velocity));
  if (body.shape) body.measure();
  model.wake_around(body);
}

}  // namespace weft::physics
