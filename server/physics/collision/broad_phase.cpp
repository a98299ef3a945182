#include "physics/collision/broad_phase.hpp"

#include <atomic>
#include <numeric>
#include <utility>

#include "physics/state/shares.hpp"

namespace weft::physics {
namespace {

// Several times the pairs of a packed pile. More than that is a crowd; see `find_some`.
constexpr std::size_t kMostPairsPerBox = 20;
// So that a small world is never taken for a crowd.
constexpr std::size_t kSparePairs = 1024;
// Of a box's shorter side. More padding lasts longer, and leaves more pairs to filter in each search.
constexpr float kPaddingShare = 0.08F;
// For so few, to test every pair is quicker than to sweep.
constexpr std::size_t kFewBoxes = 16;
// Where the boxes are in no order, each share sweeps nearly all of them.
constexpr std::size_t kMostShares = 8;
// Of finding the pairs, of sweeping a box, and of sorting the pairs; see TickMeter.
constexpr std::uint64_t kBoxWork = 50;
constexpr std::uint64_t kBoxSweepWork = 40;
constexpr std::uint64_t kPairWork = 10;

// Not positive if they overlap.
float gap_between(const FloatBox& a, const FloatBox& b) {
  return std::max(std::max(a.min.x - b.max.x, b.min.x - a.max.x),
                  std::max(a.min.y - b.max.y, b.min.y - a.max.y));
}

bool is_within(const FloatBox& box, const FloatBox& outer) {
  return outer.min.x <= box.min.x && outer.min.y <= box.min.y && outer.max.x >= box.max.x &&
         outer.max.y >= box.max.y;
}

}  // namespace

std::size_t BroadPhase::bytes() const {
  std::size_t sum = footprint::of(pairs_);
  for (const Share& share : shares_)
    sum += footprint::of(share.near, share.candidates, share.pairs) + share.found.bytes();
  return sum;
}

std::span<const BroadPhase::Pair> BroadPhase::find(std::span<const Rect> boxes, TickMeter& meter) {
  // Counted whether the search is made again or not, which depends on earlier ticks.
  meter.spend(Load::contacts, kBoxWork * boxes.size());
  const std::size_t most = kMostPairsPerBox * boxes.size() + kSparePairs;
  std::span<const Pair> pairs;
  const bool within_padding = take_boxes(boxes);
  if (boxes.size() <= kFewBoxes) {
    test_all_pairs();
    pairs = pairs_;
  } else if (within_padding || find_padded(most, meter)) {
    pairs = filter_candidates();
  } else if (find_in_tree(boxes_, most, meter)) {
    pairs = shares_[0].candidates;
  } else {
    find_some(meter);
    pairs = pairs_;
  }
  meter.spend(Load::contacts, kPairWork * pairs.size());
  return pairs;
}

bool BroadPhase::take_boxes(std::span<const Rect> boxes) {
  boxes_.resize(boxes.size());
  const bool has_padding = !boxes.empty() && padded_.size() == boxes.size();
  std::atomic<bool> all_within = has_padding;
  for_each_share(boxes.size(), kLeastSharedBodies, [&](Block share) {
    bool within = has_padding;
    for (std::size_t i = share.begin; i < share.end; ++i) {
      boxes_[i] = {narrow(boxes[i].min), narrow(boxes[i].max)};
      within = within && is_within(boxes_[i], padded_[i]);
    }
    if (!within) all_within.store(false, std::memory_order_relaxed);
  });
  return all_within;
}

void BroadPhase::test_all_pairs() {
  pairs_.clear();
  for (std::uint32_t low = 0; low < boxes_.size(); ++low) {
    for (std::uint32_t high = low + 1; high < boxes_.size(); ++high) {
      if (gap_between(boxes_[low], boxes_[high]) <= 0) pairs_.emplace_back(low, high);
    }
  }
}

void BroadPhase::pad_boxes() {
  padded_.resize(boxes_.size());
  for_each_share(boxes_.size(), kLeastSharedBodies, [&](Block share) {
    for (std::size_t i = share.begin; i < share.end; ++i) {
      const FloatBox& box = boxes_[i];
      const float padding =
          kPaddingShare * std::max(0.0F, std::min(box.max.x - box.min.x, box.max.y - box.min.y));
      padded_[i] = {box.min - Vec2f{padding, padding}, box.max + Vec2f{padding, padding}};
    }
  });
}

void BroadPhase::cut_shares(std::size_t count) {
  shares_.resize(count);
  for (std::size_t i = 0; i < count; ++i) {
    shares_[i].first = static_cast<std::uint32_t>(boxes_.size() * i / count);
    shares_[i].end = static_cast<std::uint32_t>(boxes_.size() * (i + 1) / count);
  }
}

bool BroadPhase::find_padded(std::size_t most, TickMeter& meter) {
  using enum RowSweep::Outcome;
  meter.pace(kBoxSweepWork * boxes_.size());
  pad_boxes();
  cut_shares(boxes_.size() < kLeastSharedBodies ? 1 : std::min(ThreadTeam::size(), kMostShares));
  parallel_for(shares_.size(), [&](std::size_t i) {
    Share& share = shares_[i];
    const std::span<const FloatBox> boxes = share.with_neighbours(padded_);
    share.outcome = share.sweep.find(boxes, most, share.found);
    if (share.outcome == done) share.sort_found(boxes.size());
  });
  RowSweep::Outcome outcome = done;
  std::size_t candidates = 0;
  for (const Share& share : shares_) {
    if (share.outcome != done) outcome = share.outcome;
    candidates += share.candidates.size();
  }
  if (outcome == done ? candidates <= most : outcome == too_many_tests && find_in_tree(padded_, most, meter))
    return true;
  padded_.clear();
  return false;
}

std::span<const FloatBox> BroadPhase::Share::with_neighbours(std::span<const FloatBox> all) {
  constexpr float kMost = std::numeric_limits<float>::max();
  constexpr FloatBox kEmpty{{kMost, kMost}, {-kMost, -kMost}};
  const std::span<const FloatBox> own = all.subspan(first, end - first);
  if (end == all.size()) return own;
  FloatBox bounds = kEmpty;
  for (const FloatBox& box : own) {
    bounds = {{std::min(bounds.min.x, box.min.x), std::min(bounds.min.y, box.min.y)},
              {std::max(bounds.max.x, box.max.x), std::max(bounds.max.y, box.max.y)}};
  }
  near.assign(own.begin(), own.end());
  for (std::size_t i = end; i < all.size(); ++i) {
    if (gap_between(all[i], bounds) > 0) continue;
    near.resize(i - first, kEmpty);
    near.push_back(all[i]);
  }
  return near;
}

bool BroadPhase::find_in_tree(std::span<const FloatBox> boxes, std::size_t most, TickMeter& meter) {
  std::vector<Rect> widened(boxes.size());
  std::ranges::transform(boxes, widened.begin(), [](const FloatBox& box) {
    return Rect{wide(box.min), wide(box.max)};
  });
  tree_.build(widened);
  cut_shares(1);
  IndexPairs& found = shares_[0].found;
  found.lows.clear();
  found.highs.clear();
  tree_.pairs(
      [&](std::uint32_t a, std::uint32_t b) {
        found.lows.push_back(static_cast<std::int32_t>(std::min(a, b)));
        found.highs.push_back(static_cast<std::int32_t>(std::max(a, b)));
        return found.lows.size() <= most;
      },
      [&](std::size_t work) { meter.pace(work); });
  found.count = found.lows.size();
  if (found.count > most) return false;
  shares_[0].sort_found(boxes.size());
  return true;
}

// A counting sort by the higher index, and then a stable one by the lower. The pairs of two neighbours come
// last, and are dropped.
void BroadPhase::Share::sort_found(std::size_t boxes) {
  starts.assign(2 * boxes + 1, 0);
  const std::span by_low = std::span(starts).first(boxes + 1);
  const std::span by_high = std::span(starts).last(boxes);
  const auto pair_at = [&](std::size_t i) {
    return Pair(static_cast<std::uint32_t>(found.lows[i]), static_cast<std::uint32_t>(found.highs[i]));
  };
  for (std::size_t i = 0; i < found.count; ++i) {
    ++by_low[pair_at(i).low()];
    ++by_high[pair_at(i).high()];
  }
  for (const std::span counts : {by_low, by_high})
    std::exclusive_scan(counts.begin(), counts.end(), counts.begin(), 0U);
  const std::size_t own = by_low[end - first];
  pairs.resize(found.count);
  candidates.resize(found.count);
  for (std::size_t i = 0; i < found.count; ++i) {
    const Pair pair = pair_at(i);
    pairs[by_high[pair.high()]++] = pair;
  }
  const std::uint32_t shift = first;
  for (const Pair pair : pairs) candidates[by_low[pair.low()]++] = {pair.low() + shift, pair.high() + shift};
  candidates.resize(own);
}

// Each is written whether it is kept or not, which a branch could not foresee.
void BroadPhase::Share::filter_candidates(std::span<const FloatBox> all) {
  std::size_t count = 0;
  for (const Pair pair : candidates) {
    pairs[count] = pair;
    count += gap_between(all[pair.low()], all[pair.high()]) <= 0 ? 1 : 0;
  }
  kept = count;
}

std::span<const BroadPhase::Pair> BroadPhase::filter_candidates() {
  parallel_for(shares_.size(), [&](std::size_t i) { shares_[i].filter_candidates(boxes_); });
  if (shares_.size() == 1) return std::span(shares_[0].pairs).first(shares_[0].kept);
  std::array<std::size_t, kMostShares + 1> starts{};
  for (std::size_t i = 0; i < shares_.size(); ++i) starts[i + 1] = starts[i] + shares_[i].kept;
  pairs_.resize(starts[shares_.size()]);
  parallel_for(shares_.size(), [&](std::size_t i) {
    std::copy_n(shares_[i].pairs.data(), shares_[i].kept, pairs_.data() + starts[i]);
  });
  return pairs_;
}

// Thousands of balls on one spot would be millions of pairs. Each box takes only a few of its own size, and
// the crowd thins out over the next ticks. The tree is that of the search that found too many.
void BroadPhase::find_some(TickMeter& meter) {
  constexpr int kMostEach = 10;
  const auto width = [&](std::uint32_t i) { return boxes_[i].max.x - boxes_[i].min.x; };
  pairs_.clear();
  std::uint32_t current = 0;
  int taken = 0;
  tree_.pairs(
      [&](std::uint32_t a, std::uint32_t b) {
        if (std::exchange(current, a) != a) taken = 0;
        pairs_.emplace_back(a, b);
        return width(b) < width(a) / 2 || ++taken < kMostEach;
      },
      [&](std::size_t work) {
        meter.spend(Load::contacts, work);
        meter.hold(Load::contacts, kPairBytes * pairs_.size());
      });
  std::ranges::sort(pairs_);
}

}  // namespace weft::physics
