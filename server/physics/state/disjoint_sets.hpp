#pragma once

#include <algorithm>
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

 private:
  std::vector<std::uint32_t> parents_;
};

}  // namespace weft::physics
