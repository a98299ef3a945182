#pragma once

#include <limits>
#include <memory>
#include <vector>

#include "physics/collision/manifold.hpp"
#include "physics/collision/regions.hpp"
#include "physics/state/solver_data.hpp"

namespace weft::physics {

inline constexpr std::uint32_t kNoIndex = std::numeric_limits<std::uint32_t>::max();

// Of a contact in all the lists that it gets into.
inline constexpr std::size_t kContactBytes = 400;

// What a contact takes from one of its sides. The frictions are square roots, whose product is a geometric
// mean.
struct alignas(Quad) Surface {
  Surface() = default;
  Surface(double sliding, std::optional<double> holding, double bounce, Layers on_layers)
      : friction(static_cast<float>(std::sqrt(sliding))),
        static_friction(holding ? static_cast<float>(std::sqrt(*holding)) : friction),
        restitution(static_cast<float>(bounce)),
        layers(on_layers) {}
  explicit Surface(const Material& material)
      : Surface(material.friction, material.static_friction, material.restitution, material.layers) {}
  explicit Surface(const ShapeDef& shape) : Surface(shape.friction, shape.static_friction, 0, shape.layers) {}

  float friction = 0;
  float static_friction = 0;
  float restitution = 0;
  Layers layers = 0;
};

// What is on each side of a contact. A convex is a rigid body's part, or a point against one.
enum class Pairing : std::uint8_t { convexes, points, convex_solid, point_solid, point_edge };

// Static friction gives way to sliding friction once it has been passed for this long. A shorter slip may be
// only the solver's, while it finds the load.
inline constexpr float kSlipSeconds = 0.002F;

// How a contact's constraint yields. It follows from what the sides are.
struct alignas(Quad) ContactTerms {
  // As in Softness. With no push, it is rigid.
  float push = 0;
  float give = 0;
  // So much of an edit's overlap pushes too.
  float ease = 0;
  // The solver works harder once a load has pressed it in by this share of its size. It is 0 where links act,
  // and only the others start from their last impulses.
  float allowed_share = 0;
};

// No contact need be stiffer than to overlap by this.
inline constexpr float kLeastAllowedMetres = 1e-4F;

// Two things that may touch in this tick. Kernels read and write it quad by quad, in this order.
struct Contact {
  Slot a = 0;
  // For an edge, its two ends.
  Slot b = 0;
  Slot c = 0;
  Pairing pairing = Pairing::convexes;
  // That of the less free side. What does not move counts as lone.
  Freedom freedom = Freedom::deformable;
  // Whether the contact's force turns each side.
  bool turns_a = false;
  bool turns_b = false;

  // Of convex sides, their parts in the NarrowPhase. A solid's is its index in `ContactList::solids`. For an
  // edge, `part_a` is an index in `ContactList::arms`, and `part_b` that of the solid whose corner `a` is.
  std::uint32_t part_a = kNoIndex;
  std::uint32_t part_b = kNoIndex;
  float radius_a = 0;
  float radius_b = 0;

  // Half of the thickness of the thinner side. A solid does not count.
  alignas(Quad) float size = 0;
  float restitution = 0;
  // The most that their outlines move against each other in the rest of the tick, at their present speeds.
  float travel = 0;
  // The greatest impulse in a substep. Only those of an Interpenetration have a limit.
  float most_impulse = std::numeric_limits<float>::max();

  alignas(Quad) float friction = 0;
  float static_friction = 0;
  // Overlap that no load caused. It resists going deeper, but is pushed out only gently.
  float edit_overlap = 0;
  // It pushes as if it overlapped by this much more.
  float preload = 0;

  // What the solver left of the gap, leaving out `edit_overlap`.
  alignas(Quad) float last_gap = std::numeric_limits<float>::max();
  // The point is inside a closed contour, and leaves by this edge.
  bool is_exit = false;
  // A contact on which links act presses on one of its sides, and takes back what this one does.
  bool near_links = false;
  bool touched = false;
  bool is_close = false;

  Manifold manifold;
  ContactTerms terms;
  // In the solver's impulses of a substep, not in newtons.
  alignas(Quad) ContactLoad load;

  void set_surfaces(const Surface& one, const Surface& other) {
    friction = one.friction * other.friction;
    static_friction = greater(one.static_friction * other.static_friction, friction);
    restitution = greater(one.restitution, other.restitution);
  }
  bool is_deformable() const { return freedom == Freedom::deformable; }
  // No link acts on either side, so its impulses can be stored, and more sweeps let it be stiffer.
  bool is_unlinked() const { return freedom >= Freedom::jointed; }
  bool is_lone() const { return freedom == Freedom::lone; }
  bool is_edge() const { return pairing == Pairing::point_edge; }
  bool is_solid() const { return pairing == Pairing::convex_solid || is_rigid(); }
  // A solid is solved last and does not yield, so nothing undoes what it does: a point can be held rigidly.
  bool is_rigid() const { return pairing == Pairing::point_solid; }
};

// A contact's key, from those of two things in it.
constexpr std::uint64_t joined_key(std::uint64_t first, std::uint64_t second) { return first * 31 + second; }
// That of two convexes or points, which a kernel can put together from halves.
constexpr std::uint64_t paired_key(std::uint64_t a, std::uint64_t b) {
  return b << 32U | static_cast<std::uint32_t>(a);
}

// Two edges that cross, each given by one of its ends.
struct Crossing {
  Slot a = 0;
  Slot b = 0;
  // A load has pressed one through the other.
  bool pressed = false;
};

// A vector with this leaves what `resize` adds unwritten, for a kernel to fill.
template <class T>
struct UnfilledAllocator : LineAllocator<T> {
  void construct(T* /*element*/) {}
  void construct(T* element, const T& value) { std::construct_at(element, value); }
};

// Indices in a ContactList.
struct ContactRange {
  std::uint32_t first = 0;
  std::uint32_t end = 0;
};

// In a crowd, the contacts between balls and rigid bodies that no link acts on come first, region by region.
// Threads make those at once, so unwritten room is left after each region's. All others follow.
struct ContactList {
  std::vector<Contact, UnfilledAllocator<Contact>> contacts;
  Regions regions;
  std::array<ContactRange, Regions::kMost> region_contacts;
  std::uint32_t first_other = 0;
  std::vector<Crossing> crossings;
  std::vector<const SolidPiece*> solids;
  // Of the three slots of an edge contact that has a place on something that turns, as in Anchor.
  std::vector<std::array<Vec2f, 3>> arms;

  ContactRange other_range() const { return {first_other, static_cast<std::uint32_t>(contacts.size())}; }
  std::span<Contact> others() { return std::span(contacts).subspan(first_other); }
  std::span<const Contact> others() const { return std::span(contacts).subspan(first_other); }

  std::size_t size() const {
    std::size_t sum = contacts.size() - first_other;
    for (std::uint32_t i = 0; i < regions.size(); ++i)
      sum += region_contacts[i].end - region_contacts[i].first;
    return sum;
  }
  // Calls `visit(index)` for each contact from index `from` on.
  template <class Visit>
  void for_each_index(std::uint32_t from, const Visit& visit) const {
    for (std::uint32_t region = 0; region <= regions.size(); ++region) {
      const ContactRange range = region < regions.size() ? region_contacts[region] : other_range();
      for (std::uint32_t i = std::max(from, range.first); i < range.end; ++i) visit(i);
    }
  }

  void clear() {
    contacts.clear();
    regions.clear();
    first_other = 0;
    crossings.clear();
    solids.clear();
    arms.clear();
  }
};

}  // namespace weft::physics
