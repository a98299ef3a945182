#pragma once

#include <span>
#include <vector>

#include "physics/collision/broad_phase.hpp"
#include "physics/collision/collision_filters.hpp"
#include "physics/collision/compact_parts.hpp"
#include "physics/collision/narrow_phase.hpp"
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
  std::size_t bytes() const { return broad_phase_.bytes(); }

 private:
  // A contour, a solid link or a rigid body's part, as a stretch of the vertex arrays. The last has one
  // vertex, at its middle.
  struct Part {
    std::uint32_t owner = 0;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    // In the NarrowPhase.
    std::uint32_t convex = kNoIndex;
    // A solid link's second owner.
    std::uint32_t far_owner = kNoIndex;
    // Of its points and edges; and as in Contact.
    float radius = 0;
    float size = 0;
    Surface surface;
    // As in Contact.
    Freedom freedom = Freedom::deformable;
    bool closed = false;
    // As in StructureTraits.
    bool inextensible = false;
    bool is_surface = false;
    bool turns = false;
    bool is_disc = false;
    bool is_rope = false;
    // A rope meets itself with every so many of its points, about a thickness apart, and the edges between
    // those. It is 0 for one that is too fine even so.
    std::uint8_t fold_stride = 0;
    // Of a ball or a rigid body that stays in its place, or on its joint, when a rope is pulled round it.
    bool can_be_wrapped = false;

    bool is_beam() const { return far_owner != kNoIndex; }
    std::uint32_t last() const { return first + count - 1; }
    std::uint32_t next_fold(std::uint32_t vertex) const { return std::min(vertex + fold_stride, last()); }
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
    // Of a rope: its length up to here, and how much it turns in that.
    float metres = 0;
    float turned = 0;

    Slot slot() const { return anchor.slot; }
    void enclose(const Points& points) {
      centre = points.envelope_centre(slot()) + wide(points.arm(anchor));
      reach = points.reach[slot()] + radius;
    }
  };

  // All that a pair of compact parts needs to be queued.
  struct alignas(16) Brief {
    std::uint32_t owner = 0;
    // In CompactParts.
    std::uint32_t compact = 0;
    Layers layers = 0;
    // 0 if it is not in CompactParts.
    std::uint8_t corners = 0;
    bool yields = false;
    bool is_jointed = false;
  };

  // One search, with what its steps share.
  class Search;

  static Part part_of(const SolverData& data, std::uint32_t owner);
  void add_part(const SolverData& data, const Part& part);
  void add_beam(const SolverData& data, ObjectId id, const JointDef& link);
  void add_contours(const SolverData& data, Part part);
  void enclose(const SolverData& data);
  // `follows_on` tells whether the part before is of the same rope.
  void measure_rope(const Part& part, bool follows_on);
  static std::uint8_t fold_stride(const Body& rope);
  void reach_wraps(const SolverData& data, const Part& part);
  // Leaves only those that are wrapped, for the search to find again.
  void forget_corners(SolverData& data);
  void add_solid(const SolverData& data, const SolidSweep::Disc& disc, const SolidPiece* solid,
                 int substeps_left, ContactList& list);

  NarrowPhase& narrow_phase_;
  std::vector<Part> parts_;
  std::vector<Vertex> vertices_;
  std::vector<Vec2> positions_;
  std::vector<Rect> boxes_;
  std::vector<Brief> briefs_;
  // Their owners.
  std::vector<std::uint32_t> ropes_;
  CompactParts compact_parts_;
  PairQueues queues_;
  CollisionFilters filters_;
  BroadPhase broad_phase_;
  std::size_t outline_points_ = 0;
  // Then no vertex is looked at.
  bool all_compact_ = false;
  // False for one body alone that passes in front of itself.
  bool any_may_collide_ = false;
};

}  // namespace weft::physics
