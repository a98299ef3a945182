#include "physics/fluid/particle_rows.hpp"

#include <array>
#include <bit>
#include <numeric>

#include "physics/fluid/sph.hpp"

namespace weft::physics {
namespace {

void make_monotonic(std::span<ParticleRows::Bound> bounds) {
  for (std::size_t i = 1, last = bounds.size() - 1; i < bounds.size(); ++i) {
    bounds[i].high = greater(bounds[i].high, bounds[i - 1].high);
    bounds[last - i].low = lesser(bounds[last - i].low, bounds[last - i + 1].low);
  }
}

}  // namespace

int ParticleRows::make_entries(const ParticleArrays& particles, float row_height, float steps_ahead) {
  constexpr float kColumnsPerRowHeight = 4;
  const auto ahead = [&](std::uint32_t i) { return particles.position[i] + particles.step[i] * steps_ahead; };
  constexpr float kFar = ParticleArrays::kUnusedPlace;
  Vec2f corner{kFar, kFar};
  float right = -kFar;
  entries_.resize(particles.size());
  std::size_t count = 0;
  for (std::uint32_t i = 0; i < particles.size(); ++i) {
    if (particles.source[i] == ParticleArrays::kUnused) continue;
    const Vec2f at = ahead(i);
    corner = {lesser(corner.x, at.x), lesser(corner.y, at.y)};
    right = greater(right, at.x);
    entries_[count++].particle = i;
  }
  entries_.resize(count);
  const Vec2f scale{kColumnsPerRowHeight / row_height, 1 / row_height};
  const auto column = [&](float x) { return static_cast<std::uint32_t>((x - corner.x) * scale.x); };
  const auto column_bits = static_cast<int>(std::bit_width(count == 0 ? 0 : column(right)));
  highest_key_ = 0;
  for (Entry& entry : entries_) {
    const Vec2f at = ahead(entry.particle);
    const auto row = static_cast<std::uint32_t>((at.y - corner.y) * scale.y);
    entry.key = std::uint64_t{row} << column_bits | column(at.x);
    highest_key_ |= entry.key;
  }
  return column_bits;
}

// A radix sort, which is stable: no order depends on the library.
void ParticleRows::sort_entries() {
  constexpr int kDigitBits = 10;
  constexpr std::uint64_t kDigits = 1U << kDigitBits;
  spare_entries_.resize(entries_.size());
  for (int shift = 0; highest_key_ >> shift != 0; shift += kDigitBits) {
    std::array<std::uint32_t, kDigits> starts{};
    for (const Entry& entry : entries_) ++starts[(entry.key >> shift) % kDigits];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (const Entry& entry : entries_) spare_entries_[starts[(entry.key >> shift) % kDigits]++] = entry;
    entries_.swap(spare_entries_);
  }
}

void ParticleRows::sort(ParticleArrays& particles, float row_height, float steps_ahead) {
  const int column_bits = make_entries(particles, row_height, steps_ahead);
  sort_entries();
  order_.clear();
  row_starts_.assign(1, 0);
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    order_.push_back(entries_[i].particle);
    if (i + 1 < entries_.size() && (entries_[i].key ^ entries_[i + 1].key) >> column_bits == 0) continue;
    row_starts_.push_back(static_cast<std::uint32_t>((order_.size() + kCluster - 1) / kCluster));
    order_.resize(std::size_t{row_starts_.back()} * kCluster, ParticleArrays::kUnused);
  }
  reorder(particles);
}

void ParticleRows::reorder(ParticleArrays& particles) {
  const auto permute = [&](auto& values, auto& spare, auto unused) {
    if (values.empty()) return;
    spare.resize(order_.size());
    std::ranges::transform(order_, spare.begin(), [&](std::uint32_t from) {
      return from == ParticleArrays::kUnused ? unused : values[from];
    });
    values.swap(spare);
  };
  for (FloatArray* values : {&particles.position.x, &particles.position.y})
    permute(*values, spare_floats_, ParticleArrays::kUnusedPlace);
  for (FloatArray* values : {&particles.step.x, &particles.step.y, &particles.external.x,
                             &particles.external.y, &particles.strain, &particles.viscosity})
    permute(*values, spare_floats_, 0.0F);
  for (FloatArray* values : {&particles.spacing, &particles.density}) permute(*values, spare_floats_, 1.0F);
  std::vector<std::int32_t> layers;
  permute(particles.layers, layers, 0);
  std::vector<std::uint32_t> source;
  permute(particles.source, source, ParticleArrays::kUnused);
  for (FloatArray* sums :
       {&particles.fullness, &particles.filling, &particles.push.x, &particles.push.y, &particles.pressure})
    sums->resize(order_.size());
}

