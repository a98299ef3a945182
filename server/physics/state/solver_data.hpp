#pragma once

#include <limits>
#include <span>
#include <vector>

#include "physics/state/disjoint_sets.hpp"
#include "physics/state/model.hpp"
#include "physics/state/points.hpp"
#include "physics/tick_meter.hpp"

namespace weft::physics {

// A body that takes part in the tick.
struct ActiveBody {
  Body* body = nullptr;
  // Where its points' entries start in `SolverData::slots`, and where its slots start.
  std::uint32_t first_point = 0;
  Slot first_slot = 0;
  Material material;
  // One point with no joint, which can be moved without straining anything.
  bool lone = false;
  // As in StructureTraits.
  bool inextensible = false;
  bool immovable = false;
  bool has_pins = false;
  bool grabbed = false;
  // Grabbed itself, or joined to what is.
  bool linked_to_grab = false;

  // In this tick: something static bore it, it came near to a solid, and it had a contact along an edge.
  bool supported = false;
  bool near_solid = false;
  bool near_edge = false;
  std::vector<FrictionCache> friction_caches;
};

// What every pass of a tick works on. step/layout.hpp gives it its shape, and step/gather_scatter.hpp copies
// the model's state in and out. An owner is an index into `bodies`.
struct SolverData {
  static constexpr std::uint32_t kNoOwner = std::numeric_limits<std::uint32_t>::max();

  Model* model = nullptr;
  // Good only within a tick.
  TickMeter* meter = nullptr;
  int substeps = 1;
  double substep_seconds = 0;
  // In id order.
  std::vector<ActiveBody> bodies;
  // Their joints that are whole, in id order: the links, and all others.
  std::vector<std::pair<ObjectId, Joint*>> joints;
  std::vector<std::pair<ObjectId, Joint*>> couplings;
  // Each body's slots by public index, and each slot's owner.
  std::vector<Slot> slots;
  std::vector<std::uint32_t> owners;
  // What each slot is known by in a FrictionCache, whatever the layout.
  std::vector<std::uint64_t> keys;
  // In order.
  std::vector<Slot> grabbed_slots;
  Points points;
  // The bodies that have touched or are joined in this tick.
  DisjointSets islands;
  Breakage breakage;
  // Whether any body began the tick with one.
  bool any_interpenetration = false;

  const Parameters& parameters() const { return model->parameters; }
  std::uint32_t owner_of(ObjectId id) const;
  Slot slot(PointRef point) const { return slots[bodies[owner_of(point.id)].first_point + point.index]; }
  Anchor anchor(const PointRef& point) const {
    return {slot(point), narrow(bodies[owner_of(point.id)].body->local_arm(point.offset))};
  }
  std::span<const Slot> slots_of(const ActiveBody& active) const {
    return {&slots[active.first_point], active.body->points.size()};
  }
  bool is_grabbed(Slot slot) const { return std::ranges::binary_search(grabbed_slots, slot); }
  bool is_grabbed(Slot a, Slot b) const { return is_grabbed(a) || is_grabbed(b); }
  // Easing out an overlap, or shrinking a cloth's rest offset, stops where it takes a correction this long in
  // every substep. Else it would build up a force without bound against whatever is in the way.
  double stall_distance() const {
    constexpr double kMetresPerSecond = 2;
    return kMetresPerSecond * substep_seconds;
  }

  // An immovable slot that lasts until `drop_corners`.
  Slot add_corner(Vec2 corner);
  void drop_corners();
  // Records that two owners bear on each other. Either may be kNoOwner, for a solid.
  void connect(std::uint32_t a, std::uint32_t b);
};

}  // namespace weft::physics
