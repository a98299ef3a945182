#include "snapshot/codec/water_delta_encoder.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace weft::snapshot {
namespace {

// Hysteresis: a node leaves its level once it is this far from it, so a calm surface does not shimmer.
constexpr int kFillsToLeave = kFillsPerLevel * 3 / 4;
// A velocity only hints at the flow. It may be off by one spacing a second and this share of itself.
constexpr float kVelocitySlack = 0.1F;
constexpr double kDropStepsPerSpacing = 8;
// A drop is looked for among this many of the frame before. One that is missed costs only bytes.
constexpr std::size_t kDropsSearched = 32;

Word follow_velocity(Word sent, float velocity) {
  const float error = std::abs(velocity - static_cast<float>(static_cast<std::int32_t>(sent)));
  return error < 1 + kVelocitySlack * std::abs(velocity) && std::abs(velocity) >= 0.5F ? sent
                                                                                       : quantise(velocity);
}

SentTile follow_tile(const SentTile& sent, const WaterTile& tile) {
  SentTile next{.key = tile.key,
                .values = {follow_velocity(sent.values[0], tile.velocity.x),
                           follow_velocity(sent.values[1], tile.velocity.y), tile.owner}};
  for (std::size_t node = 0; node < kTileNodes; ++node) {
    const int fill = tile.fills[node];
    const bool stays = std::abs(fill - sent.levels[node] * kFillsPerLevel) <= kFillsToLeave;
    next.levels[node] =
        stays ? sent.levels[node] : static_cast<std::uint8_t>((fill + kFillsPerLevel / 2) / kFillsPerLevel);
  }
  return next;
}

// Gathers how tiles change, in the order of their keys. To a decoder a tile that it lacks is all zeros.
class TileChanges {
 public:
  void add(const SentTile& before, const SentTile& after) {
    if (before == after) return;
    const auto first_node = static_cast<Word>(keys_.size() * kTileNodes);
    keys_.push_back(after.key);
    for (std::size_t i = 0; i < values_.size(); ++i) values_[i].push_back(after.values[i] - before.values[i]);
    if (before.levels == after.levels) return;
    for (Word node = 0; node < kTileNodes; ++node) {
      const int change = after.levels[node] - before.levels[node];
      if (change == 0) continue;
      gaps_.push_back(first_node + node - next_node_);
      next_node_ = first_node + node + 1;
      levels_.push_back(static_cast<Word>(change));
    }
  }

  void write(Packer& out) const {
    out.indices(keys_);
    for (const std::vector<Word>& changes : values_) write_series(out, changes);
    out.varint(gaps_.size());
    write_series(out, gaps_);
    write_series(out, levels_);
  }

 private:
  std::vector<std::uint32_t> keys_;
  std::array<std::vector<Word>, 3> values_;
  std::vector<Word> gaps_;
  std::vector<Word> levels_;
  Word next_node_ = 0;
};

std::vector<SentTile> advance_tiles(std::span<const SentTile> before, std::span<const WaterTile> tiles,
                                    Packer& out) {
  TileChanges changes;
  std::vector<SentTile> after;
  after.reserve(tiles.size());
  auto old = before.begin();
  for (const WaterTile& tile : tiles) {
    for (; old != before.end() && old->key < tile.key; ++old) changes.add(*old, {old->key});
    const SentTile none{tile.key};
    const SentTile& sent = old != before.end() && old->key == tile.key ? *old++ : none;
    const SentTile next = follow_tile(sent, tile);
    const bool is_dry = next.levels == none.levels;
    changes.add(sent, is_dry ? none : next);
    if (!is_dry) after.push_back(next);
  }
  for (; old != before.end(); ++old) changes.add(*old, {old->key});
  changes.write(out);
  return after;
}

// Particles have no names, but keep their order. A drop goes on from one whose motion leads to it.
Plan plan_drops(std::span<const WaterDrop> before, std::span<const WaterDrop> after, Tick ticks) {
  const float seconds = static_cast<float>(ticks) / kTicksPerSecond;
  Plan plan;
  for (const WaterDrop& drop : after) {
    const auto candidates = before.first(std::min(before.size(), kDropsSearched));
    const auto found = std::ranges::find_if(candidates, [&](const WaterDrop& old) {
      const Vec2f way = (old.velocity + drop.velocity) * (seconds / 2);
      return length_squared(drop.position - old.position - way) < 0.25F + 0.05F * length_squared(way);
    });
    if (found == candidates.end()) {
      plan.append(Plan::Action::add, 1);
      continue;
    }
    const auto gone = static_cast<std::size_t>(found - candidates.begin());
    plan.append(Plan::Action::drop, gone);
    plan.append(Plan::Action::move, 1);
    before = before.subspan(gone + 1);
  }
  plan.append(Plan::Action::drop, before.size());
  return plan;
}

void stage_drops(Tracks& tracks, std::span<const WaterDrop> drops) {
  const std::span<Word> x = tracks.stage(0, drops.size());
  const std::span<Word> y = tracks.stage(1, drops.size());
  for (std::size_t i = 0; i < drops.size(); ++i) {
    x[i] = quantise(drops[i].position.x * kDropStepsPerSpacing);
    y[i] = quantise(drops[i].position.y * kDropStepsPerSpacing);
  }
}

}  // namespace

void WaterDeltaEncoder::advance(const Snapshot& snapshot, Tick ticks, Packer& out) {
  std::erase_if(pools_, [&](const auto& known) {
    if (std::ranges::binary_search(snapshot.pools, known.first, {}, &PoolSnapshot::id)) return false;
    out.varint(known.first);
    out.varint(0);
    return true;
  });
  for (const auto& [id, grid] : snapshot.pools) {
    Pool& pool = pools_[id];
    if (pool.grid == grid) continue;
    out.varint(id);
    out.varint(grid->particles);
    pool.tiles = advance_tiles(pool.tiles, grid->tiles, out);
    stage_drops(pool.drops, grid->drops);
    const auto before = pool.grid ? std::span(pool.grid->drops) : std::span<const WaterDrop>();
    pool.drops.advance(plan_drops(before, grid->drops, ticks), out);
    pool.grid = grid;
  }
}

void WaterDeltaEncoder::write_keyframe(Packer& out) const {
  for (const auto& [id, pool] : pools_) {
    out.varint(id);
    out.varint(pool.grid->particles);
    TileChanges changes;
    for (const SentTile& tile : pool.tiles) changes.add({tile.key}, tile);
    changes.write(out);
    pool.drops.write_keyframe(out);
  }
}

}  // namespace weft::snapshot
