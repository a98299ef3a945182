#pragma once

#include <limits>
#include <span>
#include <vector>

#include "physics/state/disjoint_sets.hpp"
#include "physics/state/model.hpp"
#include "physics/state/points.hpp"
#include "physics/tick_meter.hpp"

namespace weft::physics {

// A soft constraint (Catto 2011) is a damped spring, solved implicitly. Its stiffness is `push / give` of its
// mass for each squared substep.
struct Softness {
  // The share of an error that it asks to have removed in a substep.
  float push = 0;
  // The share of its impulse that it lets go in a sweep.
  float give = 0;
};

// A body that takes part in the tick.
struct ActiveBody {
  Body* body = nullptr;
  // Where its points' entries start in `SolverData::slots`, and where its slots start.
  std::uint32_t first_point = 0;
  Slot first_slot = 0;
  Material material;
  // From a point to the farthest place that belongs to it.
  float extent = 0;
  // A ball or a rigid body; one with no link, which only contacts and joints act on; and one with no joint or
  // rigid pin either, which can be moved without straining anything.
  bool compact = false;
  bool scales = false;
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
  std::vector<ContactLoad> contact_loads;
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
  // These are from step/effort.hpp. The second softness is for the joints of what links act on, which more
  // sweeps do not stiffen.
  int effort_level = 0;
  int sweeps = 1;
  // In proportion to the stiffness that `softness` gives.
  float stiffness = 1;
  Softness softness;
  Softness link_softness;
  // From 0 in a small world to 1 among thousands of bodies, where contacts are followed less closely.
  float crowd = 0;
  // The most that a contact or a joint has yielded in this tick, as a share of what it may.
  float strain = 0;
  // In id order.
  std::vector<ActiveBody> bodies;
  // Their joints that are whole, in id order: the links, and all others.
  std::vector<std::pair<ObjectId, Joint*>> joints;
  std::vector<std::pair<ObjectId, Joint*>> couplings;
  // The owners that each of the others joins. The world is kNoOwner.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> coupled_owners;
  // Each body's slots by public index, and each slot's owner.
  std::vector<Slot> slots;
  std::vector<std::uint32_t> owners;
  // Each slot's public index, and what it is known by in a ContactLoad, whatever the layout.
  std::vector<std::uint32_t> point_indices;
  std::vector<std::uint64_t> keys;
  // The slot of all solids that are still. One for each that moves follows it.
  Slot ground = 0;
  std::size_t movers = 0;
  std::size_t compact_bodies = 0;
  // Whether anything collides along edges.
  bool has_edges = false;
  // In order.
  std::vector<Slot> grabbed_slots;
  Points points;
  // The bodies that have touched or are joined in this tick.
  DisjointSets islands;
  Breakage breakage;
  // Whether any body began the tick with one.
  bool any_interpenetration = false;
  // Whether the bodies here have newer contact loads than the model.
  bool has_new_loads = false;

  const Parameters& parameters() const { return model->parameters; }
  std::uint32_t owner_of(ObjectId id) const;
  Slot slot(PointRef point) const { return slots[bodies[owner_of(point.id)].first_point + point.index]; }
  Slot slot(const SolidPiece& solid) const {
    return solid.mover == SolidPiece::kStill ? ground : ground + 1 + solid.mover;
  }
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

  // Records that two owners bear on each other. Either may be kNoOwner, for a solid.
  void connect(std::uint32_t a, std::uint32_t b);
};

}  // namespace weft::physics
