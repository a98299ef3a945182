#include "physics/collision/row_sweep.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/collision/row_sweep_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace weft::physics::kernels::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

RowSweep::Outcome sweep_all_rows(const RowSweep::Rows& rows, std::size_t most_pairs, std::size_t most_tests,
                                 IndexPairs& found) {
  // In a pile, this many nearly always reach past a box's right side.
  constexpr std::size_t kMostLanes = 8;
  const hn::CappedTag<std::int32_t, kMostLanes> tag;
  const std::size_t lanes = hn::Lanes(tag);
  const std::int32_t* left = rows.left.data();
  const std::int32_t* right = rows.right.data();
  const std::int32_t* bottom = rows.bottom.data();
  const std::int32_t* top = rows.top.data();
  const std::int32_t* index = rows.index.data();
  std::int32_t* lows = found.lows.data();
  std::int32_t* highs = found.highs.data();
  std::size_t room = found.lows.size();
  std::size_t count = 0;
  std::size_t tests = 0;
  std::size_t i = 0;
  for (std::size_t row = 0; row < rows.ends.size(); ++row) {
    const auto row_bottom = hn::Set(tag, static_cast<std::int32_t>(row << rows.shift));
    for (const std::size_t end = rows.ends[row]; i < end; ++i) {
      const auto own_right = hn::Set(tag, right[i]);
      const auto own_bottom = hn::Set(tag, bottom[i]);
      const auto own_top = hn::Set(tag, top[i]);
      const auto own_index = hn::Set(tag, index[i]);
      for (std::size_t k = i + 1;; k += lanes) {
        if (count + lanes > room) [[unlikely]] {
          if (count > most_pairs) return RowSweep::Outcome::too_many_pairs;
          room = count + count / 4 + 2 * kMostLanes;
          found.lows.resize(room);
          found.highs.resize(room);
          lows = found.lows.data();
          highs = found.highs.data();
        }
        // Two boxes may share several rows. They count in the one where their overlap starts.
        const auto start = hn::Max(own_bottom, hn::LoadU(tag, bottom + k));
        const auto apart = hn::Or(hn::Gt(hn::LoadU(tag, left + k), own_right),
                                  hn::Gt(start, hn::Min(own_top, hn::LoadU(tag, top + k))));
        const auto hits = hn::AndNot(hn::Or(apart, hn::Lt(start, row_bottom)), hn::FirstN(tag, end - k));
        const auto others = hn::Compress(hn::LoadU(tag, index + k), hits);
        hn::StoreU(hn::Min(own_index, others), tag, lows + count);
        hn::StoreU(hn::Max(own_index, others), tag, highs + count);
        count += hn::CountTrue(tag, hits);
        if (k + lanes >= end || left[k + lanes] > right[i]) break;
        tests += lanes;
      }
      if (tests > most_tests) return RowSweep::Outcome::too_many_tests;
    }
  }
  found.count = count;
  return count > most_pairs ? RowSweep::Outcome::too_many_pairs : RowSweep::Outcome::done;
}

}  // namespace
}  // namespace weft::physics::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace weft::physics::kernels {

HWY_EXPORT(sweep_all_rows);

RowSweep::Outcome sweep_rows(const RowSweep::Rows& rows, std::size_t most_pairs, std::size_t most_tests,
                             IndexPairs& found) {
  return HWY_DYNAMIC_DISPATCH(sweep_all_rows)(rows, most_pairs, most_tests, found);
}

}  // namespace weft::physics::kernels
#endif
