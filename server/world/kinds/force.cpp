#include "world/kinds/force.hpp"

#include "world/particles/systems.hpp"

namespace weft::world {

Readings Force::readings(const LiveObject& live, const ReadingTime& when) {
  return live.systems.forces().at(live.id).readings(live.engine, when);
}

}  // namespace weft::world
