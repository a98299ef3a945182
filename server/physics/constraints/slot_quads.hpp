#pragma once

#include <limits>
#include <vector>

#include "physics/constraints/batches.hpp"
#include "physics/footprint.hpp"

namespace weft::physics {

// The slots that contacts and joints act on, copied block by block into the form that their kernels gather
// from.
//
// It also keeps the warm start: the sum, for each slot, of what the stored impulses do to it. Whatever the
// sweeps change is added to that sum, so that no pass over the constraints is needed to apply it.
class SlotQuads {
 public:
  void clear(const Points& points) {
    offsets_.assign(points.count / kBlock, kAbsent);
    firsts_.clear();
    warm_.clear();
  }

  // What a batch knows this slot by, from now until `clear`.
  [[gnu::always_inline]] Offset offset(Slot slot) {
    if (offsets_[slot / kBlock] == kAbsent) [[unlikely]]
      add_block(slot / kBlock);
    return offsets_[slot / kBlock] + offset_of<Quad>(slot % kBlock);
  }

  // Adds a stored impulse to the warm start of the slot with this offset.
  [[gnu::always_inline]] void add_impulse(const Points& points, Offset offset, Vec2f impulse, float torque) {
    const std::uint32_t index = offset / sizeof(Quad);
    const std::uint32_t lane = index % kBlock;
    const Slot slot = firsts_[index / kBlock] + lane;
    WarmStart& warm = warm_[index / kBlock];
    warm.x[lane] += impulse.x * points.inverse_mass[slot];
    warm.y[lane] += impulse.y * points.inverse_mass[slot];
    warm.turn[lane] += torque * points.inverse_inertia[slot];
  }
  void forget_impulses() { std::ranges::fill(warm_, WarmStart{}); }
  void warm_start(Points& points) const { kernels::warm_start(points, firsts_, warm_.data()); }

  QuadArrays copy_in(const Points& points, bool with_axes) {
    steps_.resize(firsts_.size() * kBlock);
    places_.resize(steps_.size());
    if (with_axes) axes_.resize(steps_.size());
    kernels::copy_in(points, firsts_, steps_.data(), places_.data(), with_axes ? axes_.data() : nullptr);
    return {steps_.data(), places_.data(), axes_.data()};
  }
  // `stores` tells whether the impulses behind the changes are kept for the next substep.
  void copy_out(Points& points, bool stores) {
    kernels::copy_out(points, firsts_, steps_.data(), stores ? warm_.data() : nullptr, true);
  }
  // Adds the changes to the warm start alone.
  void store_impulses(Points& points) {
    kernels::copy_out(points, firsts_, steps_.data(), warm_.data(), false);
  }

  std::size_t bytes() const { return footprint::of(warm_, steps_, places_, axes_); }

 private:
  static constexpr std::uint32_t kAbsent = std::numeric_limits<std::uint32_t>::max();
  using QuadArray = std::vector<Quad, LineAllocator<Quad>>;

  void add_block(std::uint32_t block) {
    offsets_[block] = offset_of<Quad>(firsts_.size() * kBlock);
    firsts_.push_back(block * kBlock);
    warm_.emplace_back();
  }

  // Of each block of slots, the offset of its first; and of each block here, its first slot.
  std::vector<Offset> offsets_;
  std::vector<Slot> firsts_;
  std::vector<WarmStart> warm_;
  QuadArray steps_;
  QuadArray places_;
  QuadArray axes_;
};

}  // namespace weft::physics
