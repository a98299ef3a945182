#include "physics/constraints/batches.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/constraints/slot_quad_kernels.cpp"
#include <hwy/foreach_target.h>

#include "physics/state/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace weft::physics::kernels::HWY_NAMESPACE {
namespace {

void warm_start_blocks(Points& points, std::span<const Slot> firsts, const WarmStart* warm) {
  using Of = Number<Wide>;
  float* x = points.step.x.data();
  float* y = points.step.y.data();
  float* spin = points.spin.data();
  for (const Slot first : firsts) {
    for (std::size_t i = 0; i < kBlock; i += kWidth) {
      store(x[first + i], Of::load(x[first + i]) + Of::load(warm->x[i]));
      store(y[first + i], Of::load(y[first + i]) + Of::load(warm->y[i]));
      store(spin[first + i], Of::load(spin[first + i]) + Of::load(warm->turn[i]));
    }
    ++warm;
  }
}

WEFT_INLINE void copy_blocks(const Vec2Array& linear, const float* turn, const float* weight,
                             std::span<const Slot> firsts, Quad* to) {
  using Of = Number<Wide>;
  const float* x = linear.x.data();
  const float* y = linear.y.data();
  for (const Slot first : firsts) {
    for (std::size_t i = first; i < first + kBlock; i += kWidth, to += kWidth)
      interleave(to, {Of::load(x[i]), Of::load(y[i]), Of::load(turn[i]), Of::load(weight[i])});
  }
}

void copy_blocks_in(const Points& points, std::span<const Slot> firsts, Quad* steps, Quad* places,
                    Quad* axes) {
  copy_blocks(points.step, points.spin.data(), points.inverse_mass.data(), firsts, steps);
  copy_blocks(points.moved, points.turned.data(), points.inverse_inertia.data(), firsts, places);
  if (axes != nullptr) copy_blocks(points.axis, points.axis.x.data(), points.axis.y.data(), firsts, axes);
}

void copy_blocks_out(Points& points, std::span<const Slot> firsts, const Quad* steps, WarmStart* warm,
                     bool moves) {
  using Of = Number<Wide>;
  float* x = points.step.x.data();
  float* y = points.step.y.data();
  float* spin = points.spin.data();
  for (const Slot first : firsts) {
    for (std::size_t i = 0; i < kBlock; i += kWidth, steps += kWidth) {
      const Quads<Wide> solved = deinterleave(steps);
      if (warm != nullptr) {
        store(warm->x[i], Of::load(warm->x[i]) + (solved.x - Of::load(x[first + i])));
        store(warm->y[i], Of::load(warm->y[i]) + (solved.y - Of::load(y[first + i])));
        store(warm->turn[i], Of::load(warm->turn[i]) + (solved.turn - Of::load(spin[first + i])));
      }
      if (!moves) continue;
      store(x[first + i], solved.x);
      store(y[first + i], solved.y);
      store(spin[first + i], solved.turn);
    }
    if (warm != nullptr) ++warm;
  }
}

}  // namespace
}  // namespace weft::physics::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace weft::physics::kernels {

HWY_EXPORT(warm_start_blocks);
HWY_EXPORT(copy_blocks_in);
HWY_EXPORT(copy_blocks_out);

void warm_start(Points& points, std::span<const Slot> firsts, const WarmStart* warm) {
  HWY_DYNAMIC_DISPATCH(warm_start_blocks)(points, firsts, warm);
}

void copy_in(const Points& points, std::span<const Slot> firsts, Quad* steps, Quad* places, Quad* axes) {
  HWY_DYNAMIC_DISPATCH(copy_blocks_in)(points, firsts, steps, places, axes);
}

void copy_out(Points& points, std::span<const Slot> firsts, const Quad* steps, WarmStart* warm, bool moves) {
  HWY_DYNAMIC_DISPATCH(copy_blocks_out)(points, firsts, steps, warm, moves);
}

}  // namespace weft::physics::kernels
#endif
