#pragma once

#include <span>

#include "core/parallel.hpp"
#include "physics/fluid/particle_arrays.hpp"

namespace weft::physics {

// Some columns side by side, which one thread works on at a time. How many bands there are depends on the
// threads, so no result may depend on where one ends.
struct Band {
  std::uint32_t index = 0;
  std::uint32_t first_column = 0;
  std::uint32_t end_column = 0;
  std::uint32_t first_cluster = 0;
  std::uint32_t end_cluster = 0;

  std::uint32_t first_particle() const { return first_cluster * kCluster; }
  std::uint32_t end_particle() const { return end_cluster * kCluster; }
};

// A search whose cost only the TickMeter bounds goes in rounds, and the meter hears of it between them. A
// band stops for the round after this much work, in which it allocates a megabyte or two at most.
inline constexpr std::uint64_t kBandWorkPerRound = 250'000;

template <class Body>
void for_each_band(std::span<const Band> bands, const Body& body) {
  parallel_for(bands.size(), [&](std::size_t index) { body(bands[index]); });
}

}  // namespace weft::physics
