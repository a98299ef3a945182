#pragma once

#include <span>
#include <vector>

#include "physics/collision/narrow_phase.hpp"
#include "physics/footprint.hpp"
#include "physics/state/solver_data.hpp"

namespace weft::physics {

// Finds the solids that each point and each part of a rigid body can reach, and sweeps its step against them.
// The sweep is a substep's last pass, so whatever the solvers did, no point and no part's core enters a
// solid.
class SolidSweep {
 public:
  // A point, or the core of a part.
  struct Disc {
    Anchor anchor;
    float radius = 0;
    std::uint32_t part = kNoIndex;
    // It is at least this far from all of its solids.
    float clearance = 0;
    // Its last meeting.
    std::uint32_t last = kNoIndex;
  };

  // A disc, and a solid that it can reach.
  struct Meeting {
    std::uint32_t disc = 0;
    // That disc's meeting before this one.
    std::uint32_t earlier = kNoIndex;
    const SolidPiece* solid = nullptr;
  };

  // With the room that its list has to grow.
  static constexpr std::size_t kMeetingBytes = 2 * sizeof(Meeting);

  // Finds the solids within each envelope.
  void find(SolverData& data, const NarrowPhase& parts) { find(data, parts, false); }
  // Does the same, and gives the awake bodies that are inside a solid. If there are any, not all solids are
  // found: the caller moves those bodies, and searches again.
  std::vector<Body*> find_inside_solids(SolverData& data, const NarrowPhase& parts);
  // Adds those within the new envelopes of these slots, which are in order.
  void find_more(SolverData& data, const NarrowPhase& parts, std::span<const Slot> slots);
  // In the order that they were found in.
  std::span<const Meeting> meetings() const { return meetings_; }

  const Disc& disc(const Meeting& meeting) const { return discs_[meeting.disc]; }

  void sweep(SolverData& data);

  std::size_t bytes() const { return footprint::of(discs_, meetings_); }

 private:
  class BodySearch;

  void find(SolverData& data, const NarrowPhase& parts, bool until_inside);
  void find_near_bodies(SolverData& data);
  void stop(SolverData& data, Disc& disc) const;

  // The owners that any solid is near, each with the box round its envelopes.
  std::vector<std::pair<std::uint32_t, Rect>> near_bodies_;
  std::vector<Disc> discs_;
  std::vector<Meeting> meetings_;
  // For each slot and then for each part, its index in `discs_` if it has one.
  std::vector<std::uint32_t> disc_indices_;
  // The owners that a search found inside a solid.
  std::vector<std::uint32_t> inside_;
};

}  // namespace weft::physics
