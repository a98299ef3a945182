#include "physics/air/cloth_drag.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/air/cloth_drag_kernels.cpp"
#include <hwy/foreach_target.h>

#include "physics/state/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace weft::physics::kernels::HWY_NAMESPACE {
namespace {

WEFT_INLINE Wide all(float value) { return Number<Wide>::all(value); }

// A cloth's slots need not start on a vector's boundary.
#if HWY_TARGET == HWY_SCALAR
WEFT_INLINE Wide load(const float* from) { return *from; }
WEFT_INLINE void put(float* to, Wide value) { *to = value; }
#else
WEFT_INLINE Wide load(const float* from) { return hn::LoadU(Tag(), from); }
WEFT_INLINE void put(float* to, Wide value) { hn::StoreU(value, Tag(), to); }
#endif

WEFT_INLINE Pair<Wide> load(const Vec2Array& array, std::size_t slot) {
  return {load(&array.x[slot]), load(&array.y[slot])};
}

// `i` is a place in the sheet's arrays.
WEFT_INLINE Pair<Wide> gain_of(const ClothDrag::Sheet& sheet, const Points& points, const Flow& flow,
                               std::size_t i) {
  const std::size_t slot = sheet.first_slot + i;
  const Pair<Wide> step =
      load(points.step, slot) * all(flow.keep) - Pair<Wide>{all(flow.step.x), all(flow.step.y)};
  const Wide speed = root(dot(step, step));
  const Wide rate = load(&points.inverse_mass[slot]) * all(flow.half_density);
  const Wide width_rate = rate * load(&sheet.width[i]);
  const Wide drag = width_rate * speed;
  const Wide braking = drag + drag + rate * speed * all(kMostGlide * sheet.surface_length);

  // As `implicit_divisor`.
  const Pair<Wide> steady = load(points.external, slot) + load(sheet.flutter_gains, i);
  const Wide squared =
      greater(braking * braking, all(4) * width_rate * (magnitude(steady.x) + magnitude(steady.y)));
  const Wide share = any_positive(squared - all(1)) ? all(1) / root(greater(squared, all(1))) : all(1);

  // As `plate_lift` and `turning`.
  const Wide across = cross(load(sheet.chord, i), step);
  const Wide lift = dot(load(sheet.surface, i), step) * across /
                    (greater(magnitude(across), speed * all(1 / kMostGlide)) + all(kTiny));
  const Wide turn = rate * lift * share;
  return steady * share + Pair<Wide>{step.y, all(0) - step.x} * turn - step * (drag * share + turn * turn);
}

Vec2f blow_sheet(const ClothDrag::Sheet& sheet, const Points& points, const Flow& flow, Vec2Array& gains) {
  // One sum for each place in a block, so that the order of adding is the same at every width.
  std::array<float, kBlock> sums_x{};
  std::array<float, kBlock> sums_y{};
  for (std::size_t subgrid = 0; subgrid < ClothLayout::kSubgrids; ++subgrid) {
    for (std::size_t lane = 0; lane < sheet.layout.used; lane += kWidth) {
      const std::size_t i = subgrid * sheet.layout.size + lane;
      const std::size_t slot = sheet.first_slot + i;
      const Pair<Wide> gain = gain_of(sheet, points, flow, i);
      const Pair<Wide> added = gain - load(points.external, slot);
      put(&gains.x[slot], gain.x);
      put(&gains.y[slot], gain.y);
      put(&sums_x[lane % kBlock], load(&sums_x[lane % kBlock]) + added.x);
      put(&sums_y[lane % kBlock], load(&sums_y[lane % kBlock]) + added.y);
    }
  }
  Vec2f sum;
  for (std::size_t i = 0; i < kBlock; ++i) sum += Vec2f{sums_x[i], sums_y[i]};
  return sum;
}

}  // namespace
}  // namespace weft::physics::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace weft::physics::kernels {

HWY_EXPORT(blow_sheet);

Vec2f blow(const ClothDrag::Sheet& sheet, const Points& points, const Flow& flow, Vec2Array& gains) {
  return HWY_DYNAMIC_DISPATCH(blow_sheet)(sheet, points, flow, gains);
}

}  // namespace weft::physics::kernels
#endif
