#include "physics/energy.hpp"

#include "physics/engine.hpp"
#include "physics/state/model.hpp"
#include "physics/step/attraction.hpp"

namespace weft::physics {

Energy energy_of(const Engine& engine) {
  const Model& model = engine.model();
  Energy total;
  for (const auto& [id, body] : model.bodies) {
    if (body.material.fixed) continue;
    total.kinetic += body.inertia() * body.spin * body.spin / 2;
    const double mass = body.point_mass();
    for (const Point& point : body.points) {
      if (point.fixed()) continue;
      total.kinetic += mass * length_squared(wide(point.velocity)) / 2;
      total.potential += mass * model.parameters.gravity * point.position.y;
    }
  }
  const std::vector<PointRef> grabbed = model.grabbed_points();
  for (const auto& [id, joint] : model.joints) {
    const JointDef& spring = joint.definition;
    if (spring.type != JointType::spring || joint.broken) continue;
    const double stretch = distance(engine.position(spring.a), engine.position(spring.b)) - joint.length();
    // A fast spring gives way where the solver cannot hold it, and then holds only what it really pulls with.
    const double newtons =
        model.is_slow(spring, grabbed) ? spring.newtons_per_metre * stretch : joint.tension;
    total.potential += std::abs(newtons * stretch) / 2;
  }
  total.potential += attraction_energy(model);
  return total;
}

}  // namespace weft::physics
