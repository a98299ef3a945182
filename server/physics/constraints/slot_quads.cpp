#include "physics/constraints/slot_quads.hpp"

#include "physics/state/shares.hpp"

namespace weft::physics {
namespace {

// Calls `body(first, part)` for each thread's part of `firsts`.
template <class Body>
void share_blocks(std::span<const Slot> firsts, const Body& body) {
  for_each_share(firsts.size(), kLeastSharedBodies / kBlock, [&](Block share) {
    body(share.begin, firsts.subspan(share.begin, share.end - share.begin));
  });
}

}  // namespace

void SlotQuads::lay_out(const SolverData& data) {
  compact_blocks_.clear();
  for (const ActiveBody& active : data.bodies) {
    const std::uint32_t block = active.first_slot / kBlock;
    if (active.is_compact() && (compact_blocks_.empty() || compact_blocks_.back() != block))
      compact_blocks_.push_back(block);
  }
}

void SlotQuads::add_compact_bodies() {
  for (const std::uint32_t block : compact_blocks_) {
    if (offsets_[block] == kAbsent) add_block(block);
  }
}

void SlotQuads::forget_impulses() { std::ranges::fill(warm_, WarmStart{}); }

void SlotQuads::warm_start(Points& points) const {
  if (firsts_.empty()) return;
  share_blocks(firsts_, [&](std::size_t first, std::span<const Slot> part) {
    kernels::warm_start(points, part, warm_.data() + first);
  });
}

QuadArrays SlotQuads::copy_in(const Points& points, bool with_axes) {
  steps_.resize(first_quad(firsts_.size()));
  places_.resize(steps_.size());
  if (with_axes) axes_.resize(steps_.size());
  share_blocks(firsts_, [&](std::size_t first, std::span<const Slot> part) {
    const std::size_t quad = first_quad(first);
    kernels::copy_in(points, part, steps_.data() + quad, places_.data() + quad,
                     with_axes ? axes_.data() + quad : nullptr);
  });
  return {steps_.data(), places_.data(), axes_.data()};
}

void SlotQuads::copy_changes(Points& points, bool stores, bool moves) {
  share_blocks(firsts_, [&](std::size_t first, std::span<const Slot> part) {
    kernels::copy_out(points, part, steps_.data() + first_quad(first),
                      stores ? warm_.data() + first : nullptr, moves);
  });
}

}  // namespace weft::physics
