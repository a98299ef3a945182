#include "physics/deformable/cloth_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/deformable/cloth_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "physics/state/lanes-inl.hpp"
#include "physics/step/point_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace weft::physics::kernels::HWY_NAMESPACE {
namespace {

using namespace point_lanes;

using Vectors = Pair<Floats>;

// Raw pointers, or every store would make the compiler reload the vectors' own.
class PointArrays {
 public:
  explicit PointArrays(const Points& points)
      : base_{points.base.x.data(), points.base.y.data()},
        moved_{points.moved.x.data(), points.moved.y.data()},
        step_{points.step.x.data(), points.step.y.data()} {}

  HWY_INLINE Vectors moved(std::size_t i) const { return at(moved_, i); }
  HWY_INLINE Vectors step(std::size_t i) const { return at(step_, i); }
  // From `a` to `b`, before the step and after it.
  HWY_INLINE Vectors start(std::size_t a, std::size_t b) const {
    return (at(base_, b) - at(base_, a)) + (moved(b) - moved(a));
  }
  HWY_INLINE Vectors span(std::size_t a, std::size_t b) const { return start(a, b) + (step(b) - step(a)); }

 private:
  using Axes = std::array<const float*, 2>;
  static HWY_INLINE Vectors at(const Axes& axes, std::size_t i) {
    return {load(axes[0] + i), load(axes[1] + i)};
  }

  Axes base_;
  Axes moved_;
  Axes step_;
};

class StepArrays {
 public:
  explicit StepArrays(Points& points) : x_(points.step.x.data()), y_(points.step.y.data()) {}

  HWY_INLINE Vectors get(std::size_t i) const { return {load(x_ + i), load(y_ + i)}; }
  HWY_INLINE void set(std::size_t i, Vectors step) const {
    store(x_ + i, step.x);
    store(y_ + i, step.y);
  }

