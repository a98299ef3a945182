// Going back to the start with all that was built since.

#include <algorithm>

#include "physics/water.hpp"
#include "world/world.hpp"

namespace weft::world {
namespace {

bool has_other_anchors(const Object& before, const Object& after) {
  return kind_of(before.definition).is_dependent() && anchors(before.definition) != anchors(after.definition);
}

}  // namespace

World World::restarted_from(World start) const {
  const auto is_divided = [](const auto& entry) {
    const auto* body = std::get_if<SoftBody>(&entry.second.definition);
    return body != nullptr && !body->cuts.empty();
  };
  if (ancestries_.empty() && std::ranges::none_of(objects_, is_divided)) {
    start.take_over(*this);
    return start;
  }
  World mended = *this;
  mended.mend_slices(start);
  mended.mend_divisions(start);
  start.take_over(mended);
  return start;
}

// Unchecked: on the way it holds a mix of the two worlds, and in the end what `later` holds.
void World::take_over(const World& later) {
  use_settings(later.settings_);
  take_changes(later);
  std::vector<ObjectId> new_waters = physics::waters_of(later.engine_);
  std::erase_if(new_waters, [this](ObjectId id) { return objects_.contains(id); });
  insert_missing(later.objects_);
  for (const auto& [id, object] : later.objects_) {
    if (later.engine_.has_body(id)) take_pins(later, id);
  }
  for (const ObjectId id : new_waters) {
    check_room_for_water(particles_to_fill(objects_.at(id).definition));
    fill(id);
  }
  next_id_ = std::max(next_id_, later.next_id_);
  scene_ = later.scene_;
  drop_grabs();
  end_sweeps();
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

// A pin that was added since goes where it holds now: someone carried the point there to pin it. A ball or a
// rigid body has a place of its own in `at`.
void World::take_pins(const World& later, ObjectId id) {
  if (const std::vector<PointRef> kept = later.engine_.rigid_pins(id); kept != engine_.rigid_pins(id)) {
    for (const PointRef& pin : engine_.rigid_pins(id)) engine_.set_pinned(pin, later.engine_.pinned(pin));
    for (const PointRef& pin : kept) engine_.set_pinned(pin, true);
  }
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
