#include "physics/state/line_allocator.hpp"

#include <gtest/gtest.h>

#include <cstdint>
#include <set>
#include <vector>

namespace weft::physics {
namespace {

using LineArray = std::vector<float, LineAllocator<float>>;

std::uintptr_t address_of(const LineArray& array) { return reinterpret_cast<std::uintptr_t>(array.data()); }

TEST(LineAllocator, StartsArraysOfAnySizeOnALine) {
  for (const std::size_t count : {1, 17, 32'767, 32'768, 32'769, 1'000'000})
    EXPECT_EQ(address_of(LineArray(count, 1)) % 64, 0U) << count;
}

TEST(LineAllocator, StartsLargeArraysAtDifferentPlacesInAPage) {
  const std::vector<LineArray> arrays(24, LineArray(65'536));
  std::set<std::uintptr_t> places;
  for (const LineArray& array : arrays) places.insert(address_of(array) % 4096);
  EXPECT_EQ(places.size(), arrays.size());
}

}  // namespace
}  // namespace weft::physics
