#pragma once

#include <cstddef>

namespace weft::physics {

void* allocate_lines(std::size_t bytes);
void free_lines(void* array, std::size_t bytes);

// Starts each array on a cache line, so that the kernels' loads seldom straddle two.
template <class T>
struct LineAllocator {
  using value_type = T;

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_lines(count * sizeof(T))); }
  void deallocate(T* array, std::size_t count) { free_lines(array, count * sizeof(T)); }
  friend bool operator==(LineAllocator, LineAllocator) = default;
};

}  // namespace weft::physics
