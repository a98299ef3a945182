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
  // A quad that stands still, for the lanes that a region's batches have left over. Each has a cache line.
  static constexpr Offset idle_offset(std::uint32_t region) {
    return static_cast<Offset>(region * kLineBytes);
  }

  void lay_out(const SolverData& data);
  void clear(const Points& points) {
    offsets_.assign(points.count / kBlock, kAbsent);
    firsts_.clear();
    warm_.clear();
  }

  // After this, any thread may ask for the offset of a ball or a rigid body.
  void add_compact_bodies();

  // What a batch knows this slot by, from now until `clear`.
  [[gnu::always_inline]] Offset offset(Slot slot) {
    if (offsets_[slot / kBlock] == kAbsent) [[unlikely]]
      add_block(slot / kBlock);
    return offsets_[slot / kBlock] + offset_of<Quad>(slot % kBlock);
  }

  // Adds a stored impulse to the warm start of the slot with this offset.
  [[gnu::always_inline]] void add_impulse(const Points& points, Offset offset, Vec2f impulse, float torque) {
    const std::uint32_t index = offset / sizeof(Quad) - kIdleQuads;
    const std::uint32_t lane = index % kBlock;
    const Slot slot = firsts_[index / kBlock] + lane;
    WarmStart& warm = warm_[index / kBlock];
    warm.x[lane] += impulse.x * points.inverse_mass[slot];
    warm.y[lane] += impulse.y * points.inverse_mass[slot];
    warm.turn[lane] += torque * points.inverse_inertia[slot];
  }
  void forget_impulses();
  void warm_start(Points& points) const;

  QuadArrays copy_in(const Points& points, bool with_axes);
  // `stores` tells whether the impulses behind the changes are kept for the next substep.
  void copy_out(Points& points, bool stores) { copy_changes(points, stores, true); }
  // Adds the changes to the warm start alone.
  void store_impulses(Points& points) { copy_changes(points, true, false); }

  std::size_t bytes() const { return footprint::of(warm_, steps_, places_, axes_); }

 private:
  static constexpr std::uint32_t kAbsent = std::numeric_limits<std::uint32_t>::max();
  // They come first.
  static constexpr std::uint32_t kIdleQuads = Regions::kMost * kLineBytes / sizeof(Quad);
  using QuadArray = std::vector<Quad, LineAllocator<Quad>>;

  static std::size_t first_quad(std::size_t block) { return kIdleQuads + block * kBlock; }
  void copy_changes(Points& points, bool stores, bool moves);
  void add_block(std::uint32_t block) {
    offsets_[block] = offset_of<Quad>(first_quad(firsts_.size()));
    firsts_.push_back(block * kBlock);
    warm_.emplace_back();
  }

  // Of each block of slots, the offset of its first; and of each block here, its first slot.
  std::vector<Offset> offsets_;
  std::vector<Slot> firsts_;
  // The blocks of slots that have a ball or a rigid body.
  std::vector<std::uint32_t> compact_blocks_;
  std::vector<WarmStart> warm_;
  QuadArray steps_;
  QuadArray places_;
  QuadArray axes_;
};

}  // namespace weft::physics
