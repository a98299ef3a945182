#include "physics/fluid/particle_columns.hpp"

#include <array>
#include <bit>
#include <numeric>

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

int ParticleColumns::make_entries(const ParticleArrays& particles, float width, float steps_ahead) {
  constexpr float kLevelsPerWidth = 4;
  const auto ahead = [&](std::uint32_t i) { return particles.position[i] + particles.step[i] * steps_ahead; };
  constexpr float kFar = ParticleArrays::kUnusedPlace;
  Vec2f corner{kFar, kFar};
  float top = -kFar;
  entries_.resize(particles.size());
  std::size_t count = 0;
  for (std::uint32_t i = 0; i < particles.size(); ++i) {
    if (particles.source[i] == ParticleArrays::kUnused) continue;
    const Vec2f at = ahead(i);
    corner = {lesser(corner.x, at.x), lesser(corner.y, at.y)};
    top = greater(top, at.y);
    entries_[count++].particle = i;
  }
  entries_.resize(count);
  const Vec2f scale{1 / width, kLevelsPerWidth / width};
  const auto level = [&](float y) { return static_cast<std::uint32_t>((y - corner.y) * scale.y); };
  const auto level_bits = static_cast<int>(std::bit_width(count == 0 ? 0 : level(top)));
  highest_key_ = 0;
  for (Entry& entry : entries_) {
    const Vec2f at = ahead(entry.particle);
    const auto column = static_cast<std::uint32_t>((at.x - corner.x) * scale.x);
    entry.key = std::uint64_t{column} << level_bits | level(at.y);
    highest_key_ |= entry.key;
  }
  return level_bits;
}

// A radix sort, which is stable: no order depends on the library.
void ParticleColumns::sort_entries() {
  constexpr int kRadixBits = 10;
  constexpr std::uint64_t kRadix = 1U << kRadixBits;
  spare_entries_.resize(entries_.size());
  for (int shift = 0; highest_key_ >> shift != 0; shift += kRadixBits) {
    std::array<std::uint32_t, kRadix> starts{};
    for (const Entry& entry : entries_) ++starts[(entry.key >> shift) % kRadix];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (const Entry& entry : entries_) spare_entries_[starts[(entry.key >> shift) % kRadix]++] = entry;
    entries_.swap(spare_entries_);
  }
}

void ParticleColumns::sort(ParticleArrays& particles, float width, float steps_ahead) {
  const int level_bits = make_entries(particles, width, steps_ahead);
  sort_entries();
  order_.clear();
  column_starts_.assign(1, 0);
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    order_.push_back(entries_[i].particle);
    if (i + 1 < entries_.size() && (entries_[i].key ^ entries_[i + 1].key) >> level_bits == 0) continue;
    column_starts_.push_back(static_cast<std::uint32_t>((order_.size() + kCluster - 1) / kCluster));
    order_.resize(std::size_t{column_starts_.back()} * kCluster, ParticleArrays::kUnused);
  }
  reorder(particles);
}

void ParticleColumns::reorder(ParticleArrays& particles) {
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
  for (FloatArray* values :
       {&particles.step.x, &particles.step.y, &particles.external.x, &particles.external.y, &particles.strain,
        &particles.compression, &particles.viscosity})
    permute(*values, spare_floats_, 0.0F);
  for (FloatArray* values : {&particles.spacing, &particles.density}) permute(*values, spare_floats_, 1.0F);
  std::vector<std::int32_t> layers;
  permute(particles.layers, layers, 0);
  std::vector<std::uint32_t> source;
  permute(particles.source, source, ParticleArrays::kUnused);
  for (FloatArray* sums : {&particles.fullness, &particles.push.x, &particles.push.y, &particles.pressure})
    sums->resize(order_.size());
}

void ParticleColumns::fit(const ParticleArrays& particles) {
  boxes_.resize(column_starts_.back());
  bounds_.resize(boxes_.size());
  column_bounds_.resize(column_starts_.size() - 1);
  sph::fit_boxes(particles, boxes_);
  for (std::uint32_t column = 0; column < columns(); ++column) {
    const std::uint32_t first = column_starts_[column];
    Bound across{boxes_[first].min.x, boxes_[first].max.x};
    for (std::uint32_t i = first; i < column_starts_[column + 1]; ++i) {
      bounds_[i] = {boxes_[i].min.y, boxes_[i].max.y};
      across = {lesser(across.low, boxes_[i].min.x), greater(across.high, boxes_[i].max.x)};
    }
    column_bounds_[column] = across;
    make_monotonic(std::span(bounds_).subspan(first, column_starts_[column + 1] - first));
  }
  make_monotonic(column_bounds_);
}

Rect ParticleColumns::box(const ParticleArrays& particles) const {
  Rect all = kNowhere;
  for (std::uint32_t column = 0; column < columns(); ++column) {
    all = joined(all, {{column_bounds_[column].low, bounds_[column_starts_[column]].low},
                       {column_bounds_[column].high, bounds_[column_starts_[column + 1] - 1].high}});
  }
  return {particles.origin + all.min, particles.origin + all.max};
}

void ParticleColumns::find_neighbours(const ParticleArrays& particles, float reach, TickMeter& meter) {
  // Of sifting one cluster, and of both passes over one neighbour.
  constexpr std::uint64_t kSiftWork = 3;
  constexpr std::uint64_t kNeighbourWork = 4;
  list_starts_.resize(boxes_.size() + 1);
  std::vector<sph::Window> windows;
  std::size_t count = 0;
  for (std::uint32_t column = 0; column < columns(); ++column) {
    const auto own = std::span(boxes_).subspan(column_starts_[column],
                                               column_starts_[column + 1] - column_starts_[column]);
    const float low = std::ranges::min(own, {}, [](const Box& box) { return box.min.x; }).min.x - reach;
    const float high = std::ranges::max(own, {}, [](const Box& box) { return box.max.x; }).max.x + reach;
    windows.clear();
    for (std::uint32_t other = first_reaching(column_bounds_, 0, columns(), low);
         other < columns() && column_bounds_[other].low <= high; ++other)
      windows.push_back({column_starts_[other], column_starts_[other], column_starts_[other + 1]});

    for (std::uint32_t cluster = column_starts_[column]; cluster < column_starts_[column + 1]; ++cluster) {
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

void ParticleColumns::size_ring(TickMeter& meter) {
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
