#pragma once

#include <span>
#include <vector>

#include "physics/state/solver_data.hpp"

namespace weft::physics {

// Where a joint or a link keeps the bodies that it joins from colliding.
class CollisionFilters {
 public:
  // Their points do not collide within `reach` of either end.
  struct Filter {
    std::pair<std::uint32_t, std::uint32_t> owners;
    Slot a = 0;
    Slot b = 0;
    double reach = 0;
  };

  void lay_out(const SolverData& data);

  std::span<const Filter> between(std::uint32_t a, std::uint32_t b) const {
    const auto [low, high] = std::minmax(a, b);
    const std::span of_low(filters_.data() + firsts_[low], filters_.data() + firsts_[low + 1]);
    return std::ranges::equal_range(of_low, high, {},
                                    [](const Filter& filter) { return filter.owners.second; });
  }

  [[gnu::always_inline]] bool any_between(std::uint32_t a, std::uint32_t b) const {
    constexpr std::uint32_t kFew = 8;
    const std::uint32_t low = std::min(a, b);
    if (firsts_[low + 1] - firsts_[low] > kFew) return !between(a, b).empty();
    bool any = false;
    for (std::uint32_t i = firsts_[low]; i < firsts_[low + 1]; ++i)
      any |= filters_[i].owners.second == std::max(a, b);
    return any;
  }

  static bool covers(std::span<const Filter> filters, Slot slot, const SolverData& data);

 private:
  void add(const SolverData& data, const JointDef& joint);

  // In order, and where those of each lower owner start.
  std::vector<Filter> filters_;
  std::vector<std::uint32_t> firsts_;
};

}  // namespace weft::physics
