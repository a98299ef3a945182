#pragma once

#include <limits>
#include <span>
#include <vector>

#include "core/parallel.hpp"
#include "physics/state/corner.hpp"
#include "physics/state/disjoint_sets.hpp"
#include "physics/state/model.hpp"
#include "physics/state/points.hpp"
#include "physics/tick_meter.hpp"

namespace weft::physics {

class Ledger;

// A soft constraint (Catto 2011) is a damped spring, solved implicitly. Its stiffness is `push / give` of its
// mass for each squared substep.
struct Softness {
  // The share of an error that it asks to have removed in a substep.
  float push = 0;
  // The share of its impulse that it lets go in a sweep.
  float give = 0;
};

// Counts the contacts and joints that have yielded in a tick, by the share of what each may.
struct Strain {
  void add(float yielded, float allowed) {
    constexpr float kNearShare = 0.4F;
    near += static_cast<std::size_t>(yielded > kNearShare * allowed);
    past += static_cast<std::size_t>(yielded > allowed);
    twice += static_cast<std::size_t>(yielded > 2 * allowed);
  }
  void operator+=(const Strain& more) {
    near += more.near;
    past += more.past;
    twice += more.twice;
  }

  // Half of the stiffness would not do for these.
  std::size_t near = 0;
  std::size_t past = 0;
  std::size_t twice = 0;
};

// Starts to fetch so many cache lines, which a pass is about to need. GCC drops a call that does nothing
// else, so it is inlined.
[[gnu::always_inline]] inline void prefetch(const void* start, std::size_t lines = 1) {
  const auto address = reinterpret_cast<std::uintptr_t>(start);
  for (std::size_t i = 0; i < lines; ++i) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the lines may lie past the end of what is there.
    __builtin_prefetch(reinterpret_cast<const void*>(address + i * kLineBytes));
  }
}

// What acts on a body besides contacts, from the most to the least.
enum class Freedom : std::uint8_t {
  // The links within a rope, a cloth or a soft body.
  deformable,
  // Links to a ball or a rigid body.
  linked,
  // Only joints and rigid pins.
  jointed,
  // Nothing, so it can be moved without straining anything.
  lone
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
  Freedom freedom = Freedom::deformable;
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
  // Its inner points may reach the bounds, and the ClothSolver stops them there.
  bool near_bounds = false;
  // As the tick found them.
  bool asleep = false;
  double angle = 0;
  std::vector<ContactLoad> contact_loads;
  // Of a rope, by link. Those that a link wraps come first, in the order in which it passes them.
  std::vector<Corner> corners;

  // A ball or a rigid body.
  bool is_compact() const { return freedom != Freedom::deformable; }
  bool is_lone() const { return freedom == Freedom::lone; }
};

// What every pass of a tick works on. step/layout.hpp gives it its shape, and step/gather_scatter.hpp copies
// the model's state in and out. An owner is an index into `bodies`.
struct SolverData {
  static constexpr std::uint32_t kNoOwner = std::numeric_limits<std::uint32_t>::max();

  Model* model = nullptr;
  // Good only within a tick.
  TickMeter* meter = nullptr;
  // Likewise, and null unless something is measured. Each pass tells it the impulses that it gives.
  Ledger* ledger = nullptr;
  int substeps = 1;
  double substep_seconds = 0;
  // The steps of the water, of which `substeps` is a multiple. 0 while there is none awake.
  int water_steps = 0;
  // These are from step/effort.hpp. The second softness is for the joints and contacts of what links act on,
  // which more sweeps do not stiffen.
  int effort_level = 0;
  int sweeps = 1;
  // In proportion to the stiffness that `softness` gives.
  float stiffness = 1;
  Softness softness;
  Softness link_softness;
  // From 0 in a small world to 1 among thousands of bodies, where contacts are followed less closely.
  float crowd = 0;
  Strain strain;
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
  // 1 for each slot of a cloth that is on no outline, and that nothing holds. Only solids can touch those.
  FloatArray inner;
  // The slot of all solids that are still. One for each that moves follows it.
  Slot ground = 0;
  std::size_t movers = 0;
  std::size_t compact_bodies = 0;
  // Whether anything collides along edges.
  bool has_edges = false;
  // The owners that have any corners, and whether a search has just listed those.
  std::vector<std::uint32_t> ropes_near_corners;
  bool corners_are_new = false;
  // In order.
  std::vector<Slot> grabbed_slots;
  Points points;
  // The bodies that have touched or are joined in this tick.
  DisjointSets islands;
  Breakage breakage;
  // Whether any body began the tick with one.
  bool any_interpenetration = false;
  // By owner, its latest contact loads: the model's, or after a search within the tick its own.
  std::vector<std::span<const ContactLoad>> last_loads;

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
    return {&slots[active.first_point], active.is_compact() ? 1 : active.body->points.size()};
  }
  bool is_grabbed(Slot slot) const { return std::ranges::binary_search(grabbed_slots, slot); }
  bool is_grabbed(Slot a, Slot b) const { return is_grabbed(a) || is_grabbed(b); }
  // Contacts closer than this touch, and take part in a substep even if nothing moves.
  float contact_skin() const {
    return static_cast<float>(2e-4 + 2 * std::abs(parameters().gravity) * substep_seconds * substep_seconds);
  }
  // Easing out an overlap, or shrinking a cloth's rest offset, stops where it takes a correction this long in
  // every substep. Else it would build up a force without bound against whatever is in the way.
  double stall_distance() const {
    constexpr double kMetresPerSecond = 2;
    return kMetresPerSecond * substep_seconds;
  }

  // Bodies lie scattered over the heap. A pass over all of them calls this for each, to have the next ones
  // fetched.
  [[gnu::always_inline]] void prefetch_after(std::size_t owner, bool with_shape) const {
    constexpr std::size_t kAhead = 4;
    constexpr std::size_t kBodyLines = 4;
    if (owner + 3 * kAhead >= bodies.size()) return;
    prefetch(bodies[owner + 3 * kAhead].body, kBodyLines);
    const Body& next = *bodies[owner + 2 * kAhead].body;
    prefetch(next.points.data());
    if (!with_shape) return;
    prefetch(next.shape.get(), 2);
    if (const RigidShape* shape = bodies[owner + kAhead].body->shape.get()) {
      prefetch(shape->parts.data());
      prefetch(shape->corners.data(), 2);
    }
  }

  // Records that two owners bear on each other. Either may be kNoOwner, for a solid. Threads may do this at
  // once.
  void connect(std::uint32_t a, std::uint32_t b);
};

}  // namespace weft::physics
