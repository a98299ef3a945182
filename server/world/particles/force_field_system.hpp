#pragma once

#include <cstdint>
#include <vector>

#include "core/ids.hpp"
#include "formula/formula.hpp"
#include "physics/engine.hpp"
#include "world/event.hpp"
#include "world/kinds/force_field.hpp"

namespace weft::world {

// Two formulas that accelerate the solver's points. Where one is not finite it does not act.
class ForceFieldSystem {
 public:
  // Of its stored state.
  static constexpr std::uint8_t kTag = ForceField::kTag;

  // Refuses a formula that is wrong.
  ForceFieldSystem(ObjectId id, const ForceField& definition);

  void change(const ForceField& definition) { *this = ForceFieldSystem(id_, definition); }
  // Good until the field is next moved or changed.
  physics::Acceleration acceleration(double time, std::uint64_t seed);
  // Tells of the first result that was not finite, once.
  void report(std::vector<Event>& events);

  ObjectId id() const { return id_; }
  bool acts() const { return !ax_.is_zero() || !ay_.is_zero(); }

  void save(Writer& out) const;
  void load(Reader& in);

 private:
  Vec2 at(const physics::PointSample& point);

  ObjectId id_;
  formula::Formula ax_;
  formula::Formula ay_;
  Rect area_;
  bool reported_ = false;

  // Within one tick.
  double time_ = 0;
  std::uint64_t tick_seed_ = 0;
  bool ax_failed_ = false;
  bool ay_failed_ = false;
};

}  // namespace weft::world
