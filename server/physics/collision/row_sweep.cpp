#include "physics/collision/row_sweep.hpp"

#include <array>
#include <bit>
#include <numeric>

#include "physics/radix_sort.hpp"
#include "physics/state/points.hpp"

namespace weft::physics {
namespace {

// Two digits of a radix sort.
constexpr std::uint32_t kGridWidth = 1U << 20U;
// A row is at least 2 to this power of the grid's steps high.
constexpr int kLeastRowShift = 8;

// Keeps order. Values outside the range go to its ends, which keeps order too.
struct GridAxis {
  float origin = 0;
  float scale = 0;
  float last = 0;

  GridAxis(float low, float high, float steps)
      : origin(low), scale(high - low > kTiny ? steps / (high - low) : 0), last(steps) {}
  std::int32_t operator()(float value) const {
    return static_cast<std::int32_t>(std::min(last, std::max(0.0F, (value - origin) * scale)));
  }
};

bool is_empty(const FloatBox& box) { return box.min.x > box.max.x || box.min.y > box.max.y; }

}  // namespace

RowSweep::Outcome RowSweep::find(std::span<const FloatBox> boxes, std::size_t most_pairs, IndexPairs& found) {
  // Beyond this a tree is quicker.
  constexpr std::size_t kMostTestsPerBox = 1000;
  put_on_grid(boxes);
  sort_by_left();
  fill_rows();
  return kernels::sweep_rows(rows_, most_pairs, kMostTestsPerBox * boxes.size(), found);
}

void RowSweep::put_on_grid(std::span<const FloatBox> boxes) {
  // Higher rows have more to test, and lower ones more boxes that are in several.
  constexpr float kRowHeightInBoxes = 3;
  // The grid spans only what can tell two boxes apart, so a few huge ones do not make it coarse.
  constexpr float kFar = 1e30F;
  Vec2f low{kFar, kFar};
  Vec2f high{-kFar, -kFar};
  std::uint64_t height_bits = 0;
  std::uint64_t count = 0;
  for (const FloatBox& box : boxes) {
    if (is_empty(box)) continue;
    low = {std::min(low.x, box.max.x), std::min(low.y, box.max.y)};
    high = {std::max(high.x, box.min.x), std::max(high.y, box.min.y)};
    height_bits += std::bit_cast<std::uint32_t>(std::abs(box.max.y - box.min.y));
    ++count;
  }
  boxes_.resize(count);
  highest_ = 0;
  if (count == 0) return;
  // A float's bits are nearly its logarithm, so this is the geometric mean.
  const auto usual_height = std::bit_cast<float>(static_cast<std::uint32_t>(height_bits / count));
  const float rows = std::clamp((high.y - low.y) / (kRowHeightInBoxes * usual_height + kTiny), 0.0F,
                                static_cast<float>(count));
  const GridAxis x(low.x, high.x, kGridWidth - 1);
  const GridAxis y(low.y, high.y, std::ldexp(rows, kLeastRowShift));
  highest_ = static_cast<std::int32_t>(y.last);
  GridBox* out = boxes_.data();
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    const FloatBox& box = boxes[i];
    if (!is_empty(box))
      *out++ = {x(box.min.x), x(box.max.x), y(box.min.y), y(box.max.y), static_cast<std::int32_t>(i)};
  }
}

void RowSweep::sort_by_left() {
  // For fewer, clearing the counts takes longer than comparing.
  constexpr std::size_t kLeastForRadix = 64;
  if (boxes_.size() < kLeastForRadix) {
    std::ranges::sort(boxes_, {}, &GridBox::left);
    return;
  }
  radix_sort(boxes_, spare_, kGridWidth - 1,
             [](const GridBox& box) { return static_cast<std::uint32_t>(box.left); });
}

void RowSweep::fill_rows() {
  // Many tall boxes make the rows higher.
  constexpr std::size_t kMostRowsPerBox = 3;
  int shift = kLeastRowShift;
  const auto row_of = [&shift](std::int32_t height) { return static_cast<std::uint32_t>(height) >> shift; };
  std::vector<std::uint32_t>& next = rows_.ends;
  std::size_t entries = 0;
  for (;; ++shift) {
    next.assign(row_of(highest_) + 2, 0);
    for (const GridBox& box : boxes_) {
      ++next[row_of(box.bottom)];
      --next[row_of(box.top) + 1];
    }
    std::partial_sum(next.begin(), next.end(), next.begin());
    entries = std::accumulate(next.begin(), next.end(), std::size_t{0});
    if (entries <= kMostRowsPerBox * boxes_.size()) break;
  }
  rows_.shift = shift;
  std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
  for (auto* array : {&rows_.left, &rows_.right, &rows_.bottom, &rows_.top, &rows_.index})
    array->resize(entries + kBlock);

  // Whether a box is in one row or two cannot be foreseen, so it is always written twice, without a branch.
  const auto put = [&](const GridBox& box, std::uint32_t at) {
    rows_.left[at] = box.left;
    rows_.right[at] = box.right;
    rows_.bottom[at] = box.bottom;
    rows_.top[at] = box.top;
    rows_.index[at] = box.index;
  };
  for (const GridBox box : boxes_) {
    const std::uint32_t first = row_of(box.bottom);
    const std::uint32_t last = row_of(box.top);
    const std::uint32_t in_first = next[first];
    const std::uint32_t in_last = next[last];
    put(box, in_first);
    put(box, in_last);
    next[first] = in_first + 1;
    next[last] = in_last + 1;
    for (std::uint32_t row = first + 1; row < last; ++row) put(box, next[row]++);
  }
}

}  // namespace weft::physics
