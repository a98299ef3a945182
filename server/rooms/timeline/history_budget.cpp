#include "rooms/timeline/history_budget.hpp"

#include <algorithm>

#include "rooms/timeline/past.hpp"

namespace weft::rooms {

void HistoryBudget::join(Past& past) {
  const std::scoped_lock lock(mutex_);
  members_.push_back(&past);
}

void HistoryBudget::leave(Past& past) {
  const std::scoped_lock lock(mutex_);
  std::erase(members_, &past);
}

void HistoryBudget::settle() {
  if (used_bytes_ <= limit_bytes_) return;
  const std::scoped_lock lock(mutex_);
  while (used_bytes_ > limit_bytes_ && !members_.empty()) {
    Past& largest = **std::ranges::max_element(members_, {}, &Past::shrinkable_bytes);
    if (largest.shrinkable_bytes() == 0) return;
    largest.shrink();
  }
}

}  // namespace weft::rooms
