#include "world/particles/drive_system.hpp"

#include <algorithm>
#include <array>

#include "core/archive.hpp"

namespace weft::world {

DriveSystem::DriveSystem(ObjectId id, const Link& definition)
    : id_(id), end_(definition.a), text_(definition.drive.value_or("")), length_(text_, "drive") {}

void DriveSystem::change(const Link& definition) {
  if (definition.drive != text_) *this = DriveSystem(id_, definition);
}

void DriveSystem::before_tick(const TickStart& tick) {
  if (tick.engine.joint(id_).broken) return;
  std::array<double, 3> lengths{};
  for (std::size_t i = 0; i < lengths.size(); ++i) {
    const std::optional<double> wanted = length_.value(tick, id_, end_, static_cast<double>(i) / 2,
                                                       "and the link keeps its length while that is so");
    if (!wanted) return;
    lengths.at(i) = std::clamp(*wanted, Link::kLength.min, Link::kLength.max);
  }
  tick.engine.drive_link(id_, lengths);
}

void DriveSystem::save(Writer& out) const { out(length_); }
void DriveSystem::load(Reader& in) { in(length_); }

}  // namespace weft::world
