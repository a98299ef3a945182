#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "core/ids.hpp"

namespace weft::snapshot {

// Walks two lists that rise by id. Calls `gone(old)` for what only the first has, and `present(old, item)`
// for each item of the second, where `old` is null if it is new. An id among `fresh` counts as gone and new.
template <class Before, class After, class Gone, class Present>
void pair_by_id(Before& before, const After& after, std::span<const ObjectId> fresh, Gone gone,
                Present present) {
  std::size_t at = 0;
  for (const auto& item : after) {
    while (at < before.size() && before[at].id < item.id) gone(before[at++]);
    const bool known = at < before.size() && before[at].id == item.id;
    const bool goes_on = known && !std::ranges::binary_search(fresh, item.id);
    if (known && !goes_on) gone(before[at]);
    present(goes_on ? &before[at] : nullptr, item);
    if (known) ++at;
  }
  while (at < before.size()) gone(before[at++]);
}

}  // namespace weft::snapshot
