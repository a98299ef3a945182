// Going back to the start with all that was built since.

#include <algorithm>

#include "world/world.hpp"

namespace weft::world {
namespace {

bool has_other_anchors(const Object& before, const Object& after) {
  return kind_of(before.definition).is_dependent() && anchors(before.definition) != anchors(after.definition);
}

}  // namespace

World World::restarted_from(World start) const {
  // Unchecked: on the way it holds a mix of the two worlds, and in the end what this one holds.
  start.use_settings(settings_);
  start.take_changes(*this);
  start.insert_missing(objects_);
  for (const auto& [id, object] : objects_) {
    if (engine_.has_body(id)) start.take_pins(*this, id);
  }
  start.next_id_ = std::max(start.next_id_, next_id_);
  start.scene_ = scene_;
  start.drop_grabs();
  return start;
}

// Removes what `later` lacks, and what it has made anew under the same id.
void World::take_changes(const World& later) {
  std::vector<ObjectId> ids;
  ids.reserve(objects_.size());
  for (const auto& [id, object] : objects_) ids.push_back(id);
  for (const ObjectId id : ids) {
    if (!objects_.contains(id)) continue;
    if (later.objects_.contains(id) && !has_other_anchors(objects_.at(id), later.objects_.at(id))) continue;
    remove(id);
  }
  for (const ObjectId id : ids) {
    if (!objects_.contains(id) || objects_.at(id) == later.objects_.at(id)) continue;
    try {
      change(id, later.objects_.at(id));
    } catch (const Refusal&) {
      remove(id);
    }
  }
}

// A pin that was added since goes where it holds now: someone carried the point there to pin it. A ball has a
// place of its own in `at`.
void World::take_pins(const World& later, ObjectId id) {
  const std::vector<std::uint32_t> had = engine_.pins(id);
  const std::vector<std::uint32_t> wanted = later.engine_.pins(id);
  if (had == wanted) return;

  BodyMotion placed = motion(id);
  for (const std::uint32_t point : wanted) {
    if (std::ranges::binary_search(had, point)) continue;
    engine_.set_pinned({id, point}, true);
    if (placed.positions.size() > 1) placed.positions[point] = later.engine_.position({id, point});
  }
  for (const std::uint32_t point : had) {
    // An erased piece comes back whole, with its pins.
    const bool freed =
        !std::ranges::binary_search(wanted, point) && !later.engine_.erased(PointRef{id, point});
    if (freed) engine_.set_pinned({id, point}, false);
  }
  engine_.set_motion(id, placed.positions, placed.velocities);
}

}  // namespace weft::world
