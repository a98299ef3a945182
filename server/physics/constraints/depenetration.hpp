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

struct LoneOverlap {
  Slot a = 0;
  Slot b = 0;
  float depth = 0;
};

// Moves lone bodies that overlap apart, without giving them speed: the same kernel, on shifts in place of
// steps.
class Depenetration {
 public:
  // After the last substep.
  void solve(SolverData& data, const ContactList& list, std::span<const LoneOverlap> overlaps,
             const NarrowPhase& narrow_phase);

  std::size_t bytes() const;

 private:
  // The constraints within one region.
  struct alignas(kLineBytes) Section {
    std::vector<SingleContact> constraints;
    // Its contacts with other regions, which go with the others.
    std::vector<std::uint32_t> crossing;
  };

  void choose(const Points& points, const ContactList& list, std::span<const LoneOverlap> overlaps);
  void add(const Points& points, const Contact& contact, std::vector<SingleContact>& constraints);
  void move_bodies(SolverData& data, const NarrowPhase& narrow_phase) const;

  std::vector<Quad> shifts_;
  std::vector<Quad> places_;
  std::vector<std::uint8_t> marked_;
  std::vector<Section> regions_;
  std::vector<SingleContact> others_;
};

}  // namespace weft::physics
