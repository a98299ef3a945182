#pragma once

#include <span>
#include <vector>

#include "physics/collision/narrow_phase.hpp"
#include "physics/footprint.hpp"

namespace weft::physics {

// Restitution. Before a substep is solved, each contact that is about to hit takes one whole collision of its
// two sides, which keeps their momentum and adds no energy. Then the other contacts of those two are looked
// at again, so that a blow passes along a row of balls, and comes back from a wall.
class Impacts {
 public:
  // Whether a contact that closes this fast could bounce within so many substeps.
  static bool may_bounce(const Contact& contact, float approach, float substeps, const SolverData& data);

  // The list has been replaced.
  void forget() { indexed_ = 0; }
  // Starts from these contacts, which have just been measured. Gives the others that it has measured.
  std::span<const std::uint32_t> bounce(SolverData& data, ContactList& list, NarrowPhase& narrow_phase,
                                        std::span<const std::uint32_t> close);

  std::size_t bytes() const { return footprint::of(earlier_, queue_, queued_); }

 private:
  void index(const ContactList& list, const Points& points);

  // For each slot its last end of a contact, and for each such end the one before. An end is three times its
  // contact's index, plus 0, 1 or 2.
  std::vector<std::uint32_t> last_;
  std::vector<std::uint32_t> earlier_;
  std::uint32_t indexed_ = 0;
  std::vector<std::uint32_t> queue_;
  std::vector<std::uint8_t> queued_;
};

}  // namespace weft::physics
