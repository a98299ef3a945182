#pragma once

#include <string>

#include "world/kinds/link.hpp"
#include "world/particles/tick_formula.hpp"

namespace weft::world {

// Works out the lengths of a link that has a `drive`.
class DriveSystem {
 public:
  // Of its stored state.
  static constexpr std::uint8_t kTag = Link::kTag;

  DriveSystem(ObjectId id, const Link& definition);

  void change(const Link& definition);
  void before_tick(const TickStart& tick);

  ObjectId id() const { return id_; }

  void save(Writer& out) const;
  void load(Reader& in);

 private:
  ObjectId id_;
  // The point whose place and velocity the formula knows.
  PointRef end_;
  std::string text_;
  TickFormula length_;
};

}  // namespace weft::world
