#include "snapshot/water_rasteriser.hpp"

#include <algorithm>
#include <array>

namespace weft::snapshot {
namespace {

// Places are rounded to this part of a spacing, and the weights along one axis add up to as much.
constexpr std::uint32_t kPhases = 256;
// What one particle adds in all, and so the sum at a node in the midst of water.
constexpr std::uint32_t kWholeSum = kPhases * kPhases;
// From here on a node counts as full, so that the noise of the particles' places does not show.
constexpr std::uint32_t kFullSum = kWholeSum * 3 / 4;
// A tile with no node under this is far from any surface.
constexpr std::uint32_t kInnerSum = kWholeSum / 2;
// A particle is a drop where the grid has less than this at its place. Alone it makes 0.25 to 0.35 of the
// whole, and in a film one particle thick 0.5 to 0.6.
constexpr std::uint32_t kDropSum = kWholeSum * 45 / 100;
// No drop has so much at its nearest node.
constexpr std::uint32_t kNoDropSum = kWholeSum * 4 / 5;
constexpr std::uint32_t kRecentSide = 64;

constexpr auto kSplineWeights = [] {
  std::array<std::array<std::uint32_t, 3>, kPhases> weights{};
  const auto outer = [](std::uint32_t phase) { return (phase * phase + kPhases) / (2 * kPhases); };
  for (std::uint32_t phase = 0; phase < kPhases; ++phase)
    weights[phase] = {outer(kPhases - phase), kPhases - outer(kPhases - phase) - outer(phase), outer(phase)};
  return weights;
}();

std::uint32_t recent_slot(std::uint32_t key) {
  return key / kTileColumns % kRecentSide * kRecentSide + key % kRecentSide;
}

}  // namespace

WaterGrid WaterRasteriser::rasterise(std::span<const Source> sources, const Rect& bounds, double spacing) {
  clear();
  bounds_ = bounds;
  per_metre_ = 1 / spacing;
  for (const Source& source : sources) {
    owner_ = source.owner;
    for (const physics::WaterParticle& particle : source.particles) add(particle);
  }
  WaterGrid grid{.particles = nearest_nodes_.size(), .drops = take_out_drops(sources)};
  grid.tiles = tiles();
  return grid;
}

void WaterRasteriser::clear() {
  recent_.resize(std::size_t{kRecentSide} * kRecentSide);
  for (const Tally& tally : tallies_) recent_[recent_slot(tally.key)] = {};
  tallies_.clear();
  sums_.clear();
  nearest_nodes_.clear();
  first_nodes_.clear();
}

Vec2 WaterRasteriser::place_of(const physics::WaterParticle& particle) const {
  return (bounds_.clamp(particle.position) - bounds_.min) * per_metre_ + Vec2{kTileSide, kTileSide};
}

inline std::uint32_t WaterRasteriser::first_node_of(std::uint32_t column, std::uint32_t row) {
  const std::uint32_t key = row * kTileColumns + column;
  Recent& recent = recent_[recent_slot(key)];
  if (recent.key != key) recent = {key, find_tile(key)};
  return recent.first_node;
}

std::uint32_t WaterRasteriser::find_tile(std::uint32_t key) {
  const auto [found, is_new] = first_nodes_.try_emplace(key, static_cast<std::uint32_t>(sums_.size()));
  if (is_new) {
    tallies_.push_back({key, owner_});
    sums_.resize(sums_.size() + kTileNodes);
  }
  return found->second;
}

template <class Visit>
std::uint32_t WaterRasteriser::visit_nodes(const physics::WaterParticle& particle, Visit visit) {
  // Less half a spacing, which gives the first node, and plus half a phase, which rounds.
  const Vec2 corner = (place_of(particle) - Vec2{0.5, 0.5}) * double{kPhases} + Vec2{0.5, 0.5};
  const auto fine_x = static_cast<std::uint32_t>(corner.x);
  const auto fine_y = static_cast<std::uint32_t>(corner.y);
  const std::uint32_t left = fine_x / kPhases;
  const std::uint32_t bottom = fine_y / kPhases;
  const std::array columns{left / kTileSide, (left + 2) / kTileSide};
  const std::array rows{bottom / kTileSide, (bottom + 2) / kTileSide};
  const std::array firsts{first_node_of(columns[0], rows[0]), first_node_of(columns[1], rows[0]),
                          first_node_of(columns[0], rows[1]), first_node_of(columns[1], rows[1])};
  const auto node = [&](std::uint32_t across, std::uint32_t up) {
    const std::uint32_t x = left % kTileSide + across;
    const std::uint32_t y = bottom % kTileSide + up;
    return firsts[y / kTileSide * 2 + x / kTileSide] + y % kTileSide * kTileSide + x % kTileSide;
  };
  for (std::uint32_t up = 0; up < 3; ++up) {
    for (std::uint32_t across = 0; across < 3; ++across) {
      visit(sums_[node(across, up)],
            kSplineWeights[fine_x % kPhases][across] * kSplineWeights[fine_y % kPhases][up]);
    }
  }
  return node(1, 1);
}

void WaterRasteriser::add(const physics::WaterParticle& particle) {
  const std::uint32_t nearest =
      visit_nodes(particle, [](std::uint32_t& sum, std::uint32_t weight) { sum += weight; });
  nearest_nodes_.push_back(nearest);
  Tally& tally = tallies_[nearest / kTileNodes];
  ++tally.particles;
  tally.velocities += particle.velocity;
  // Boyer and Moore's majority vote.
  if (tally.lead == 0) tally.owner = owner_;
  tally.lead = tally.owner == owner_ ? tally.lead + 1 : tally.lead - 1;
}

std::vector<WaterDrop> WaterRasteriser::take_out_drops(std::span<const Source> sources) {
  std::vector<const physics::WaterParticle*> lone;
  auto nearest = nearest_nodes_.begin();
  for (const Source& source : sources) {
    for (const physics::WaterParticle& particle : source.particles) {
      if (sums_[*nearest++] >= kNoDropSum) continue;
      std::uint64_t weighted = 0;
      visit_nodes(particle, [&](std::uint64_t sum, std::uint32_t weight) { weighted += sum * weight; });
      if (weighted / kWholeSum < kDropSum) lone.push_back(&particle);
    }
  }
  std::vector<WaterDrop> drops;
  drops.reserve(lone.size());
  for (const physics::WaterParticle* particle : lone) {
    visit_nodes(*particle, [](std::uint32_t& sum, std::uint32_t weight) { sum -= weight; });
    drops.push_back({Vec2f(place_of(*particle)), particle->velocity * static_cast<float>(per_metre_)});
  }
  return drops;
}

std::vector<WaterTile> WaterRasteriser::tiles() const {
  constexpr std::uint32_t kFullFill = kFullLevel * kFillsPerLevel;
  std::vector<WaterTile> tiles;
  for (std::size_t i = 0; i < tallies_.size(); ++i) {
    const auto sums = std::span(sums_).subspan(i * kTileNodes).first<kTileNodes>();
    std::uint32_t least = sums[0];
    std::uint32_t most = 0;
    for (const std::uint32_t sum : sums) {
      least = std::min(least, sum);
      most = std::max(most, sum);
    }
    if (most == 0) continue;
    const Tally& tally = tallies_[i];
    const auto share = static_cast<float>(per_metre_ / std::max(1U, tally.particles));
    WaterTile tile{.key = tally.key, .velocity = tally.velocities * share, .owner = tally.owner};
    if (least >= kInnerSum) {
      tile.fills.fill(kFullFill);
    } else {
      std::ranges::transform(sums, tile.fills.begin(), [](std::uint32_t sum) {
        return static_cast<std::uint8_t>(std::min(sum, std::uint32_t{kFullSum}) * kFullFill / kFullSum);
      });
    }
    tiles.push_back(tile);
  }
  std::ranges::sort(tiles, {}, &WaterTile::key);
  return tiles;
}

}  // namespace weft::snapshot
