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

// Kernels find a member of an array of structs by its index in quads.
template <class T>
inline constexpr std::uint32_t kQuadsIn = sizeof(T) / sizeof(Quad);

}  // namespace weft::physics
