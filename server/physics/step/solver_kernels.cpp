#include <algorithm>
#include <array>

#include "core/parallel_collect.hpp"
#include "physics/step/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/step/solver_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "physics/step/point_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace weft::physics::kernels::HWY_NAMESPACE {
namespace {

using namespace point_lanes;

// Never less than `norm`, and with no root to wait for.
HWY_INLINE Floats rough_norm(Floats x, Floats y) { return hn::Abs(x) + hn::Abs(y); }
// Covers the rounding of a rough norm.
constexpr float kBelowRounding = 0.999F;

HWY_INLINE Floats kept_share(const float* inverse_mass, float keep) {
  return hn::IfThenElse(load(inverse_mass) > all(0), all(keep), all(1));
}

// The loops take raw pointers, or every store would make the compiler reload the vectors' own.
void accelerate_range(Points& points, SlotRange range, StepLimits limits) {
  for (std::size_t i = range.begin; range.turns && i < range.end; i += kLanes) {
    const Floats spin = load(&points.spin[i]) * kept_share(&points.inverse_inertia[i], limits.keep);
    store(&points.spin[i], hn::Min(hn::Max(spin, all(-limits.most_spin)), all(limits.most_spin)));
  }
  const float* inverse_mass = points.inverse_mass.data();
  float* step_x = points.step.x.data();
  float* step_y = points.step.y.data();
  const float* external_x = points.external.x.data();
  const float* external_y = points.external.y.data();
  for (std::size_t i = range.begin; i < range.end; i += kLanes) {
    const Floats kept = kept_share(inverse_mass + i, limits.keep);
    Floats x = load(step_x + i) * kept + load(external_x + i);
    Floats y = load(step_y + i) * kept + load(external_y + i);
    if (HWY_UNLIKELY(any(rough_norm(x, y) > all(kBelowRounding * limits.longest_step)))) {
      const Floats scale = all(limits.longest_step) / hn::Max(norm(x, y), all(limits.longest_step));
      x = x * scale;
      y = y * scale;
    }
    store(step_x + i, x);
    store(step_y + i, y);
  }
}

void turn_range(Points& points, SlotRange range) {
  for (std::size_t i = range.begin; i < range.end; i += kLanes) {
    // Taylor series, and a step of Newton's method back to unit length.
    const Floats spin = hn::Min(hn::Max(load(&points.spin[i]), all(-kMostSpin)), all(kMostSpin));
    store(&points.spin[i], spin);
    const Floats square = spin * spin;
    const Floats cosine = square * (square * all(1.0F / 24) + all(-0.5F)) + all(1);
    const Floats sine = spin * (square * (square * all(1.0F / 120) + all(-1.0F / 6)) + all(1));
    const Floats before_x = load(&points.axis.x[i]);
    const Floats before_y = load(&points.axis.y[i]);
    const Floats x = before_x * cosine - before_y * sine;
    const Floats y = before_x * sine + before_y * cosine;
    const Floats scale = (x * x + y * y) * all(-0.5F) + all(1.5F);
    store(&points.axis.x[i], x * scale);
    store(&points.axis.y[i], y * scale);
    store(&points.turned[i], load(&points.turned[i]) + spin);
  }
}

// Gives each lane's longest step along either axis.
template <bool kAccelerates>
HWY_INLINE Floats move_range(Points& points, SlotRange range, float keep) {
  Floats longest = all(0);
  for (const auto axis : {&Vec2Array::x, &Vec2Array::y}) {
    float* moved = (points.moved.*axis).data();
    float* steps = (points.step.*axis).data();
    const float* external = (points.external.*axis).data();
    for (std::size_t block = range.begin; block < range.end; block += kBlock) {
      for (std::size_t k = 0; k < kBlock; k += kLanes) {
        const std::size_t i = block + k;
        const Floats step = load(steps + i);
        store(moved + i, load(moved + i) + step);
        if (kAccelerates) store(steps + i, step * all(keep) + load(external + i));
        longest = hn::Max(longest, hn::Abs(step));
      }
    }
  }
  return longest;
}

void advance_range(Points& points, SlotRange range) {
  move_range<false>(points, range, 1);
  if (range.turns) turn_range(points, range);
}

float advance_measured(Points& points, SlotRange range, std::optional<float> keep) {
  const Floats longest = keep ? move_range<true>(points, range, *keep) : move_range<false>(points, range, 1);
  return hn::GetLane(hn::MaxOfLanes(Tag(), longest));
}

// How far turning by so many radians can move a slot's outline.
HWY_INLINE Floats turning_reach(const Points& points, std::size_t i, Floats radians) {
  return load(&points.lever[i]) * hn::Min(radians, all(2));
}

HWY_INLINE void enclose_lanes(Points& points, std::size_t i, bool turns, float left, hn::Mask<Tag> chosen) {
  // Half of the path would just cover it from its middle. The rest is for a point that speeds up or turns.
  constexpr float kShareOfPath = 0.6F;
  const Floats x = load(&points.step.x[i]);
  const Floats y = load(&points.step.y[i]);
  store_if(chosen, &points.centre.x[i], x * all(left / 2) + load(&points.moved.x[i]));
  store_if(chosen, &points.centre.y[i], y * all(left / 2) + load(&points.moved.y[i]));
  Floats margin = load(&points.margin[i]);
  if (turns) {
    store_if(chosen, &points.turned_then[i], load(&points.turned[i]));
    const Floats radians = hn::Abs(load(&points.spin[i])) * all(left * 2 * kShareOfPath + 1);
    margin = margin + turning_reach(points, i, radians);
  }
  const Floats external = norm(load(&points.external.x[i]), load(&points.external.y[i]));
  const Floats spare = external * all(left * (left + 1) / 2) + margin;
  store_if(chosen, &points.reach[i], norm(x, y) * all(left * kShareOfPath + 1) + spare);
}

void enclose_range(Points& points, SlotRange range, float left) {
  for (std::size_t i = range.begin; i < range.end; i += kLanes)
    enclose_lanes(points, i, range.turns, left, hn::FirstN(Tag(), kBlock));
}

HWY_NOINLINE void enclose_anew(Points& points, std::size_t i, bool turns, float left, Floats excess,
                               std::vector<Slot>& escaped) {
  enclose_lanes(points, i, turns, left, excess > all(0));
  std::array<float, kBlock> excesses{};
  store(excesses.data(), excess);
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    if (excesses[lane] > 0) escaped.push_back(static_cast<Slot>(i + lane));
  }
}

