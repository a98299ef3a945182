#include "world/particles/systems.hpp"

#include <array>

#include "core/archive.hpp"
#include "core/limits/particles.hpp"
#include "physics/water.hpp"

namespace weft::world {

void Systems::with_system(auto& self, ObjectId id, auto visit) {
  const auto look_in = [&](auto& each) {
    if (auto* system = each.find(id)) visit(*system);
  };
  std::apply([&](auto&... lists) { (look_in(lists), ...); }, self.lists_);
}

void Systems::remove(ObjectId id) {
  std::apply([id](auto&... lists) { (lists.erase(id), ...); }, lists_);
}

const std::string* Systems::event_color(ObjectId id) const {
  const FormulaParticle* particle = particles().find(id);
  return particle != nullptr && !particle->event_color().empty() ? &particle->event_color() : nullptr;
}

void Systems::forget_event_color(ObjectId id) {
  if (FormulaParticle* particle = list<FormulaParticle>().find(id)) particle->forget_event_color();
}

void Systems::before_tick(const TickStart& tick) {
  const auto call = [&]<class System>(SystemList<System>& systems) {
    if constexpr (requires { &System::before_tick; }) {
      for (System& system : systems) system.before_tick(tick);
    }
  };
  std::apply([&](auto&... lists) { (call(lists), ...); }, lists_);
}

std::vector<physics::Acceleration> Systems::accelerations(double time, std::uint64_t seed) {
  std::vector<physics::Acceleration> result;
  for (ForceFieldSystem& field : list<ForceFieldSystem>()) {
    if (field.acts()) result.push_back(field.acceleration(time, seed));
  }
  return result;
}

void Systems::step(const Settings& settings, double time, std::vector<Event>& events,
                   physics::TickMeter& meter) {
  for (ForceFieldSystem& field : list<ForceFieldSystem>()) field.report(events);
  for (ForceSystem& force : list<ForceSystem>()) force.report(events);
  step_emitters(settings.seed);
  step_volcanoes(settings, time, events);
  for (FormulaParticle& particle : list<FormulaParticle>()) {
    meter.pace(particle.work());
    particle.step(settings, events);
  }
}

void Systems::step_emitters(std::uint64_t seed) {
  std::size_t alive = 0;
  std::size_t allowed = limits::kMaxLingeringParticles;
  lingering_bytes_ = 0;
  for (const EmitterSystem& emitter : emitters()) {
    lingering_bytes_ +=
        emitter.bytes() - std::min(emitter.bytes(), EmitterSystem::steady_bytes(emitter.definition()));
    alive += emitter.count();
    allowed += EmitterSystem::capacity(emitter.definition());
  }
  for (EmitterSystem& emitter : list<EmitterSystem>()) emitter.step(seed, alive < allowed);
}

void Systems::step_volcanoes(const Settings& settings, double time, std::vector<Event>& events) {
  std::array<Vec2, Volcano::kMostInWorld.count> cones;
  std::ranges::transform(volcanoes(), cones.begin(),
                         [](const VolcanoSystem& each) { return each.definition().at; });
  const Surroundings surroundings{settings, time, std::span(cones).first(volcanoes().size())};
  for (VolcanoSystem& volcano : list<VolcanoSystem>()) {
    if (volcano.step(surroundings)) events.push_back({volcano.id(), Erupted{}});
  }
}

void Systems::quench(const physics::Engine& engine) {
  if (physics::water_particles(engine) == 0) return;
  for (VolcanoSystem& volcano : list<VolcanoSystem>()) volcano.quench(engine);
}

void Systems::burn(const std::map<ObjectId, Object>& objects, physics::Engine& engine,
                   std::vector<Event>& events, physics::TickMeter& meter) {
  for (const VolcanoSystem& volcano : volcanoes()) {
    if (!burner_.heat(volcano.lava())) continue;
    for (const auto& [id, object] : objects) {
      if (kind_of(object.definition).flammable) burner_.burn(id, engine, events, meter);
    }
  }
}

std::size_t Systems::live_particles() const {
  std::size_t total = particles().size();
  for (const EmitterSystem& emitter : emitters()) total += emitter.count();
  for (const VolcanoSystem& volcano : volcanoes()) total += volcano.count();
  return total;
}

physics::Energy Systems::energy(const Settings& settings) const {
  physics::Energy total;
  for (const FormulaParticle& particle : particles()) {
    const physics::Energy own = particle.energy(settings);
    total.kinetic += own.kinetic;
    total.potential += own.potential;
  }
  return total;
}

void Systems::save_object(ObjectId id, Writer& out) const {
  with_system(*this, id, [&](const auto& system) { out(system); });
}

void Systems::load_object(ObjectId id, Reader& in) {
  with_system(*this, id, [&](auto& system) { in(system); });
}

}  // namespace weft::world
