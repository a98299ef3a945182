#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <numeric>
#include <vector>

namespace weft::physics {

// Union-find. A set goes by its lowest member, whatever the order of the joins.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t size = 0) : parents_(size) {
    std::iota(parents_.begin(), parents_.end(), 0U);
  }

  std::uint32_t find(std::uint32_t i) {
    while (parents_[i] != i) i = parents_[i] = parents_[parents_[i]];
    return i;
  }

  // False if they were in one set already.
  [[gnu::always_inline]] bool join(std::uint32_t a, std::uint32_t b) {
    if (parents_[a] == parents_[b]) return false;
    a = find(a);
    b = find(b);
    parents_[std::max(a, b)] = std::min(a, b);
    return a != b;
  }

  // Threads may call these two at once (Anderson and Woll 1991). A parent is only ever replaced by a lower
  // member of the same set, so one that is out of date does no harm.
  std::uint32_t find_concurrently(std::uint32_t i) {
    for (std::uint32_t parent = parent_of(i); parent != i; parent = parent_of(i)) {
      const std::uint32_t grandparent = parent_of(parent);
      if (grandparent == parent) return parent;
      std::atomic_ref(parents_[i]).store(grandparent, std::memory_order_relaxed);
      i = grandparent;
    }
    return i;
  }

  [[gnu::always_inline]] void join_concurrently(std::uint32_t a, std::uint32_t b) {
    while (parent_of(a) != parent_of(b)) {
      a = find_concurrently(a);
      b = find_concurrently(b);
      std::uint32_t high = std::max(a, b);
      if (a == b || std::atomic_ref(parents_[high])
                        .compare_exchange_weak(high, std::min(a, b), std::memory_order_relaxed))
        return;
    }
  }

 private:
  std::uint32_t parent_of(std::uint32_t i) {
    return std::atomic_ref(parents_[i]).load(std::memory_order_relaxed);
  }

  std::vector<std::uint32_t> parents_;
};

}  // namespace weft::physics
