#pragma once

#include <vector>

#include "physics/fluid/particle_arrays.hpp"

namespace weft::physics {

// Puts particles in order: by column, and upwards within each. Unused lanes fill a column's last cluster.
class ColumnSort {
 public:
  // Goes by where the particles will be in so many steps. `particles` may have unused lanes already. Gives
  // the first cluster of each column that has any, and then the number of clusters.
  std::vector<std::uint32_t> sort(ParticleArrays& particles, float width, float steps_ahead);

 private:
  struct Entry {
    std::uint32_t column = 0;
    std::uint32_t level = 0;
    std::uint32_t particle = 0;
  };

  void sort_entries(const ParticleArrays& particles, float width, float steps_ahead);
  std::vector<std::uint32_t> assign_lanes();
  void reorder(ParticleArrays& particles);

  std::vector<Entry> entries_;
  std::vector<Entry> spare_entries_;
  // Where each lane's particle was before the sort.
  std::vector<std::uint32_t> order_;
  FloatArray spare_floats_;
  std::vector<std::int32_t> spare_layers_;
  std::vector<std::uint32_t> spare_sources_;
};

}  // namespace weft::physics