 private:
  float* x_;
  float* y_;
};

// The share of its length that a link is too long by, with Jakobsen's first step towards the root in place
// of the root. It is more than the true share by half of the strain, and under 1.
HWY_INLINE Floats excess_share(Floats squared, Floats rest_squared) {
  return hn::Max(squared - rest_squared, all(0)) / (squared + rest_squared);
}

// Links with ends of unequal mass are rare: those at a pin or a grab. Gives the greatest excess share.
HWY_NOINLINE Floats relax_uneven(Points& points, const LinkRun& run, std::size_t block, float stiffness) {
  const PointArrays at(points);
  const StepArrays steps(points);
  Floats most = all(0);
  for (std::size_t i = block; i < block + kBlock; i += kLanes) {
    const std::size_t a = run.a + i;
    const std::size_t b = run.b + i;
    const Vectors span = at.span(a, b);
    const Floats share = excess_share(dot(span, span), load(run.rest_squared + i));
    most = hn::Max(most, share);
    const Floats weight_a = load(&points.inverse_mass[a]);
    const Floats weight_b = load(&points.inverse_mass[b]);
    const Floats scale = share * all(stiffness) / (weight_a + weight_b + all(kTiny));
    steps.set(a, at.step(a) + span * (scale * weight_a));
    steps.set(b, at.step(b) - span * (scale * weight_b));
    if (run.impulse != nullptr) store(run.impulse + i, scale * norm(span.x, span.y) + load(run.impulse + i));
  }
  return most;
}

// A whole block is measured before any of it is moved, so that its divisions overlap.
HWY_INLINE Floats relax_even(Points& points, const LinkRun& run, LaneRange lanes, float stiffness) {
  constexpr std::size_t kVectors = kBlock / kLanes;
  const PointArrays at(points);
  const StepArrays steps(points);
  const std::size_t a = run.a;
  const std::size_t b = run.b;
  const float* rest_squared = run.rest_squared;
  const Floats half = all(stiffness / 2);
  Floats most = all(0);
  for (std::size_t block = lanes.begin; block < lanes.end; block += kBlock) {
    std::array<Vectors, kVectors> steps_a{};
    std::array<Vectors, kVectors> steps_b{};
    for (std::size_t k = 0, i = block; k < kVectors; ++k, i += kLanes) {
      const Vectors span = at.span(a + i, b + i);
      const Floats share = excess_share(dot(span, span), load(rest_squared + i));
      most = hn::Max(most, share);
      steps_a[k] = at.step(a + i) + span * (share * half);
      steps_b[k] = at.step(b + i) - span * (share * half);
    }
    for (std::size_t k = 0, i = block; k < kVectors; ++k, i += kLanes) {
      steps.set(a + i, steps_a[k]);
      steps.set(b + i, steps_b[k]);
    }
  }
  return most;
}

bool relax_run(Points& points, const LinkRun& run, LaneRange lanes, float stiffness) {
  Floats most = all(0);
  auto uneven = std::ranges::lower_bound(run.uneven, lanes.begin);
  for (std::uint32_t lane = lanes.begin; lane < lanes.end;) {
    const std::uint32_t stop = uneven == run.uneven.end() ? lanes.end : std::min(*uneven++, lanes.end);
    if (lane < stop) most = hn::Max(most, relax_even(points, run, {lane, stop}, stiffness));
    if (stop < lanes.end) most = hn::Max(most, relax_uneven(points, run, stop, stiffness));
    lane = stop + kBlock;
  }
  return any(most > excess_share(all(run.tear_squared), all(1)));
}

bool find_overstretched(const Points& points, const LinkRun& run, LaneRange lanes) {
  const PointArrays at(points);
  Floats most = all(0);
  for (std::size_t i = lanes.begin; i < lanes.end; i += kLanes) {
    const Vectors span = at.span(run.a + i, run.b + i);
    most = hn::Max(most, dot(span, span) * all(1 / run.tear_squared) - load(run.rest_squared + i));
  }
  return any(most > all(0));
}

// Of what a crushed cell lacks, the share that one pass restores.
constexpr float kRecoveredShare = 0.7F;
// Friction inside a cell, against its pressure. Without it a heap spreads like a liquid, and never sleeps.
constexpr float kInnerFriction = 0.25F;
// Four cells share a corner, and would overshoot if each took back all of its slip.
constexpr float kMostSlipShare = 0.5F;

// The way that each corner of a cell is pushed, or has slipped, against the cell's mean. Corners `a` and `c`
// have `shared + ac` and `shared - ac`; `b` and `d` have `bd - shared` and `-bd - shared`.
struct CellMotion {
  Vectors shared;
  Vectors ac;
  Vectors bd;
};

// How the corners have moved in this tick. Friction that saw only the last substep would let a cell creep.
HWY_INLINE CellMotion motion_of(const PointArrays& at, const std::array<std::size_t, 4>& corners) {
  const Vectors a = at.moved(corners[0]) + at.step(corners[0]);
  const Vectors b = at.moved(corners[1]) + at.step(corners[1]);
  const Vectors c = at.moved(corners[2]) + at.step(corners[2]);
  const Vectors d = at.moved(corners[3]) + at.step(corners[3]);
  return {((a + c) - (b + d)) * all(0.25F), (a - c) * all(0.5F), (b - d) * all(0.5F)};
}

// How much area a cell is to gain. It stops one that is at its limit without a bounce, and restores a smaller
// one at a bounded speed, so that one that an edit turned over does not burst.
HWY_INLINE Floats area_error(Floats before, Floats after, Floats product, Floats size,
                             const AreaLimit& limit) {
  const Floats lack = all(limit.least) - before;
  const Floats gain =
      hn::Min(lack, hn::Min(hn::Abs(lack) * all(kRecoveredShare), size * all(limit.recovery / 2)));
  // What the steps take from the area by their product, the gradient knows nothing of. To mend that along it
  // would make longer steps in each pass, without bound.
  return hn::Max(before + gain - after + hn::Min(product, all(0)), all(0));
}

// Half the cross product of a cell's diagonals.
HWY_INLINE Floats signed_area(Vectors ac, Vectors bd) { return cross(ac, bd) * all(0.5F); }

// A one-sided area constraint, with Coulomb friction.
bool keep_run_areas(Points& points, CellRun run, LaneRange lanes, AreaLimit limit) {
  const PointArrays at(points);
  const StepArrays steps(points);
  const float* inverse_mass = points.inverse_mass.data();
  bool any_bunched = false;
  for (std::size_t i = lanes.begin; i < lanes.end; i += kLanes) {
    const std::array corners{run.corners[0] + i, run.corners[1] + i, run.corners[2] + i, run.corners[3] + i};
    const auto [a, b, c, d] = corners;
    const Vectors ac = at.start(a, c);
    const Vectors bd = at.start(b, d);
    const Vectors ac_step = at.step(c) - at.step(a);
    const Vectors bd_step = at.step(d) - at.step(b);
    const Floats area = signed_area(ac + ac_step, bd + bd_step);
    const auto bunched = (all(limit.bunched) - area) * load(run.whole + i) > all(0);
    if (!any(bunched)) continue;
    any_bunched = true;

    // Twice the gradient of the area at `a` and at `b`. At `c` and `d` it is the opposite.
    const Vectors out_a{hn::Neg(bd.y), bd.x};
    const Vectors out_b{ac.y, hn::Neg(ac.x)};
    const Floats out_squared = dot(ac, ac) + dot(bd, bd) + all(kTiny);
    const Floats size = hn::Sqrt(out_squared + out_squared);
    const Floats error = area_error(signed_area(ac, bd), area, signed_area(ac_step, bd_step), size, limit);
    const std::array weights{load(inverse_mass + a), load(inverse_mass + b), load(inverse_mass + c),
                             load(inverse_mass + d)};
    const Floats most_weight =
        hn::Max(hn::Max(hn::Max(weights[0], weights[1]), hn::Max(weights[2], weights[3])), all(1e-12F));
    const Floats gradient = (weights[0] + weights[2]) * dot(bd, bd) + (weights[1] + weights[3]) * dot(ac, ac);
    // A cell that is crushed to a dot has no gradient to speak of.
    const Floats pressure =
        hn::IfThenElseZero(bunched, (error + error) / hn::Max(gradient, most_weight * all(limit.bunched)));

    // What changed the area is no slip.
    CellMotion slip = motion_of(at, corners);
    const Floats swelling = (dot(slip.ac, out_a) + dot(slip.bd, out_b)) / out_squared;
    slip.ac = slip.ac - out_a * swelling;
    slip.bd = slip.bd - out_b * swelling;
    const Floats slip_squared = dot(slip.shared, slip.shared) * all(4) +
                                (dot(slip.ac, slip.ac) + dot(slip.bd, slip.bd)) * all(2) + all(1e-30F);
    const Floats most_friction = pressure * size * most_weight * all(kInnerFriction) + all(limit.cohesion);
    const Floats friction = hn::IfThenElseZero(
        bunched, hn::Min(most_friction / hn::Sqrt(slip_squared), all(kMostSlipShare)) / most_weight);

    const CellMotion push{slip.shared * hn::Neg(friction), out_a * pressure - slip.ac * friction,
                          out_b * pressure - slip.bd * friction};
    const auto add = [&](std::size_t corner, Vectors impulse) HWY_ATTR {
      const Vectors step = steps.get(corners[corner]);
      const Vectors pushed = step + impulse * weights[corner];
      // Adding a zero could change the sign of one, and with it the hash, by the width of a vector.
      steps.set(corners[corner],
                {hn::IfThenElse(bunched, pushed.x, step.x), hn::IfThenElse(bunched, pushed.y, step.y)});
    };
    add(0, push.shared + push.ac);
    add(1, push.bd - push.shared);
    add(2, push.shared - push.ac);
    add(3, (push.bd + push.shared) * all(-1));
  }
  return any_bunched;
}

// A wall's place as the sum of two floats, like that of a point.
struct Wall {
  explicit Wall(double place) : base(static_cast<float>(place)), rest(static_cast<float>(place - base)) {}

