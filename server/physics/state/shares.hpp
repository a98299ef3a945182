#pragma once

#include "core/parallel.hpp"

namespace weft::physics {

// A pass over fewer bodies than this is not worth sharing.
inline constexpr std::size_t kLeastSharedBodies = 1000;

// Calls `body(block)` for one equal share of the items for each thread, or for all at once if there are fewer
// than `least`. It is for a pass that is short or even, where it matters most that each thread keeps to its
// own data. No result may depend on the cuts.
template <class Body>
void for_each_share(std::size_t items, std::size_t least, const Body& body) {
  if (items < least) return body(Block{0, 0, items});
  parallel_for(items, block_count(items, ThreadTeam::size()), body);
}

}  // namespace weft::physics
