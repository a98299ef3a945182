#pragma once

#include <vector>

#include "physics/collision/narrow_phase.hpp"
#include "physics/constraints/batches.hpp"
#include "physics/footprint.hpp"

namespace weft::physics {

// Less overlap than this, beyond what its load explains, is left to a contact's own gentle push.
inline bool is_lone_overlap(const Contact& contact) {
  return contact.edit_overlap * static_cast<float>(contact.is_lone()) > lesser(0.004F * contact.size, 5e-4F);
}

// Moves lone bodies that overlap apart, without giving them speed: the same kernel, on shifts in place of
// steps.
class Depenetration {
 public:
  // After the last substep.
  void solve(SolverData& data, const ContactList& list, std::span<const std::uint32_t> overlaps,
             const NarrowPhase& narrow_phase);

  std::size_t bytes() const { return footprint::of(shifts_, places_, marked_, constraints_); }

 private:
  std::vector<Quad> shifts_;
  std::vector<Quad> places_;
  std::vector<std::uint8_t> marked_;
  std::vector<SingleContact> constraints_;
};

}  // namespace weft::physics
