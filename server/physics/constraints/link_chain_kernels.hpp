#pragma once

#include <vector>

#include "physics/state/points.hpp"

namespace weft::physics {

// The points and the links of a Chain, in its order: link `i` goes from point `i` to point `i + 1`. Each
// array has zeros before its start and after its end, which spare the kernels their special cases.
class ChainArrays {
 public:
  // The most doubles in a kernel's vector. Sums are kept in this many parts on every processor.
  static constexpr std::size_t kLanes = 4;

  enum Array : std::uint8_t {
    // Of the points.
    kX,
    kY,
    kStepX,
    kStepY,
    kInverseMass,
    // Of a rope's links, as in Link. A joint has zeros.
    kRest,
    kReducedMass,
    kCreep,
    kElasticity,
    kLean,
    kLength,
    kSubstepImpulse,
    // Of all links.
    kDirectionX,
    kDirectionY,
    kCompliance,
    kError,
    kImpulse,
    // For a kernel's own use.
    kFirstScratch,
    kSecondScratch,
    kArrays
  };

  // Points that have consecutive slots.
  struct Run {
    std::uint32_t first_point = 0;
    Slot first_slot = 0;
    std::uint32_t count = 0;
  };

  // Only the kernels need the zeros.
  ChainArrays(std::size_t links, bool is_for_kernels)
      : links_(links),
        stride_(is_for_kernels ? (links / kLanes + 2) * kLanes : links + 1),
        values_(kArrays * stride_ + 2 * kLanes) {}

  std::size_t links() const { return links_; }
  double* operator[](Array array) { return &values_[kLanes + array * stride_]; }
  // From this array and the next.
  Vec2 pair(Array x, std::size_t i) { return {(*this)[x][i], (*this)[x][stride_ + i]}; }

  std::vector<Run> runs;

 private:
  std::size_t links_;
  std::size_t stride_;
  std::vector<double, LineAllocator<double>> values_;
};

namespace kernels {

// Copies in the points, damps the bending of the ropes as LinkSolver::damp_bending does, and linearises their
// links as Link::linearise does. Tells whether all of those are plain.
bool linearise_chain(ChainArrays& chain, const Points& points, double bend_damping);
// Finds the impulses. Tells whether the ropes' links are still plain under them.
bool solve_chain(ChainArrays& chain);
// Twice the kinetic energy that they would add.
double energy_of_impulses(ChainArrays& chain);
void apply_impulses(ChainArrays& chain, Points& points);

// Of so many links of a rope from this slot on, at the end of the substep.
bool any_link_longer(const Points& points, Slot first, std::size_t count, float metres);

}  // namespace kernels
}  // namespace weft::physics
