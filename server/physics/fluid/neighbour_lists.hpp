#pragma once

#include <span>
#include <vector>

#include "physics/fluid/particle_columns.hpp"
#include "physics/tick_meter.hpp"

namespace weft::physics {

// For each cluster of one band, the particles within reach of its box, in order.
class alignas(kLineBytes) BandNeighbours {
 public:
  const Band& band() const { return band_; }
  std::span<const std::uint32_t> of(std::uint32_t cluster) const {
    return {&neighbours_[start(cluster)], start(cluster + 1) - start(cluster)};
  }
  // The cluster that the last of them is in.
  std::uint32_t last_of(std::uint32_t cluster) const { return lasts_[cluster - band_.first_cluster]; }
  // The clusters from the first of these up to the second have no neighbour in another band.
  std::uint32_t first_inner() const { return first_inner_; }
  std::uint32_t end_inner() const { return end_inner_; }

  void make_room_for_pairs();
  // Room for a float for each neighbour and lane. From the first inner cluster on it is a ring, so that of an
  // inner one lasts only until clusters after the last neighbour of this and all earlier inner ones use
  // theirs.
  float* pair_values(std::uint32_t cluster) {
    const std::uint32_t ring = std::min(start(cluster), start(first_inner_));
    return &pair_values_[std::size_t{ring + (start(cluster) - ring) % ring_size_} * kCluster];
  }

 private:
  friend class NeighbourLists;

  std::uint32_t start(std::uint32_t cluster) const { return starts_[cluster - band_.first_cluster]; }
  bool is_done() const { return next_cluster_ == band_.end_cluster; }
  void begin(const Band& band);
  // For one round.
  void search(const ParticleArrays& particles, const ParticleColumns& columns, float reach);
  void add_list(const ParticleArrays& particles, const ParticleColumns& columns, float reach);

  Band band_;
  // How far the search has got, and its work in the last round.
  std::uint32_t column_ = 0;
  std::uint32_t next_cluster_ = 0;
  std::uint64_t work_ = 0;
  // About the most neighbours that wait for their forces at once, by the columns so far.
  std::size_t most_waiting_ = 0;
  std::vector<ParticleColumns::Window> windows_;

  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> lasts_;
  std::vector<std::uint32_t> neighbours_;
  std::uint32_t first_inner_ = 0;
  std::uint32_t end_inner_ = 0;
  FloatArray pair_values_;
  // In neighbours.
  std::uint32_t ring_size_ = 1;
};

class NeighbourLists {
 public:
  void find(const ParticleArrays& particles, const ParticleColumns& columns, float reach, TickMeter& meter);

  BandNeighbours& of(const Band& band) { return bands_[band.index]; }
  const BandNeighbours& of(const Band& band) const { return bands_[band.index]; }
  // What one thread needs. With more, the edges of the bands keep their pair values too.
  std::size_t bytes() const { return bytes_; }

 private:
  std::vector<BandNeighbours> bands_;
  std::size_t bytes_ = 0;
};

}  // namespace weft::physics
