#include "world/kinds/particle.hpp"

#include "physics/geometry.hpp"
#include "world/particles/force_law.hpp"
#include "world/particles/systems.hpp"

namespace weft::world {
namespace {

// Its lists are held twice: by the object and by its system.
std::size_t particle_bytes(const Particle& particle) {
  constexpr std::size_t kAllocationBytes = 32;
  const auto formula_bytes = formula::Formula::most_bytes;
  std::size_t bytes = 2 * sizeof(FormulaParticle) + sizeof(Particle) + limits::kTrailPoints * sizeof(Vec3) +
                      formula_bytes(particle.fx) + formula_bytes(particle.fy) + formula_bytes(particle.fz);
  for (const ParticleForce& force : particle.forces) {
    bytes += 2 * (sizeof force + force.id.size() + kAllocationBytes);
    for (const std::string& text : force.vec) bytes += formula_bytes(text);
  }
  for (const Trigger& event : particle.events) {
    bytes += 2 * (sizeof event + event.id.size() + event.name.size() + 4 * kAllocationBytes +
                  event.conditions.size() * sizeof(Condition) +
                  event.actions.size() * (sizeof(Action) + limits::kMaxColorBytes));
  }
  return bytes;
}

}  // namespace

Particle::State::State(const LiveObject& live) {
  const FormulaParticle& system = live.systems.particles().at(live.id);
  for (std::size_t i = 0; i < system.definition().events.size(); ++i)
    triggered.push_back(system.triggered(i));
  position = system.position();
  velocity = system.velocity();
  time = system.time();
  on_ground = system.on_ground(live.settings);
  if (!system.failure().empty()) error = system.failure();
  for (std::size_t i = 0; i < system.trail().size(); ++i) trail.push_back(system.trail()[i]);
}

void Particle::complete(const physics::Engine& /*engine*/) const {
  if (!massless || mass != 0) kMass.check("mass", mass);
  for (std::size_t event = 0; event < events.size(); ++event) {
    const std::vector<Action>& actions = events[event].actions;
    for (std::size_t i = 0; i < actions.size(); ++i) {
      if (actions[i].type != Action::Type::change_color || !actions[i].payload.empty()) continue;
      refuse(ErrorCode::invalid_params,
             "events[{}].actions[{}].payload is missing; changeColor needs a CSS colour", event, i);
    }
  }
}

std::uint64_t Particle::step_work(const ForceLaw& law) const {
  constexpr std::uint64_t kStepWork = 150;
  // The integrator may change later, so a particle pays for the dearer one.
  constexpr std::uint64_t kRk4Stages = 4;
  // A velocity formula is evaluated once more, at the step's end.
  const std::uint64_t evaluations = kRk4Stages + (is_driven() ? 1 : 0);
  return kStepWork + evaluations * law.cost();
}

Cost Particle::cost() const {
  std::size_t characters = fx.size() + fy.size() + fz.size();
  for (const ParticleForce& force : forces) {
    for (const std::string& text : force.vec) characters += text.size();
  }
  return {.particles = 1,
          .work = step_work(ForceLaw(*this)),
          .bytes = particle_bytes(*this),
          .formula_characters = characters};
}

bool Particle::overlaps(const LiveObject& live, const Rect& area) {
  const Vec3& at = live.systems.particles().at(live.id).position();
  return physics::grown(area, kHairlineMetres).contains({at[0], at[up_index(live.settings)]});
}

void Particle::describe(Packer& out, const Appearance& appearance) {
  for (const double coordinate : appearance.grid.origin) out.f64(coordinate);
  out.f64(appearance.grid.step);
}

}  // namespace weft::world
