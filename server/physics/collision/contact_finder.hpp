#pragma once

#include <span>
#include <vector>

#include "physics/collision/broad_phase.hpp"
#include "physics/collision/collision_filters.hpp"
#include "physics/collision/narrow_phase.hpp"
#include "physics/collision/small_parts.hpp"
#include "physics/collision/solid_sweep.hpp"

namespace weft::physics {

// The broad and middle phases: finds every point, edge and convex part whose envelopes meet, and measures
// their contacts.
class ContactFinder {
 public:
  explicit ContactFinder(NarrowPhase& narrow_phase) : narrow_phase_(narrow_phase) {}

  void lay_out(const SolverData& data);
  void find(SolverData& data, const SolidSweep& solids, int substeps_left, ContactList& list);
  void add_solids(SolverData& data, const SolidSweep& solids, std::size_t first_meeting, int substeps_left,
                  ContactList& list);

  std::size_t outline_points() const { return outline_points_; }
  std::size_t bytes() const { return broad_phase_.bytes() + small_parts_.bytes(); }

 private:
  // A contour, a solid link or a rigid body's part, as a stretch of the vertex arrays. The last has one
  // vertex, at its middle.
  struct Part {
    std::uint32_t owner = 0;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    // In the NarrowPhase, and in SmallParts.
    std::uint32_t convex = kNoIndex;
    std::uint32_t small = kNoIndex;
    // A solid link's second owner.
    std::uint32_t far_owner = kNoIndex;
    // Of its points and edges; and as in Contact.
    float radius = 0;
    float size = 0;
    Surface surface;
    bool closed : 1 = false;
    // As in StructureTraits.
    bool inextensible : 1 = false;
    bool is_surface : 1 = false;
    // As in ActiveBody.
    bool compact : 1 = false;
    bool lone : 1 = false;
    bool scales : 1 = false;
    bool turns : 1 = false;
    bool is_disc : 1 = false;

    bool is_beam() const { return far_owner != kNoIndex; }
    std::uint32_t edges() const { return closed ? count : count - 1; }
    std::uint32_t after(std::uint32_t vertex) const {
      return vertex + 1 == first + count ? first : vertex + 1;
    }
  };

  struct Vertex {
    Anchor anchor;
    // From it to the farthest place that belongs to it.
    float radius = 0;
    // What it is known by in a ContactLoad.
    std::uint64_t key = 0;
    // Its envelope, grown by its radius.
    Vec2 centre;
    double reach = 0;

    Slot slot() const { return anchor.slot; }
    void enclose(const Points& points) {
      centre = points.envelope_centre(slot()) + wide(points.arm(anchor));
      reach = points.reach[slot()] + radius;
    }
  };

  // What decides whether a vertex, or the part round it, can meet another in this search.
  struct Approach {
    Approach() = default;
    Approach(const Vertex& vertex, Vec2 at, const Points& points, float substeps);

    Vec2 position;
    Vec2f travel;
    float radius = 0;
    // As in Points.
    float reach = 0;
    // Its margin, and how far its turning moves its outline.
    float slack = 0;
    Slot slot = 0;
    std::uint64_t key = 0;
    bool yields = false;
    bool is_still = false;
  };

  // One search, with what its steps share.
  class Search;

  static Part part_of(const SolverData& data, std::uint32_t owner);
  void add_beam(const SolverData& data, ObjectId id, const JointDef& link);
  void enclose(const Points& points, float substeps);
  void add_solid(const SolverData& data, const SolidSweep::Disc& disc, const SolidPiece* solid,
                 int substeps_left, ContactList& list);

  NarrowPhase& narrow_phase_;
  std::vector<Part> parts_;
  std::vector<Vertex> vertices_;
  std::vector<Vec2> positions_;
  std::vector<Rect> boxes_;
  // Of the parts that have one vertex.
  std::vector<Approach> approaches_;
  SmallParts small_parts_;
  CollisionFilters filters_;
  BroadPhase broad_phase_;
  std::size_t outline_points_ = 0;
  // False for cloths and at most one rope, which all pass in front of each other.
  bool any_may_collide_ = false;
};

}  // namespace weft::physics
