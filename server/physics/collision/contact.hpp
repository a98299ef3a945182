#pragma once

#include <limits>
#include <vector>

#include "physics/collision/manifold.hpp"
#include "physics/state/model.hpp"
#include "physics/state/points.hpp"

namespace weft::physics {

inline constexpr std::uint32_t kNoIndex = std::numeric_limits<std::uint32_t>::max();

// Of a contact in all the lists that it gets into.
inline constexpr std::size_t kContactBytes = 400;

// What a contact takes from one of its sides. The frictions are square roots, whose product is a geometric
// mean.
struct Surface {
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

// What is on each side of a contact. A convex side is a rigid body's part, or else a point with its radius.
enum class Pairing : std::uint8_t { convex_convex, convex_solid, point_edge };

// Two things that may touch in this tick.
struct Contact {
  Slot a = 0;
  // For an edge, its two ends.
  Slot b = 0;
  Slot c = 0;
  // Of convex sides, their parts in the NarrowPhase. A solid's is its index in `ContactList::solids`. For an
  // edge, `part_a` is an index in `ContactList::arms`.
  std::uint32_t part_a = kNoIndex;
  std::uint32_t part_b = kNoIndex;
  float radius_a = 0;
  float radius_b = 0;
  // Half of the thickness of the thinner side. A solid does not count.
  float size = 0;

  float friction = 0;
  float static_friction = 0;
  float restitution = 0;
  // Overlap that no load caused. It resists going deeper, but is pushed out only gently.
  float edit_overlap = 0;
  // What the solver left of the gap, leaving out `edit_overlap`.
  float last_gap = std::numeric_limits<float>::max();
  // If they prove further apart than this, they do not meet in this tick.
  float range = std::numeric_limits<float>::max();
  // The greatest impulse in a substep. Only those of an Interpenetration have a limit.
  float most_impulse = std::numeric_limits<float>::max();

  Pairing pairing = Pairing::convex_convex;
  // Whether the contact's force turns each side.
  bool turns_a : 1 = false;
  bool turns_b : 1 = false;
  // Both sides can be moved without straining anything.
  bool lone : 1 = false;
  // A side is a rope, a cloth or a soft body.
  bool deformable : 1 = false;
  // The point is inside a closed contour, and leaves by this edge.
  bool is_exit : 1 = false;
  // No link acts on either side, so its impulses can be stored, and more sweeps let it be stiffer.
  bool scales : 1 = false;
  // But a contact on which links do act presses on one of its sides, and takes back what this one does.
  bool near_links : 1 = false;
  bool touched : 1 = false;
  bool is_close : 1 = false;

  Manifold manifold;
  // What its constraint is made from besides that. Kernels take each as a quad.
  struct alignas(Quad) Terms {
    float friction = 0;
    // Only the overlap up to here pushes.
    float least_gap = 0;
    float push = 0;
    float give = 0;
  } terms;
  struct alignas(Quad) Start {
    float normal = 0;
    float tangent = 0;
    float lever = 0;
    // It pushes as if it overlapped by this much more.
    float preload = 0;
  } start;
  // In the solver's impulses of a substep, not in newtons.
  ContactLoad load;

  void set_surfaces(const Surface& one, const Surface& other) {
    friction = one.friction * other.friction;
    static_friction = std::max(one.static_friction * other.static_friction, friction);
    restitution = std::max(one.restitution, other.restitution);
  }
  // The overlap under load beyond which the solver works harder. A crowd of rigid bodies may sink in further.
  float allowed_overlap(float crowd) const {
    constexpr float kLeastMetres = 1e-4F;
    return std::max(size * (is_of_balls() ? 0.02F + 0.008F * crowd : 0.01F + 0.25F * crowd), kLeastMetres);
  }
  bool is_of_balls() const { return part_a == kNoIndex && part_b == kNoIndex; }
  bool is_edge() const { return pairing == Pairing::point_edge; }
  bool is_solid() const { return pairing == Pairing::convex_solid; }
};

// Two edges that cross, each given by one of its ends.
struct Crossing {
  Slot a = 0;
  Slot b = 0;
  // A load has pressed one through the other.
  bool pressed = false;
};

struct ContactList {
  std::vector<Contact> contacts;
  std::vector<Crossing> crossings;
  std::vector<const SolidPiece*> solids;
  // Of the three slots of an edge contact that has a place on something that turns, as in Anchor.
  std::vector<std::array<Vec2f, 3>> arms;

  void clear() {
    contacts.clear();
    crossings.clear();
    solids.clear();
    arms.clear();
  }
};

}  // namespace weft::physics
