#pragma once

#include <vector>

#include "core/parallel.hpp"

namespace weft {

// A `parallel_for` in which `body(block, list)` appends to a list. `all` gets what they append, in the order
// of the blocks.
template <class Item, class Body>
void parallel_collect(std::size_t items, std::size_t per_block, std::vector<Item>& all, const Body& body) {
  if (items <= per_block || ThreadTeam::size() == 1) {
    parallel_for(items, per_block, [&](Block block) { body(block, all); });
    return;
  }
  std::vector<std::vector<Item>> lists(block_count(items, per_block));
  parallel_for(items, per_block, [&](Block block) { body(block, lists[block.index]); });
  for (const std::vector<Item>& list : lists) all.insert(all.end(), list.begin(), list.end());
}

}  // namespace weft
