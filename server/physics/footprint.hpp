#pragma once

#include <cstddef>
#include <vector>

// The heap that things take in the model and in the solver's arrays while they are awake, less their
// contacts. The figures are measured and rounded up; tests/unit/world/memory_test.cpp holds them to the real
// heap.
namespace weft::physics::footprint {

inline constexpr std::size_t kBody = 1950;
inline constexpr std::size_t kJoint = 1300;
inline constexpr std::size_t kShape = 640;
inline constexpr std::size_t kTerrain = 8000;
inline constexpr std::size_t kWaterParticle = 260;

constexpr std::size_t ball() { return kBody + 600; }
constexpr std::size_t rope(std::size_t points) { return kBody + 600 + 850 * points; }
constexpr std::size_t soft_body(std::size_t points) { return kBody + 550 * points; }

// Its slots are padded to whole vectors, and by two rows.
constexpr std::size_t cloth(std::size_t columns, std::size_t rows, std::size_t links) {
  const std::size_t slots = (columns + 1) * (rows + 3) + 192;
  const std::size_t border = 2 * (columns + rows);
  return kBody + 4000 + 144 * slots + 85 * columns * rows + 30 * links + 100 * border;
}

// What these vectors have allocated.
template <class... Vectors>
std::size_t of(const Vectors&... vectors) {
  // NOLINTNEXTLINE(bugprone-sizeof-expression): a vector may hold pointers.
  return ((vectors.capacity() * sizeof(typename Vectors::value_type)) + ...);
}

}  // namespace weft::physics::footprint
