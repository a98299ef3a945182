#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/ids.hpp"
#include "core/limits/particles.hpp"
#include "physics/energy.hpp"
#include "physics/engine.hpp"
#include "world/event.hpp"
#include "world/kinds/particle.hpp"
#include "world/particles/motion.hpp"
#include "world/settings.hpp"

namespace weft::world {

// A particle's last positions, one a tick, up to limits::kTrailPoints.
class Trail {
 public:
  Trail();

  void append(const Vec3& point) { ring_[appended_++ % limits::kTrailPoints] = point; }

  std::size_t size() const { return appended_ < ring_.size() ? appended_ : ring_.size(); }
  // Oldest first.
  const Vec3& operator[](std::size_t index) const {
    return ring_[(appended_ - size() + index) % limits::kTrailPoints];
  }
  // Since the particle's birth, or its last restart.
  std::uint64_t appended() const { return appended_; }

  void save(Writer& out) const;
  void load(Reader& in);

 private:
  std::vector<Vec3> ring_;
  std::uint64_t appended_ = 0;
};

class ForceLaw;

// A point in 3D that formulas push or, if it is massless, move.
class FormulaParticle {
 public:
  // Of its stored state.
  static constexpr std::uint8_t kTag = Particle::kTag;

  FormulaParticle(ObjectId id, const Particle& definition);

  // A new start position or velocity starts it afresh. Otherwise it goes on, even if it had been stopped, and
  // only events that changed are armed again.
  void change(const Particle& definition);
  void step(const Settings& settings, std::vector<Event>& events);
  void forget_event_color() { event_color_.clear(); }

  ObjectId id() const { return id_; }
  const Particle& definition() const { return *definition_; }
  const Vec3& position() const { return motion_.position; }
  const Vec3& velocity() const { return motion_.velocity; }
  // Of one step; see TickMeter.
  std::uint64_t work() const { return work_; }
  double time() const { return time_; }
  const Trail& trail() const { return trail_; }
  bool on_ground(const Settings& settings) const { return touches_ground(motion_, settings); }
  bool triggered(std::size_t event) const { return (triggered_ >> event & 1U) != 0; }
  // The colour that an event gave it, which hides its object's; empty if none has.
  const std::string& event_color() const { return event_color_; }
  // Why it was stopped; empty while it runs.
  const std::string& failure() const { return failure_; }
  physics::Energy energy(const Settings& settings) const;

  void save(Writer& out) const;
  void load(Reader& in);

 private:
  Motion advanced(const Settings& settings);
  void check_events(const Motion& before, std::vector<Event>& events);

  ObjectId id_;
  // Neither ever changes, so twins share them.
  std::shared_ptr<const Particle> definition_;
  std::shared_ptr<const ForceLaw> law_;
  std::uint64_t work_;

  Motion motion_;
  double time_ = 0;
  // When events were last checked.
  double checked_time_ = 0;
  // A bit an event.
  std::uint32_t triggered_ = 0;
  std::string event_color_;
  Trail trail_;
  std::string failure_;
};

}  // namespace weft::world
