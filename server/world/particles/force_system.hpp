#pragma once

#include <array>
#include <optional>
#include <vector>

#include "world/kinds/force.hpp"
#include "world/particles/tick_formula.hpp"

namespace weft::world {

// Gives the solver a `force` object's formulas. While one is not finite it does not act.
class ForceSystem {
 public:
  // Of its stored state.
  static constexpr std::uint8_t kTag = Force::kTag;

  ForceSystem(ObjectId id, const Force& definition);

  void change(const Force& definition) { *this = ForceSystem(id_, definition); }
  // It must stay where it is until the solver has stepped.
  void before_tick(const TickStart& tick);
  // Tells of the first result that was not finite, once.
  void report(std::vector<Event>& events);

  // What its formulas give now, whether or not a key is held, and then the direction in which it acts.
  Readings readings(const physics::Engine& engine, const ReadingTime& when) const;

  ObjectId id() const { return id_; }

  void save(Writer& out) const;
  void load(Reader& in);

 private:
  physics::Wrench at(const physics::PointSample& point);

  ObjectId id_;
  PointRef on_;
  // fx, fy and torque.
  std::array<formula::Formula, 3> formulas_;
  bool local_;
  std::optional<Keys> keys_;
  bool reported_ = false;

  // Within one tick.
  double time_ = 0;
  double mass_ = 0;
  int direction_ = 0;
  Random random_;
  std::optional<std::size_t> failed_;
};

}  // namespace weft::world
