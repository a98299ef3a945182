#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/ids.hpp"
#include "core/random.hpp"
#include "world/kinds/volcano.hpp"
#include "world/particles/ejecta.hpp"

namespace weft::world {

// A volcano's pressure cycle, lava and ash.
class VolcanoSystem {
 public:
  // Of its stored state.
  static constexpr std::uint8_t kTag = Volcano::kTag;

  VolcanoSystem(ObjectId id, const Volcano& definition);

  // What it has thrown out moves with it.
  void change(const Volcano& definition);
  // Tells whether an eruption began.
  bool step(const Surroundings& surroundings);
  // Cools and slows the lava that is in the engine's water.
  void quench(const physics::Engine& engine);

  ObjectId id() const { return id_; }
  const Volcano& definition() const { return definition_; }
  double pressure() const;
  bool erupting() const;
  // Each is in order of birth.
  std::span<const Lava> lava() const { return lava_; }
  std::span<const Ash> ash() const { return ash_; }
  std::size_t count() const { return lava_.size() + ash_.size(); }

  void save(Writer& out) const;
  void load(Reader& in);

 private:
  void erupt(Random& random);
  std::size_t cap() const { return static_cast<std::size_t>(definition_.max_particles); }
  // Drops the oldest that are over the cap, and reserves room up to it.
  void fit_to_cap();

  ObjectId id_;
  Volcano definition_;
  Tick clock_ = 0;
  // Since the pressure was last 0.
  Tick cycle_ticks_ = 0;
  std::uint32_t next_serial_ = 0;
  double lava_owed_ = 0;
  double ash_owed_ = 0;
  std::vector<Lava> lava_;
  std::vector<Ash> ash_;
};

}  // namespace weft::world
