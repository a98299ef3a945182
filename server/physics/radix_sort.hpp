#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/parallel.hpp"

namespace weft::physics {

// Sorts by the bits of `key(item)` from `shift` on that `digits` has room for. Each thread counts a share of
// the items, and then moves them.
template <class Item, class Key>
void counting_sort(const std::vector<Item>& items, std::vector<Item>& sorted, std::uint32_t shift,
                   std::uint32_t digits, const Key& key) {
  // Fewer are moved sooner than another core could fetch them.
  constexpr std::size_t kLeastShare = 2048;
  const std::size_t share = std::max(block_count(items.size(), ThreadTeam::size()), kLeastShare);
  const std::size_t stride = digits + kLineBytes / sizeof(std::uint32_t);
  std::vector<std::uint32_t> places(block_count(items.size(), share) * stride);
  const auto for_each_item = [&](const auto& visit) {
    parallel_for(items.size(), share, [&](Block block) {
      std::uint32_t* own = &places[block.index * stride];
      const auto digit = [&key, shift, digits](const Item& item) {
        return key(item) >> shift & (digits - 1);
      };
      for (const Item& item : std::span(items).subspan(block.begin, block.end - block.begin))
        visit(item, own[digit(item)]);
    });
  };
  for_each_item([](const Item& /*item*/, std::uint32_t& count) { ++count; });
  for (std::uint32_t digit = 0, next = 0; digit < digits; ++digit) {
    for (std::size_t i = digit; i < places.size(); i += stride) next += std::exchange(places[i], next);
  }
  sorted.resize(items.size());
  for_each_item([out = sorted.data()](const Item& item, std::uint32_t& place) { out[place++] = item; });
}

// By `key(item)`, which is at most `highest`. It is stable, so no order depends on the library or the
// threads.
template <class Item, class Key>
void radix_sort(std::vector<Item>& items, std::vector<Item>& spare, std::uint32_t highest, const Key& key) {
  // More counts than this gives would not stay in the cache.
  constexpr std::size_t kMostDigitBits = 10;
  const auto bits = static_cast<std::uint32_t>(std::bit_width(highest));
  if (bits == 0) return;
  const auto digit_bits = static_cast<std::uint32_t>(block_count(bits, block_count(bits, kMostDigitBits)));
  for (std::uint32_t shift = 0; shift < bits; shift += digit_bits) {
    counting_sort(items, spare, shift, 1U << digit_bits, key);
    items.swap(spare);
  }
}

}  // namespace weft::physics
