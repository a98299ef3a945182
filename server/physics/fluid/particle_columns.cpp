#include "physics/fluid/particle_columns.hpp"

#include "physics/fluid/sph.hpp"

namespace weft::physics {
namespace {

void make_monotonic(std::span<ParticleColumns::Bound> bounds) {
  for (std::size_t i = 1, last = bounds.size() - 1; i < bounds.size(); ++i) {
    bounds[i].high = greater(bounds[i].high, bounds[i - 1].high);
    bounds[last - i].low = lesser(bounds[last - i].low, bounds[last - i + 1].low);
  }
}

}  // namespace

void ParticleColumns::sort(ParticleArrays& particles, float width, float steps_ahead) {
  column_starts_ = sort_.sort(particles, width, steps_ahead);
  boxes_.resize(column_starts_.back());
  bounds_.resize(boxes_.size());
  column_spans_.resize(columns());
  cut_bands();
}

// Each thread's share is cut into bands that get narrower, so that few clusters are at an edge, and what is
// left to steal or to wait for at the end of a loop is small.
void ParticleColumns::cut_bands() {
  constexpr std::size_t kBandsPerThread = 5;
  // The edges of each take memory that the meter is not told of.
  constexpr std::size_t kMostBands = 32;
  const std::size_t threads = std::min(ThreadTeam::size(), kMostBands);
  const std::size_t per_share = threads == 1 ? 1 : std::min(kBandsPerThread, kMostBands / threads);
  const std::size_t share = per_share * per_share;
  bands_.clear();
  for (std::uint32_t i = 0, first = 0; i < threads * per_share; ++i) {
    const std::size_t left = per_share - 1 - i % per_share;
    const std::size_t cluster =
        boxes_.size() * ((i / per_share + 1) * share - left * left) / (threads * share);
    const auto end = static_cast<std::uint32_t>(std::ranges::lower_bound(column_starts_, cluster) -
                                                column_starts_.begin());
    if (end == first) continue;
    bands_.push_back(
        {static_cast<std::uint32_t>(bands_.size()), first, end, column_starts_[first], column_starts_[end]});
    first = end;
  }
  extents_.resize(bands_.size());
}

void ParticleColumns::fit(const ParticleArrays& particles) {
  for_each_band(bands_, [&](const Band& band) { extents_[band.index] = fit(particles, band); });
  column_bounds_ = column_spans_;
  make_monotonic(column_bounds_);
  whole_ = {};
  for (const Extent& extent : extents_)
    whole_ = {joined(whole_.box, extent.box), greater(whole_.longest_step, extent.longest_step)};
}

ParticleColumns::Extent ParticleColumns::fit(const ParticleArrays& particles, const Band& band) {
  sph::fit_boxes(particles, band, boxes_);
  Rect all = kNowhere;
  for (std::uint32_t column = band.first_column; column < band.end_column; ++column) {
    const std::uint32_t first = column_starts_[column];
    const std::uint32_t end = column_starts_[column + 1];
    Bound across{boxes_[first].min.x, boxes_[first].max.x};
    for (std::uint32_t i = first; i < end; ++i) {
      bounds_[i] = {boxes_[i].min.y, boxes_[i].max.y};
      across = {lesser(across.low, boxes_[i].min.x), greater(across.high, boxes_[i].max.x)};
    }
    column_spans_[column] = across;
    make_monotonic(std::span(bounds_).subspan(first, end - first));
    all = joined(all, {{across.low, bounds_[first].low}, {across.high, bounds_[end - 1].high}});
  }
  return {{particles.origin + all.min, particles.origin + all.max}, sph::longest_step(particles, band)};
}

void ParticleColumns::open_windows(std::uint32_t column, float reach, std::vector<Window>& windows) const {
  const float low = column_spans_[column].low - reach;
  const float high = column_spans_[column].high + reach;
  windows.clear();
  for (std::uint32_t other = first_reaching(column_bounds_, 0, columns(), low);
       other < columns() && column_bounds_[other].low <= high; ++other)
    windows.push_back({column_starts_[other], column_starts_[other], column_starts_[other + 1]});
}

}  // namespace weft::physics
