#pragma once

#include <vector>

#include "physics/state/water_state.hpp"

namespace weft::physics {

// The model's particles by place, for edits and taps. Unlike ParticleColumns it takes more, one at a time.
class ParticleHash {
 public:
  struct Entry {
    Vec2 position;
    double spacing = 0;
    Layers layers = 0;
    std::uint32_t next = 0;
  };

  // Holds those that bear on the area, and expects so many more of the given spacing or a finer one.
  ParticleHash(const WaterState& water, const Rect& area, double spacing, std::size_t more);

  void add(Vec2 position, const WaterDef& water);
  // How much of a particle's surroundings they would fill there. Amid water at rest it is 1.
  double fullness(Vec2 place, const WaterDef& water) const;
  // Whether one is within its own spacing of the place.
  bool is_wet(Vec2 place) const;

 private:
  static constexpr std::uint32_t kEnd = ~0U;

  std::int64_t cell(double coordinate) const {
    return static_cast<std::int64_t>(std::floor(coordinate / cell_size_));
  }
  std::size_t bucket(std::int64_t column, std::int64_t row) const;
  template <class Visit>
  void near(Vec2 place, const Visit& visit) const;

  double cell_size_ = 0;
  std::vector<std::uint32_t> heads_;
  std::vector<Entry> entries_;
};

}  // namespace weft::physics