  float base;
  float rest;
};

bool keep_between_walls(Points& points, Slot first, std::span<const float> chosen, const Walls& walls) {
  bool any_touched = false;
  for (const bool upright : {false, true}) {
    const float* bases = (upright ? points.base.x : points.base.y).data();
    const float* moves = (upright ? points.moved.x : points.moved.y).data();
    float* normal_steps = (upright ? points.step.x : points.step.y).data();
    float* tangent_steps = (upright ? points.step.y : points.step.x).data();
    const Wall low(upright ? walls.area.min.x : walls.area.min.y);
    const Wall high(upright ? walls.area.max.x : walls.area.max.y);
    for (std::size_t lane = 0; lane < chosen.size(); lane += kLanes) {
      const std::size_t i = first + lane;
      const auto way_to = [&](Wall wall) HWY_ATTR {
        return (all(wall.base) - load(bases + i)) + (all(wall.rest) - load(moves + i));
      };
      // A point that is already past a wall goes no further, and is not thrown out.
      const Floats step = load(normal_steps + i);
      const Floats kept = hn::Min(hn::Max(step, hn::Min(way_to(low), all(0))), hn::Max(way_to(high), all(0)));
      const Floats push = hn::Abs(kept - step) * load(&chosen[lane]);
      const auto touches = push > all(0);
      if (!any(touches)) continue;
      any_touched = true;
      const Floats slip = load(tangent_steps + i);
      const Floats slowed = slip - hn::CopySign(push * all(walls.friction), slip);
      const auto holds = hn::Abs(slip) <= push * all(walls.static_friction);
      // The sum drops the sign of a zero, on which processors differ.
      store_if(touches, normal_steps + i, kept + all(0));
      store_if(touches, tangent_steps + i, hn::IfThenZeroElse(holds, slowed));
    }
  }
  return any_touched;
}

}  // namespace
}  // namespace weft::physics::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace weft::physics::kernels {

HWY_EXPORT(relax_run);
HWY_EXPORT(find_overstretched);
HWY_EXPORT(keep_run_areas);
HWY_EXPORT(keep_between_walls);

bool relax(Points& points, const LinkRun& run, LaneRange lanes, float stiffness) {
  return HWY_DYNAMIC_DISPATCH(relax_run)(points, run, lanes, stiffness);
}

bool any_overstretched(const Points& points, const LinkRun& run, LaneRange lanes) {
  return HWY_DYNAMIC_DISPATCH(find_overstretched)(points, run, lanes);
}

bool keep_areas(Points& points, const CellRun& run, LaneRange lanes, const AreaLimit& limit) {
  return HWY_DYNAMIC_DISPATCH(keep_run_areas)(points, run, lanes, limit);
}

bool keep_within(Points& points, Slot first, std::span<const float> chosen, const Walls& walls) {
  return HWY_DYNAMIC_DISPATCH(keep_between_walls)(points, first, chosen, walls);
}

}  // namespace weft::physics::kernels
#endif
