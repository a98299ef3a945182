#include "world/kinds/link.hpp"

#include "physics/joints.hpp"
#include "world/particles/systems.hpp"
#include "world/particles/tick_formula.hpp"

namespace weft::world {

bool Link::needs_system() const { return drive && !formula::Formula(*drive, "drive").is_zero(); }

void Link::check_start(const Link* before, const physics::Engine& engine, double time) const {
  if (drive && (before == nullptr || before->drive != drive))
    TickFormula(*drive, "drive").check_now(engine, a, time);
}

Cost Link::cost() const {
  // The system with its room in the list.
  constexpr std::size_t kSystemBytes = 300;
  // Twice for each of three moments of a tick.
  constexpr std::uint64_t kEvaluations = 6;
  Cost own{.links = 1, .bytes = physics::footprint::kJoint};
  if (!drive) return own;
  own.work = formula::Formula(*drive, "drive").cost() * kEvaluations;
  own.bytes += kSystemBytes + formula::Formula::most_bytes(*drive);
  own.formula_characters = drive->size();
  return own;
}

std::optional<Readings> Link::readings(const LiveObject& live, const ReadingTime& /*when*/) const {
  if (!drive || live.systems.drives().find(live.id) == nullptr) return std::nullopt;
  return Readings{physics::rest_length(live.engine, live.id)};
}

}  // namespace weft::world