void enclose_escapes(Points& points, SlotRange range, float left, std::vector<Slot>& escaped) {
  const float* moved_x = points.moved.x.data();
  const float* moved_y = points.moved.y.data();
  const float* centre_x = points.centre.x.data();
  const float* centre_y = points.centre.y.data();
  const float* step_x = points.step.x.data();
  const float* step_y = points.step.y.data();
  const float* reaches = points.reach.data();
  for (std::size_t i = range.begin; i < range.end; i += kLanes) {
    const Floats off_x = load(moved_x + i) - load(centre_x + i);
    const Floats off_y = load(moved_y + i) - load(centre_y + i);
    const Floats x = load(step_x + i);
    const Floats y = load(step_y + i);
    Floats reach = load(reaches + i);
    if (range.turns) {
      const Floats turned = hn::Abs(load(&points.turned[i]) - load(&points.turned_then[i]));
      reach = reach - turning_reach(points, i, turned + hn::Abs(load(&points.spin[i])));
    }
    if (HWY_LIKELY(!any(rough_norm(off_x, off_y) + rough_norm(x, y) > reach * all(kBelowRounding)))) continue;
    const Floats excess = norm(off_x, off_y) + norm(x, y) - reach;
    if (any(excess > all(0))) enclose_anew(points, i, range.turns, left, excess, escaped);
  }
}

}  // namespace
}  // namespace weft::physics::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace weft::physics::kernels {

HWY_EXPORT(accelerate_range);
HWY_EXPORT(advance_range);
HWY_EXPORT(advance_measured);
HWY_EXPORT(enclose_range);
HWY_EXPORT(enclose_escapes);

void accelerate(Points& points, SlotRange range, const StepLimits& limits) {
  HWY_DYNAMIC_DISPATCH(accelerate_range)(points, range, limits);
}

void accelerate(Points& points, const StepLimits& limits) {
  parallel_for(points.ranges.size(), [&](std::size_t i) { accelerate(points, points.ranges[i], limits); });
}

void advance(Points& points) {
  parallel_for(points.ranges.size(), [&](std::size_t i) {
    HWY_DYNAMIC_DISPATCH(advance_range)(points, points.ranges[i]);
  });
}

float advance_and_measure(Points& points, SlotRange range, std::optional<float> keep) {
  return HWY_DYNAMIC_DISPATCH(advance_measured)(points, range, keep);
}

void enclose(Points& points, int substeps_left) {
  parallel_for(points.ranges.size(), [&](std::size_t i) {
    HWY_DYNAMIC_DISPATCH(enclose_range)(points, points.ranges[i], static_cast<float>(substeps_left));
  });
}

void enclose_escaped(Points& points, int substeps_left, std::vector<Slot>& escaped) {
  const auto find = [&](SlotRange range, std::vector<Slot>& found) {
    HWY_DYNAMIC_DISPATCH(enclose_escapes)(points, range, static_cast<float>(substeps_left), found);
  };
  escaped.clear();
  if (points.ranges.size() == 1) return find(points.ranges[0], escaped);
  parallel_collect(points.ranges.size(), 1, escaped,
                   [&](Block block, std::vector<Slot>& found) { find(points.ranges[block.index], found); });
  if (!std::ranges::is_sorted(escaped)) std::ranges::sort(escaped);
}

}  // namespace weft::physics::kernels
#endif
