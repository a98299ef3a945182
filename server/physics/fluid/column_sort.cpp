#include "physics/fluid/column_sort.hpp"

#include "physics/radix_sort.hpp"

namespace weft::physics {
namespace {

// Of the particles in use, where they will be.
struct SortExtent {
  Vec2f low{ParticleArrays::kUnusedPlace, ParticleArrays::kUnusedPlace};
  Vec2f high = -low;
  std::size_t count = 0;

  void add(const SortExtent& other) {
    low = {lesser(low.x, other.low.x), lesser(low.y, other.low.y)};
    high = {greater(high.x, other.high.x), greater(high.y, other.high.y)};
    count += other.count;
  }
};

}  // namespace

std::vector<std::uint32_t> ColumnSort::sort(ParticleArrays& particles, float width, float steps_ahead) {
  sort_entries(particles, width, steps_ahead);
  std::vector<std::uint32_t> column_starts = assign_lanes();
  reorder(particles);
  return column_starts;
}

void ColumnSort::sort_entries(const ParticleArrays& particles, float width, float steps_ahead) {
  constexpr float kLevelsPerWidth = 4;
  const auto ahead = [&](std::uint32_t i) { return particles.position[i] + particles.step[i] * steps_ahead; };
  std::vector<SortExtent> parts(block_count(particles.size(), kParticlesPerBlock));
  parallel_for(particles.size(), kParticlesPerBlock, [&](Block block) {
    SortExtent part;
    for (auto i = static_cast<std::uint32_t>(block.begin); i < block.end; ++i) {
      if (particles.is_used(i)) part.add({ahead(i), ahead(i), 1});
    }
    parts[block.index] = part;
  });
  SortExtent extent;
  for (const SortExtent& part : parts) extent.add(part);

  const Vec2f scale{1 / width, kLevelsPerWidth / width};
  const auto entry_at = [&](Vec2f at, std::uint32_t particle) {
    return Entry{static_cast<std::uint32_t>((at.x - extent.low.x) * scale.x),
                 static_cast<std::uint32_t>((at.y - extent.low.y) * scale.y), particle};
  };
  // Unused lanes go after all others, and are then dropped.
  Entry last = entry_at(extent.high, ParticleArrays::kUnused);
  ++last.column;
  entries_.resize(particles.size());
  parallel_for(particles.size(), kParticlesPerBlock, [&](Block block) {
    for (auto i = static_cast<std::uint32_t>(block.begin); i < block.end; ++i)
      entries_[i] = particles.is_used(i) ? entry_at(ahead(i), i) : last;
  });
  radix_sort(entries_, spare_entries_, last.level, [](const Entry& entry) { return entry.level; });
  radix_sort(entries_, spare_entries_, last.column, [](const Entry& entry) { return entry.column; });
  entries_.resize(extent.count);
}

std::vector<std::uint32_t> ColumnSort::assign_lanes() {
  // By block, the entries that begin a column.
  std::vector<std::vector<std::uint32_t>> found(block_count(entries_.size(), kParticlesPerBlock));
  parallel_for(entries_.size(), kParticlesPerBlock, [&](Block block) {
    std::vector<std::uint32_t> own;
    for (auto i = static_cast<std::uint32_t>(block.begin); i < block.end; ++i) {
      if (i == 0 || entries_[i].column != entries_[i - 1].column) own.push_back(i);
    }
    found[block.index] = std::move(own);
  });
  std::vector<std::uint32_t> firsts;
  for (const std::vector<std::uint32_t>& own : found) firsts.insert(firsts.end(), own.begin(), own.end());
  const std::size_t columns = firsts.size();
  firsts.push_back(static_cast<std::uint32_t>(entries_.size()));
  std::vector<std::uint32_t> starts(columns + 1);
  for (std::size_t i = 0; i < columns; ++i)
    starts[i + 1] = starts[i] + static_cast<std::uint32_t>(block_count(firsts[i + 1] - firsts[i], kCluster));

  order_.resize(std::size_t{starts.back()} * kCluster);
  parallel_for(columns, block_count(columns, found.size()), [&](Block block) {
    for (std::size_t column = block.begin; column < block.end; ++column) {
      std::uint32_t lane = starts[column] * kCluster;
      for (std::uint32_t i = firsts[column]; i < firsts[column + 1]; ++i)
        order_[lane++] = entries_[i].particle;
      while (lane % kCluster != 0) order_[lane++] = ParticleArrays::kUnused;
    }
  });
  return starts;
}

void ColumnSort::reorder(ParticleArrays& particles) {
  const auto permute = [&](auto& values, auto& spare, auto unused) {
    if (values.empty()) return;
    spare.resize(order_.size());
    parallel_for(order_.size(), kParticlesPerBlock, [&](Block block) {
      std::transform(order_.data() + block.begin, order_.data() + block.end, &spare[block.begin],
                     [old = values.data(), unused](std::uint32_t from) {
                       return from == ParticleArrays::kUnused ? unused : old[from];
                     });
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
  permute(particles.layers, spare_layers_, 0);
  permute(particles.source, spare_sources_, ParticleArrays::kUnused);
  for (FloatArray* sums : {&particles.fullness, &particles.push.x, &particles.push.y, &particles.pressure})
    sums->resize(order_.size());
}

}  // namespace weft::physics
