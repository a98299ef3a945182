#include "physics/collision/broad_phase.hpp"

#include <numeric>
#include <utility>

namespace weft::physics {
namespace {

// Several times the pairs of a packed pile. More than that is a crowd; see `find_some`.
constexpr std::size_t kMostPairsPerBox = 20;
// So that a small world is never taken for a crowd.
constexpr std::size_t kSparePairs = 1024;
// Of a box's shorter side. More padding lasts longer, and leaves more pairs to filter in each search.
constexpr float kPaddingShare = 0.08F;
// Of finding the pairs, and of sorting them; see TickMeter.
constexpr std::uint64_t kBoxWork = 50;
constexpr std::uint64_t kPairWork = 10;

// Not positive if they overlap.
float gap_between(const FloatBox& a, const FloatBox& b) {
  return std::max(std::max(a.min.x - b.max.x, b.min.x - a.max.x),
                  std::max(a.min.y - b.max.y, b.min.y - a.max.y));
}

}  // namespace

std::span<const BroadPhase::Pair> BroadPhase::find(std::span<const Rect> boxes, TickMeter& meter) {
  // Counted whether the search is made again or not, which depends on earlier ticks.
  meter.spend(Load::contacts, kBoxWork * boxes.size());
  const std::size_t most = kMostPairsPerBox * boxes.size() + kSparePairs;
  std::span<const Pair> pairs;
  if (take_boxes(boxes) || find_padded(most, meter)) {
    pairs = filter_candidates();
  } else if (find_in_tree(boxes_, most, meter)) {
    sort_found();
    pairs = candidates_;
  } else {
    find_some(meter);
    pairs = pairs_;
  }
  meter.spend(Load::contacts, kPairWork * pairs.size());
  return pairs;
}

bool BroadPhase::take_boxes(std::span<const Rect> boxes) {
  boxes_.resize(boxes.size());
  std::ranges::transform(boxes, boxes_.begin(), [](const Rect& box) {
    return FloatBox{narrow(box.min), narrow(box.max)};
  });
  return !boxes_.empty() &&
         std::ranges::equal(padded_, boxes_, [](const FloatBox& padded, const FloatBox& box) {
           return padded.min.x <= box.min.x && padded.min.y <= box.min.y && padded.max.x >= box.max.x &&
                  padded.max.y >= box.max.y;
         });
}

bool BroadPhase::find_padded(std::size_t most, TickMeter& meter) {
  padded_.resize(boxes_.size());
  std::ranges::transform(boxes_, padded_.begin(), [](const FloatBox& box) {
    const float padding =
        kPaddingShare * std::max(0.0F, std::min(box.max.x - box.min.x, box.max.y - box.min.y));
    return FloatBox{box.min - Vec2f{padding, padding}, box.max + Vec2f{padding, padding}};
  });
  const RowSweep::Outcome outcome = sweep_.find(padded_, most, found_, meter);
  if (outcome == RowSweep::Outcome::done ||
      (outcome == RowSweep::Outcome::too_many_tests && find_in_tree(padded_, most, meter))) {
    sort_found();
    return true;
  }
  padded_.clear();
  return false;
}

bool BroadPhase::find_in_tree(std::span<const FloatBox> boxes, std::size_t most, TickMeter& meter) {
  std::vector<Rect> widened(boxes.size());
  std::ranges::transform(boxes, widened.begin(), [](const FloatBox& box) {
    return Rect{wide(box.min), wide(box.max)};
  });
  tree_.build(widened);
  found_.lows.clear();
  found_.highs.clear();
  tree_.pairs(
      [&](std::uint32_t a, std::uint32_t b) {
        found_.lows.push_back(static_cast<std::int32_t>(std::min(a, b)));
        found_.highs.push_back(static_cast<std::int32_t>(std::max(a, b)));
        return found_.lows.size() <= most;
      },
      [&](std::size_t work) { meter.pace(work); });
  found_.count = found_.lows.size();
  return found_.count <= most;
}

// A counting sort by the higher index, and then a stable one by the lower.
void BroadPhase::sort_found() {
  const std::size_t boxes = boxes_.size();
  const auto pair_at = [&](std::size_t i) {
    return Pair(static_cast<std::uint32_t>(found_.lows[i]), static_cast<std::uint32_t>(found_.highs[i]));
  };
  starts_.assign(2 * boxes, 0);
  const std::span by_low = std::span(starts_).first(boxes);
  const std::span by_high = std::span(starts_).last(boxes);
  for (std::size_t i = 0; i < found_.count; ++i) {
    ++by_low[pair_at(i).low()];
    ++by_high[pair_at(i).high()];
  }
  for (const std::span counts : {by_low, by_high})
    std::exclusive_scan(counts.begin(), counts.end(), counts.begin(), 0U);
  pairs_.resize(found_.count);
  candidates_.resize(found_.count);
  for (std::size_t i = 0; i < found_.count; ++i) {
    const Pair pair = pair_at(i);
    pairs_[by_high[pair.high()]++] = pair;
  }
  for (const Pair pair : pairs_) candidates_[by_low[pair.low()]++] = pair;
}

// Each is written whether it is kept or not, which a branch could not foresee.
std::span<const BroadPhase::Pair> BroadPhase::filter_candidates() {
  std::size_t kept = 0;
  for (const Pair pair : candidates_) {
    pairs_[kept] = pair;
    kept += gap_between(boxes_[pair.low()], boxes_[pair.high()]) <= 0 ? 1 : 0;
  }
  return std::span(pairs_).first(kept);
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
