#include <array>
#include <cstring>

#include "physics/step/point_copying.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/step/point_copying_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace weft::physics::kernels::HWY_NAMESPACE {
namespace {

// The compiler's own vectors, since Highway's cannot be filled lane by lane. It only chooses the target here.
constexpr std::uint32_t kFour = 4;
using Floats [[gnu::vector_size(kFour * sizeof(float))]] = float;
using Doubles [[gnu::vector_size(kFour * sizeof(double))]] = double;

HWY_INLINE Floats load(const float* from) {
  Floats floats;
  std::memcpy(&floats, from, sizeof floats);
  return floats;
}
HWY_INLINE void store(float* to, Floats floats) { std::memcpy(to, &floats, sizeof floats); }

// In a struct, as not every target can return so wide a vector. GCC 12 would convert one in two halves.
struct Widened {
  Doubles lanes;
};
HWY_INLINE Widened widened(Floats floats) { return {Doubles{floats[0], floats[1], floats[2], floats[3]}}; }

template <class Mask>
HWY_INLINE bool all_true(Mask mask) {
  using Halves [[gnu::vector_size(sizeof(Floats))]] = std::int64_t;
  const auto halves = __builtin_bit_cast(Halves, mask);
  return (halves[0] & halves[1]) == -1;
}

// Calls `visit(points, slot)` for four at a time. The last four may repeat some. It fetches ahead in
// `arrays`, which with the model are more streams than the processor follows.
template <std::size_t N, class Visit>
HWY_INLINE void for_each_four(PointRun run, const std::array<const FloatArray*, N>& arrays,
                              const Visit& visit) {
  constexpr std::uint32_t kSlotsAhead = 4 * kBlock;
  const std::size_t stride = run.stride;
  const std::size_t slots = arrays[0]->size();
  for (std::uint32_t next = 0; next < run.count; next += kFour) {
    const std::uint32_t i = std::min(next, run.count - kFour);
    __builtin_prefetch(run.upcoming + i);
    __builtin_prefetch(run.upcoming + i + kFour / 2);
    if (const std::size_t ahead = run.first + i + kSlotsAhead; ahead % kBlock < kFour && ahead < slots) {
      for (const FloatArray* array : arrays) __builtin_prefetch(&(*array)[ahead]);
    }
    Point* first = run.points + i * stride;
    visit(std::array{first, first + stride, first + 2 * stride, first + 3 * stride}, run.first + i);
  }
}

void gather_fours(const PointRun& run, Points& points, Copying copying) {
  const auto seconds = static_cast<float>(copying.substep_seconds);
  const std::array<const FloatArray*, 10> arrays{
      &points.base.x, &points.base.y,     &points.moved.x,    &points.moved.y,      &points.step.x,
      &points.step.y, &points.external.x, &points.external.y, &points.inverse_mass, &points.load_overlap};
  for_each_four(run, arrays, [&](std::array<Point*, kFour> four, Slot slot) HWY_ATTR {
    const auto [a, b, c, d] = four;
    const auto moves = load(&points.inverse_mass[slot]) > 0;
    const auto gather_axis = [&](FloatArray Vec2Array::*axis, double Vec2::*place,
                                 float Vec2f::*part) HWY_ATTR {
      const Doubles position{a->position.*place, b->position.*place, c->position.*place, d->position.*place};
      const Floats velocity{a->velocity.*part, b->velocity.*part, c->velocity.*part, d->velocity.*part};
      const Floats base = __builtin_convertvector(position, Floats);
      const Doubles rest = position - widened(base).lanes;
      store(&(points.base.*axis)[slot], base);
      store(&(points.moved.*axis)[slot], __builtin_convertvector(rest, Floats));
      store(&(points.step.*axis)[slot], moves ? velocity * seconds : Floats{});
      store(&(points.external.*axis)[slot], moves ? copying.external.*part - Floats{} : Floats{});
    };
    gather_axis(&Vec2Array::x, &Vec2::x, &Vec2f::x);
    gather_axis(&Vec2Array::y, &Vec2::y, &Vec2f::y);
    store(&points.load_overlap[slot],
          Floats{a->load_overlap, b->load_overlap, c->load_overlap, d->load_overlap});
  });
}

HWY_NOINLINE void scatter_singly(const PointRun& run, const Points& points, const Copying& copying,
                                 PointExtremes& extremes) {
  const auto shifted = [&](Vec2 position) { return position + copying.shift; };
  for (std::uint32_t i = 0; i < run.count; ++i)
    extremes.add(
        scatter_point(run.points[std::size_t{i} * run.stride], points, run.first + i, copying, shifted));
}

void scatter_fours(const PointRun& run, const Points& points, Copying copying, PointExtremes& extremes) {
  constexpr auto kFastest = static_cast<float>(limits::kMaxSpeed);
  const auto per_second = static_cast<float>(1 / copying.substep_seconds);
  const Rect bounds = copying.bounds;
  Doubles left = kNowhere.min.x - Doubles{};
  Doubles bottom = left;
  Doubles right = kNowhere.max.x - Doubles{};
  Doubles top = right;
  Doubles furthest{};
  Floats fastest{};
  const std::array arrays{&points.base.x, &points.base.y, &points.moved.x,      &points.moved.y,
                          &points.step.x, &points.step.y, &points.inverse_mass, &points.load_overlap};
  for_each_four(run, arrays, [&](std::array<Point*, kFour> four, Slot slot) HWY_ATTR {
    const auto [a, b, c, d] = four;
    const Floats velocity_x = load(&points.step.x[slot]) * per_second;
    const Floats velocity_y = load(&points.step.y[slot]) * per_second;
    const Floats speed = velocity_x * velocity_x + velocity_y * velocity_y;
    if (!all_true((load(&points.inverse_mass[slot]) > 0) & (speed <= kFastest * kFastest))) [[unlikely]] {
      scatter_singly({a, run.stride, kFour, slot}, points, copying, extremes);
      return;
    }
    Doubles x = widened(load(&points.base.x[slot])).lanes + widened(load(&points.moved.x[slot])).lanes +
                copying.shift.x;
    Doubles y = widened(load(&points.base.y[slot])).lanes + widened(load(&points.moved.y[slot])).lanes +
                copying.shift.y;
    x = bounds.min.x > x ? bounds.min.x : x;
    x = bounds.max.x < x ? bounds.max.x : x;
    y = bounds.min.y > y ? bounds.min.y : y;
    y = bounds.max.y < y ? bounds.max.y : y;
    const Doubles move_x = x - Doubles{a->position.x, b->position.x, c->position.x, d->position.x};
    const Doubles move_y = y - Doubles{a->position.y, b->position.y, c->position.y, d->position.y};
    const Doubles move = move_x * move_x + move_y * move_y;
    left = left < x ? left : x;
    right = right > x ? right : x;
    bottom = bottom < y ? bottom : y;
    top = top > y ? top : y;
    furthest = furthest > move ? furthest : move;
    fastest = fastest > speed ? fastest : speed;
    const Floats overlap = load(&points.load_overlap[slot]);
    for (std::uint32_t k = 0; k < kFour; ++k) {
      four[k]->position = {x[k], y[k]};
      four[k]->velocity = {velocity_x[k], velocity_y[k]};
      four[k]->load_overlap = overlap[k];
    }
  });
  for (std::uint32_t k = 0; k < kFour; ++k)
    extremes.add({{{left[k], bottom[k]}, {right[k], top[k]}}, furthest[k], fastest[k]});
}

void gather_points(const PointRun& run, Points& points, const Copying& copying) {
  if (run.count >= kFour && !copying.is_fixed) return gather_fours(run, points, copying);
  for (std::uint32_t i = 0; i < run.count; ++i)
    gather_point(run.points[std::size_t{i} * run.stride], points, run.first + i, copying);
}

void scatter_points(const PointRun& run, const Points& points, const Copying& copying,
                    PointExtremes& extremes) {
  if (run.count >= kFour && !copying.is_fixed) return scatter_fours(run, points, copying, extremes);
  scatter_singly(run, points, copying, extremes);
}

}  // namespace
}  // namespace weft::physics::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace weft::physics::kernels {

HWY_EXPORT(gather_points);
HWY_EXPORT(scatter_points);

void gather_run(const PointRun& run, Points& points, const Copying& copying) {
  HWY_DYNAMIC_DISPATCH(gather_points)(run, points, copying);
}

void scatter_run(const PointRun& run, const Points& points, const Copying& copying, PointExtremes& extremes) {
  HWY_DYNAMIC_DISPATCH(scatter_points)(run, points, copying, extremes);
}

}  // namespace weft::physics::kernels
#endif
