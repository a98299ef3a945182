#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <tuple>
#include <vector>

#include "physics/energy.hpp"
#include "physics/engine.hpp"
#include "world/event.hpp"
#include "world/object.hpp"
#include "world/particles/burner.hpp"
#include "world/particles/drive_system.hpp"
#include "world/particles/emitter_system.hpp"
#include "world/particles/force_field_system.hpp"
#include "world/particles/force_system.hpp"
#include "world/particles/formula_particle.hpp"
#include "world/particles/joint_system.hpp"
#include "world/particles/system_list.hpp"
#include "world/particles/volcano_system.hpp"
#include "world/settings.hpp"

namespace weft::world {

// A world's emitters, volcanoes, formula particles, fields, forces, motors and drives. A copy is a twin that
// shares nothing mutable. Callers pass only ids that exist.
class Systems {
 public:
  template <class System>
  SystemList<System>& list() {
    return std::get<SystemList<System>>(lists_);
  }
  void remove(ObjectId id);

  // The colour that an event has given the object; null if none has.
  const std::string* event_color(ObjectId id) const;
  void forget_event_color(ObjectId id);

  // Calls each system that has a `before_tick`, to give the engine what it needs for its next step.
  void before_tick(const TickStart& tick);
  // The fields, for the solver's next step.
  std::vector<physics::Acceleration> accelerations(double time, std::uint64_t seed);
  // Runs after the solver's step.
  void step(const Settings& settings, double time, std::vector<Event>& events, physics::TickMeter& meter);
  // Runs after `step`: water cools and slows the lava that is in it.
  void quench(const physics::Engine& engine);
  // Runs after `quench`: hot lava cuts the links of the flammable ones among `objects`.
  void burn(const std::map<ObjectId, Object>& objects, physics::Engine& engine, std::vector<Event>& events,
            physics::TickMeter& meter);

  const SystemList<EmitterSystem>& emitters() const { return std::get<SystemList<EmitterSystem>>(lists_); }
  const SystemList<VolcanoSystem>& volcanoes() const { return std::get<SystemList<VolcanoSystem>>(lists_); }
  const SystemList<FormulaParticle>& particles() const {
    return std::get<SystemList<FormulaParticle>>(lists_);
  }
  const SystemList<ForceSystem>& forces() const { return std::get<SystemList<ForceSystem>>(lists_); }
  const SystemList<DriveSystem>& drives() const { return std::get<SystemList<DriveSystem>>(lists_); }
  std::size_t live_particles() const;
  // What emitters held in the last tick beyond their costs, for particles from before an edit.
  std::size_t lingering_bytes() const { return lingering_bytes_; }
  physics::Energy energy(const Settings& settings) const;

  // One object's state, less its definition, as a chunk. To restore it, add the object, then load.
  void save_object(ObjectId id, Writer& out) const;
  void load_object(ObjectId id, Reader& in);

 private:
  void step_emitters(std::uint64_t seed);
  void step_volcanoes(const Settings& settings, double time, std::vector<Event>& events);
  // Calls `visit` with the system that has this id.
  static void with_system(auto& self, ObjectId id, auto visit);

  std::tuple<SystemList<EmitterSystem>, SystemList<VolcanoSystem>, SystemList<FormulaParticle>,
             SystemList<ForceFieldSystem>, SystemList<ForceSystem>, SystemList<JointSystem>,
             SystemList<DriveSystem>>
      lists_;
  Burner burner_;
  std::size_t lingering_bytes_ = 0;
};

}  // namespace weft::world
