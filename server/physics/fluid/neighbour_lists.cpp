#include "physics/fluid/neighbour_lists.hpp"

#include "physics/fluid/sph.hpp"

namespace weft::physics {

void BandNeighbours::begin(const Band& band) {
  band_ = band;
  column_ = band.first_column;
  next_cluster_ = first_inner_ = band.first_cluster;
  most_waiting_ = 0;
  lasts_.resize(band.end_cluster - band.first_cluster);
  starts_.resize(lasts_.size() + 1);
}

void BandNeighbours::search(const ParticleArrays& particles, const ParticleColumns& columns, float reach) {
  work_ = 0;
  while (!is_done() && work_ < kBandWorkPerRound) {
    const std::uint32_t first = columns.first_cluster(column_);
    if (next_cluster_ == first) columns.open_windows(column_, reach, windows_);
    add_list(particles, columns, reach);
    if (next_cluster_ < columns.first_cluster(column_ + 1)) continue;
    most_waiting_ = std::max(most_waiting_, windows_.size() * (start(next_cluster_) - start(first)));
    ++column_;
  }
}

inline void BandNeighbours::add_list(const ParticleArrays& particles, const ParticleColumns& columns,
                                     float reach) {
  // Of sifting one cluster, and of both passes over one neighbour.
  constexpr std::uint64_t kSiftWork = 3;
  constexpr std::uint64_t kNeighbourWork = 4;
  const std::uint32_t cluster = next_cluster_++;
  const std::size_t candidates = columns.slide_windows(cluster, reach, windows_);
  const std::size_t most = start(cluster) + (candidates + 1) * kCluster;
  if (most > neighbours_.size()) neighbours_.resize(most + most / 4);
  std::uint32_t* list = &neighbours_[start(cluster)];
  const std::uint32_t found = sph::sift(particles, columns.box_of(cluster), reach, windows_, list);
  starts_[next_cluster_ - band_.first_cluster] = start(cluster) + found;
  lasts_[cluster - band_.first_cluster] = list[found - 1] / kCluster;
  if (list[0] < band_.first_particle()) first_inner_ = next_cluster_;
  work_ += kSiftWork * (candidates + windows_.size()) + kNeighbourWork * found;
}

void BandNeighbours::make_room_for_pairs() {
  std::uint32_t last = 0;
  std::uint32_t longest = 0;
  ring_size_ = 1;
  end_inner_ = first_inner_;
  for (std::uint32_t cluster = first_inner_; cluster < band_.end_cluster; ++cluster) {
    last = std::max(last, last_of(cluster));
    if (last < band_.end_cluster) ++end_inner_;
    ring_size_ = std::max(ring_size_, start(std::min(last + 1, band_.end_cluster)) - start(cluster));
    longest = std::max(longest, start(cluster + 1) - start(cluster));
  }
  // A list that starts near the ring's end runs on past it.
  const std::size_t floats = (std::size_t{start(first_inner_)} + ring_size_ + longest) * kCluster;
  if (floats <= pair_values_.size()) return;
  pair_values_ = FloatArray();
  pair_values_.resize(floats + floats / 8);
}

void NeighbourLists::find(const ParticleArrays& particles, const ParticleColumns& columns, float reach,
                          TickMeter& meter) {
  // With the room that a list has to grow.
  constexpr std::size_t kNeighbourBytes = 6;
  constexpr std::size_t kPairBytes = 5 * kCluster;
  bands_.resize(std::max(bands_.size(), columns.bands().size()));
  for (bool is_first = true, is_done = false; !is_done; is_first = false) {
    for_each_band(columns.bands(), [&](const Band& band) {
      if (is_first) of(band).begin(band);
      of(band).search(particles, columns, reach);
    });
    std::size_t found = 0;
    std::size_t waiting = 0;
    is_done = true;
    for (const Band& band : columns.bands()) {
      const BandNeighbours& lists = of(band);
      meter.spend(Load::water, lists.work_);
      found += lists.start(lists.next_cluster_);
      waiting = std::max(waiting, lists.most_waiting_);
      is_done &= lists.is_done();
    }
    bytes_ = kNeighbourBytes * found + kPairBytes * std::min(waiting, found);
    meter.hold(Load::water, bytes_);
  }
}

}  // namespace weft::physics
