#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace weft::physics {

// One value for each lane of a batch.
template <class T, std::size_t N>
struct alignas(N * sizeof(T)) Lanes : std::array<T, N> {};

// What one load fetches of a slot, a part or a contact.
struct alignas(16) Quad {
  float x = 0;
  float y = 0;
  float turn = 0;
  float weight = 0;
};

// Kernels know a quad by its offset in bytes, which saves a shift in each of their many loads.
using Offset = std::uint32_t;

template <class T>
constexpr Offset offset_of(std::size_t index) {
  return static_cast<Offset>(index * sizeof(T));
}

inline const Quad& quad_at(const void* start, Offset offset) {
  return *reinterpret_cast<const Quad*>(static_cast<const std::byte*>(start) + offset);
}
inline Quad& quad_at(void* start, Offset offset) {
  return *reinterpret_cast<Quad*>(static_cast<std::byte*>(start) + offset);
}

}  // namespace weft::physics
