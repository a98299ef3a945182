#include "physics/energy.hpp"

#include "physics/engine.hpp"
#include "physics/state/rope_material.hpp"
#include "physics/step/attraction.hpp"
#include "physics/water.hpp"

namespace weft::physics {

namespace {

// A link that bends round a corner is longer than its ends are apart, but its tension tells its stretch.
double strain_energy(const Body& rope) {
  const double rigidity = rigidity_of(rope);
  double sum = 0;
  for (std::uint32_t link = 0; link < rope.intact.size(); ++link) {
    const double rest = rope.form->links[link].rest;
    if (rope.intact[link] == 0 || rest == 0) continue;
    const auto wraps = std::ranges::equal_range(rope.wraps, link, {}, &Wrap::link);
    const double strain =
        wraps.empty() ? std::max(rope.link_length(link) / rest - 1, 0.0) : wraps.front().newtons / rigidity;
    sum += rigidity * rest * strain * strain / 2;
  }
  return sum;
}

void add_energy(const Model& model, const Body& body, Energy& total) {
  if (body.material.fixed) return;
  total.kinetic += body.inertia() * body.spin * body.spin / 2;
  if (body.material.newtons_per_metre) total.potential += strain_energy(body);
  for (std::size_t i = 0; i < body.points.size(); ++i) {
    const Point& point = body.points[i];
    if (point.fixed()) continue;
    const double mass = body.point_mass(i);
    total.kinetic += mass * length_squared(wide(point.velocity)) / 2;
    total.potential += mass * model.parameters.gravity * point.position.y;
  }
}

double spring_energy(const Model& model, const Joint& joint, const std::vector<PointRef>& grabbed) {
  const JointDef& spring = joint.definition;
  if (spring.type != JointType::spring || joint.broken) return 0;
  const double stretch = distance(model.position(spring.a), model.position(spring.b)) - joint.length();
  // A fast spring gives way where the solver cannot hold it, and then holds only what it really pulls with.
  const double newtons = model.is_slow(spring, grabbed) ? spring.newtons_per_metre * stretch : joint.tension;
  return std::abs(newtons * stretch) / 2;
}

void add_momentum(const Body& body, Momentum& total) {
  if (body.material.fixed) return;
  total.angular += body.inertia() * body.spin;
  for (std::size_t i = 0; i < body.points.size(); ++i) {
    const Point& point = body.points[i];
    if (!point.fixed()) total.add(point.position, wide(point.velocity) * body.point_mass(i));
  }
}

void add_water_energy(const Engine& engine, ObjectId id, Energy& total) {
  const double mass = water_of(engine, id).particle_mass();
  const double gravity = engine.model().parameters.gravity;
  for (const WaterParticle& particle : particles_of(engine, id)) {
    total.kinetic += mass * length_squared(wide(particle.velocity)) / 2;
    total.potential += mass * gravity * particle.position.y;
  }
}

void add_water_momentum(const Engine& engine, ObjectId id, Momentum& total) {
  const double mass = water_of(engine, id).particle_mass();
  for (const WaterParticle& particle : particles_of(engine, id))
    total.add(particle.position, wide(particle.velocity) * mass);
}

}  // namespace

Energy energy_of(const Engine& engine) {
  const Model& model = engine.model();
  Energy total;
  for (const auto& [id, body] : model.bodies) add_energy(model, body, total);
  const std::vector<PointRef> grabbed = model.grabbed_points();
  for (const auto& [id, joint] : model.joints) total.potential += spring_energy(model, joint, grabbed);
  total.potential += attraction_energy(model);
  for (const ObjectId id : waters_of(engine)) add_water_energy(engine, id, total);
  return total;
}

Energy energy_of(const Engine& engine, ObjectId id) {
  const Model& model = engine.model();
  Energy own;
  if (engine.has_body(id)) add_energy(model, model.bodies.at(id), own);
  if (has_water(engine, id)) add_water_energy(engine, id, own);
  if (model.joints.contains(id))
    own.potential = spring_energy(model, model.joints.at(id), model.grabbed_points());
  return own;
}

Momentum momentum_of(const Engine& engine) {
  Momentum total;
  for (const auto& [id, body] : engine.model().bodies) add_momentum(body, total);
  for (const ObjectId id : waters_of(engine)) add_water_momentum(engine, id, total);
  return total;
}

Momentum momentum_of(const Engine& engine, ObjectId id) {
  Momentum own;
  if (engine.has_body(id)) add_momentum(engine.model().bodies.at(id), own);
  if (has_water(engine, id)) add_water_momentum(engine, id, own);
  return own;
}

}  // namespace weft::physics