void ParticleRows::fit(const ParticleArrays& particles) {
  boxes_.resize(row_starts_.back());
  bounds_.resize(boxes_.size());
  row_bounds_.resize(row_starts_.size() - 1);
  sph::fit_boxes(particles, boxes_);
  for (std::uint32_t row = 0; row < rows(); ++row) {
    const std::uint32_t first = row_starts_[row];
    Bound height{boxes_[first].min.y, boxes_[first].max.y};
    for (std::uint32_t i = first; i < row_starts_[row + 1]; ++i) {
      bounds_[i] = {boxes_[i].min.x, boxes_[i].max.x};
      height = {lesser(height.low, boxes_[i].min.y), greater(height.high, boxes_[i].max.y)};
    }
    row_bounds_[row] = height;
    make_monotonic(std::span(bounds_).subspan(first, row_starts_[row + 1] - first));
  }
  make_monotonic(row_bounds_);
}

Rect ParticleRows::box(const ParticleArrays& particles) const {
  Rect all = kNowhere;
  for (std::uint32_t row = 0; row < rows(); ++row) {
    all = joined(all, {{bounds_[row_starts_[row]].low, row_bounds_[row].low},
                       {bounds_[row_starts_[row + 1] - 1].high, row_bounds_[row].high}});
  }
  return {particles.origin + all.min, particles.origin + all.max};
}

void ParticleRows::find_neighbours(const ParticleArrays& particles, float reach, TickMeter& meter) {
  // Of sifting one cluster, and of both passes over one neighbour.
  constexpr std::uint64_t kSiftWork = 3;
  constexpr std::uint64_t kNeighbourWork = 4;
  list_starts_.resize(boxes_.size() + 1);
  std::vector<sph::Window> windows;
  std::size_t count = 0;
  for (std::uint32_t row = 0; row < rows(); ++row) {
    const auto own = std::span(boxes_).subspan(row_starts_[row], row_starts_[row + 1] - row_starts_[row]);
    const float low = std::ranges::min(own, {}, [](const Box& box) { return box.min.y; }).min.y - reach;
    const float high = std::ranges::max(own, {}, [](const Box& box) { return box.max.y; }).max.y + reach;
    windows.clear();
    for (std::uint32_t other = first_reaching(row_bounds_, 0, rows(), low);
         other < rows() && row_bounds_[other].low <= high; ++other)
      windows.push_back({row_starts_[other], row_starts_[other], row_starts_[other + 1]});

    for (std::uint32_t cluster = row_starts_[row]; cluster < row_starts_[row + 1]; ++cluster) {
      const Bound span{bounds_[cluster].low - reach, bounds_[cluster].high + reach};
      std::size_t candidates = 0;
      for (sph::Window& window : windows) {
        while (window.to < window.end && bounds_[window.to].low <= span.high) ++window.to;
        while (window.from < window.to && bounds_[window.from].high < span.low) ++window.from;
        candidates += window.to - window.from;
      }
      const std::size_t most = count + (candidates + 1) * kCluster;
      meter.hold(Load::water, kNeighbourBytes * most);
      if (most > neighbours_.size()) neighbours_.resize(most + most / 4);
      list_starts_[cluster] = static_cast<std::uint32_t>(count);
      const std::size_t found = sph::sift(particles, boxes_[cluster], reach, windows, &neighbours_[count]);
      count += found;
      meter.spend(Load::water, kSiftWork * (candidates + windows.size()) + kNeighbourWork * found);
    }
  }
  list_starts_.back() = static_cast<std::uint32_t>(count);
  size_ring(meter);
}

void ParticleRows::size_ring(TickMeter& meter) {
  std::uint32_t last = 0;
  std::uint32_t longest = 0;
  ring_size_ = 1;
  for (std::uint32_t cluster = 0; cluster < boxes_.size(); ++cluster) {
    last = std::max(last, last_neighbour(cluster));
    ring_size_ = std::max(ring_size_, list_starts_[last + 1] - list_starts_[cluster]);
    longest = std::max(longest, list_starts_[cluster + 1] - list_starts_[cluster]);
  }
  meter.hold(Load::water, list_bytes());
  // A list that starts near the end runs on past it.
  if (const std::size_t floats = (std::size_t{ring_size_} + longest) * kCluster; floats > pair_values_.size())
    pair_values_.resize(floats);
}

}  // namespace weft::physics
