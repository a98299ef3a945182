#include "physics/step/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/step/solver_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace weft::physics::kernels::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, kBlock>;
using Floats = hn::Vec<Tag>;

HWY_INLINE Floats all(float value) { return hn::Set(Tag(), value); }
HWY_INLINE Floats load(const float* from) { return hn::LoadU(Tag(), from); }
HWY_INLINE void store(float* to, Floats value) { hn::StoreU(value, Tag(), to); }
HWY_INLINE Floats norm(Floats x, Floats y) { return hn::Sqrt(hn::Add(hn::Mul(x, x), hn::Mul(y, y))); }
// Never less than `norm`, and with no root to wait for.
HWY_INLINE Floats rough_norm(Floats x, Floats y) {
  constexpr float kAboveRounding = 1.001F;
  return hn::Mul(hn::Add(hn::Abs(x), hn::Abs(y)), all(kAboveRounding));
}
HWY_INLINE bool any_positive(Floats value) { return !hn::AllFalse(Tag(), hn::Gt(value, all(0))); }
// Not fused, as some targets cannot.
HWY_INLINE Floats times_plus(Floats a, Floats b, Floats c) { return hn::Add(hn::Mul(a, b), c); }

// One axis of the points. Raw pointers, or every store would make the compiler reload the vectors' own.
struct Axis {
  const float* base;
  const float* moved;
  const float* step;

  Axis(const Points& points, FloatArray Vec2Array::*axis)
      : base((points.base.*axis).data()),
        moved((points.moved.*axis).data()),
        step((points.step.*axis).data()) {}

  // From `a` to `b`, before the step and after it.
  HWY_INLINE Floats start(std::size_t a, std::size_t b) const {
    return hn::Add(hn::Sub(load(base + b), load(base + a)), hn::Sub(load(moved + b), load(moved + a)));
  }
  HWY_INLINE Floats opening(std::size_t a, std::size_t b) const {
    return hn::Sub(load(step + b), load(step + a));
  }
  HWY_INLINE Floats span(std::size_t a, std::size_t b) const { return hn::Add(start(a, b), opening(a, b)); }
};

HWY_INLINE Floats excess(Floats length, Floats rest, TearLimit limit) {
  return hn::Sub(length, times_plus(rest, all(limit.ratio), all(limit.allowance)));
}

HWY_INLINE Floats kept_share(const float* inverse_mass, float keep) {
  return hn::IfThenElse(hn::Gt(load(inverse_mass), all(0)), all(keep), all(1));
}

void accelerate_all(Points& points, float keep, float longest_step, float most_spin) {
  for (std::size_t i = 0; points.any_turns && i < points.count; i += hn::Lanes(Tag())) {
    const Floats spin = hn::Mul(load(&points.spin[i]), kept_share(&points.inverse_inertia[i], keep));
    store(&points.spin[i], hn::Min(hn::Max(spin, all(-most_spin)), all(most_spin)));
  }
  const float* inverse_mass = points.inverse_mass.data();
  float* step_x = points.step.x.data();
  float* step_y = points.step.y.data();
  const float* external_x = points.external.x.data();
  const float* external_y = points.external.y.data();
  for (std::size_t i = 0, count = points.count; i < count; i += hn::Lanes(Tag())) {
    const Floats kept = kept_share(inverse_mass + i, keep);
    const Floats x = times_plus(load(step_x + i), kept, load(external_x + i));
    const Floats y = times_plus(load(step_y + i), kept, load(external_y + i));
    const Floats scale = any_positive(hn::Sub(rough_norm(x, y), all(longest_step)))
                             ? hn::Div(all(longest_step), hn::Max(norm(x, y), all(longest_step)))
                             : all(1);
    store(step_x + i, hn::Mul(x, scale));
    store(step_y + i, hn::Mul(y, scale));
  }
}

void advance_all(Points& points) {
  for (const auto axis : {&Vec2Array::x, &Vec2Array::y}) {
    float* moved = (points.moved.*axis).data();
    const float* step = (points.step.*axis).data();
    for (std::size_t i = 0, count = points.count; i < count; i += hn::Lanes(Tag())) {
      store(moved + i, hn::Add(load(moved + i), load(step + i)));
    }
  }
  if (!points.any_turns) return;
  for (std::size_t i = 0, count = points.count; i < count; i += hn::Lanes(Tag())) {
    // Taylor series, and a step of Newton's method back to unit length.
    const Floats spin = hn::Min(hn::Max(load(&points.spin[i]), all(-kMostSpin)), all(kMostSpin));
    store(&points.spin[i], spin);
    const Floats square = hn::Mul(spin, spin);
    const Floats cosine = times_plus(square, times_plus(square, all(1.0F / 24), all(-0.5F)), all(1));
    const Floats sine =
        hn::Mul(spin, times_plus(square, times_plus(square, all(1.0F / 120), all(-1.0F / 6)), all(1)));
    const Floats before_x = load(&points.axis.x[i]);
    const Floats before_y = load(&points.axis.y[i]);
    const Floats x = hn::Sub(hn::Mul(before_x, cosine), hn::Mul(before_y, sine));
    const Floats y = times_plus(before_x, sine, hn::Mul(before_y, cosine));
    const Floats scale = times_plus(times_plus(x, x, hn::Mul(y, y)), all(-0.5F), all(1.5F));
    store(&points.axis.x[i], hn::Mul(x, scale));
    store(&points.axis.y[i], hn::Mul(y, scale));
    store(&points.turned[i], hn::Add(load(&points.turned[i]), spin));
  }
}

// How far turning by so many radians can move a slot's outline.
HWY_INLINE Floats turning_reach(const Points& points, std::size_t i, Floats radians) {
  return hn::Mul(load(&points.lever[i]), hn::Min(radians, all(2)));
}

HWY_INLINE void store_if(hn::Mask<Tag> chosen, float* to, Floats value) {
  store(to, hn::IfThenElse(chosen, value, load(to)));
}

HWY_INLINE void enclose_lanes(Points& points, std::size_t i, float left, hn::Mask<Tag> chosen) {
  // Half of the path would just cover it from its middle. The rest is for a point that speeds up or turns.
  constexpr float kShareOfPath = 0.6F;
  const Floats x = load(&points.step.x[i]);
  const Floats y = load(&points.step.y[i]);
  store_if(chosen, &points.centre.x[i], times_plus(x, all(left / 2), load(&points.moved.x[i])));
  store_if(chosen, &points.centre.y[i], times_plus(y, all(left / 2), load(&points.moved.y[i])));
  store_if(chosen, &points.turned_then[i], load(&points.turned[i]));
  const Floats external = norm(load(&points.external.x[i]), load(&points.external.y[i]));
  const Floats turning =
      turning_reach(points, i, hn::Mul(hn::Abs(load(&points.spin[i])), all(left * 2 * kShareOfPath + 1)));
  const Floats spare =
      times_plus(external, all(left * (left + 1) / 2), hn::Add(load(&points.margin[i]), turning));
  store_if(chosen, &points.reach[i], times_plus(norm(x, y), all(left * kShareOfPath + 1), spare));
}

void enclose_all(Points& points, int substeps_left) {
  for (std::size_t i = 0; i < points.count; i += hn::Lanes(Tag()))
    enclose_lanes(points, i, static_cast<float>(substeps_left), hn::FirstN(Tag(), kBlock));
}

void enclose_escapes(Points& points, int substeps_left, std::vector<Slot>& escaped) {
  escaped.clear();
  for (std::size_t i = 0; i < points.count; i += hn::Lanes(Tag())) {
    const Floats off_x = hn::Sub(load(&points.moved.x[i]), load(&points.centre.x[i]));
    const Floats off_y = hn::Sub(load(&points.moved.y[i]), load(&points.centre.y[i]));
    const Floats step_x = load(&points.step.x[i]);
    const Floats step_y = load(&points.step.y[i]);
    Floats reach = load(&points.reach[i]);
    if (points.any_turns) {
      const Floats turned = hn::Abs(hn::Sub(load(&points.turned[i]), load(&points.turned_then[i])));
      reach = hn::Sub(reach, turning_reach(points, i, hn::Add(turned, hn::Abs(load(&points.spin[i])))));
    }
    if (!any_positive(hn::Sub(hn::Add(rough_norm(off_x, off_y), rough_norm(step_x, step_y)), reach)))
      continue;
    const Floats excess = hn::Sub(hn::Add(norm(off_x, off_y), norm(step_x, step_y)), reach);
    if (!any_positive(excess)) continue;
    enclose_lanes(points, i, static_cast<float>(substeps_left), hn::Gt(excess, all(0)));
    std::array<float, kBlock> excesses{};
    store(excesses.data(), excess);
    for (std::size_t lane = 0; lane < hn::Lanes(Tag()); ++lane) {
      if (excesses[lane] > 0) escaped.push_back(static_cast<Slot>(i + lane));
    }
  }
}

bool relax_run(Points& points, Run run, float stiffness, TearLimit limit) {
  const Axis x(points, &Vec2Array::x);
  const Axis y(points, &Vec2Array::y);
  float* step_x = points.step.x.data();
  float* step_y = points.step.y.data();
  const float* inverse_mass = points.inverse_mass.data();
  Floats worst = all(0);
  for (std::size_t i = 0; i < run.count; i += hn::Lanes(Tag())) {
    const std::size_t a = run.a + i;
    const std::size_t b = run.b + i;
    const Floats span_x = x.span(a, b);
    const Floats span_y = y.span(a, b);
    const Floats length = norm(span_x, span_y);
    const Floats rest = load(run.rest + i);
    worst = hn::Max(worst, excess(length, rest, limit));

    const Floats inverse_mass_a = load(inverse_mass + a);
    const Floats inverse_mass_b = load(inverse_mass + b);
    const Floats error = hn::Mul(hn::Max(hn::Sub(length, rest), all(0)), all(stiffness));
    const Floats scale =
        hn::Div(error, times_plus(length, hn::Add(inverse_mass_a, inverse_mass_b), all(kTiny)));
    const Floats impulse_x = hn::Mul(span_x, scale);
    const Floats impulse_y = hn::Mul(span_y, scale);
    store(step_x + a, times_plus(impulse_x, inverse_mass_a, load(step_x + a)));
    store(step_y + a, times_plus(impulse_y, inverse_mass_a, load(step_y + a)));
    store(step_x + b, hn::Sub(load(step_x + b), hn::Mul(impulse_x, inverse_mass_b)));
    store(step_y + b, hn::Sub(load(step_y + b), hn::Mul(impulse_y, inverse_mass_b)));
    if (run.impulse != nullptr) store(run.impulse + i, times_plus(scale, length, load(run.impulse + i)));
  }
  return any_positive(worst);
}

bool find_overstretched(const Points& points, Run run, TearLimit limit) {
  const Axis x(points, &Vec2Array::x);
  const Axis y(points, &Vec2Array::y);
  Floats worst = all(0);
  for (std::size_t i = 0; i < run.count; i += hn::Lanes(Tag())) {
    const Floats length = norm(x.span(run.a + i, run.b + i), y.span(run.a + i, run.b + i));
    worst = hn::Max(worst, excess(length, load(run.rest + i), limit));
  }
  return any_positive(worst);
}

// Of what a crushed cell lacks, the share that one pass restores.
constexpr float kRecoveredShare = 0.7F;
// Friction inside a cell, against its pressure. Without it a heap spreads like a liquid, and never sleeps.
constexpr float kInnerFriction = 0.25F;
// Four cells share a corner, and would overshoot if each took back all of its slip.
constexpr float kMostSlipShare = 0.5F;

struct Vectors {
  Floats x;
  Floats y;
};

HWY_INLINE Floats dot(Vectors a, Vectors b) { return times_plus(a.x, b.x, hn::Mul(a.y, b.y)); }
HWY_INLINE Vectors times_plus(Vectors a, Floats b, Vectors c) {
  return {times_plus(a.x, b, c.x), times_plus(a.y, b, c.y)};
}
// Half the cross product of a cell's diagonals.
HWY_INLINE Floats signed_area(Vectors ac, Vectors bd) {
  return hn::Mul(hn::Sub(hn::Mul(ac.x, bd.y), hn::Mul(ac.y, bd.x)), all(0.5F));
}

using Corners = std::array<std::size_t, 4>;
using PerCorner = std::array<Vectors, 4>;

// How each corner has moved against the others in this tick, leaving out what changed the area. Friction that
// saw only the last substep would let a cell creep.
HWY_INLINE PerCorner slip_of(const Axis& x, const Axis& y, const Corners& corners, const PerCorner& outward,
                             Floats outward_squared) {
  PerCorner slip{};  // Without braces, a constructor outside this target would inline NEON's, which fails.
  Vectors sum{all(0), all(0)};
  Floats area_change = all(0);
  for (std::size_t k = 0; k < 4; ++k) {
    const std::size_t i = corners[k];
    slip[k] = {hn::Add(load(x.moved + i), load(x.step + i)), hn::Add(load(y.moved + i), load(y.step + i))};
    sum = {hn::Add(sum.x, slip[k].x), hn::Add(sum.y, slip[k].y)};
    area_change = hn::Add(area_change, dot(slip[k], outward[k]));
  }
  const Floats back = hn::Neg(hn::Div(area_change, outward_squared));
  for (std::size_t k = 0; k < 4; ++k)
    slip[k] = times_plus(outward[k], back, times_plus(sum, all(-0.25F), slip[k]));
  return slip;
}

// A one-sided area constraint, with Coulomb friction. It stops a cell that is at its limit without a bounce,
// and restores a smaller one at a bounded speed, so that one that an edit turned over does not burst.
HWY_INLINE void project_cells(Points& points, const Axis& x, const Axis& y, const Corners& corners,
                              Floats area, hn::Mask<Tag> bunched, AreaLimit limit) {
  const auto [a, b, c, d] = corners;
  const Vectors ac{x.start(a, c), y.start(a, c)};
  const Vectors bd{x.start(b, d), y.start(b, d)};
  // Twice the gradient of the area.
  const PerCorner outward{
      {{hn::Neg(bd.y), bd.x}, {ac.y, hn::Neg(ac.x)}, {bd.y, hn::Neg(bd.x)}, {hn::Neg(ac.y), ac.x}}};
  const Floats outward_squared = times_plus(hn::Add(dot(ac, ac), dot(bd, bd)), all(2), all(kTiny));
  const Floats size = hn::Sqrt(outward_squared);

  const Floats before = signed_area(ac, bd);
  const Floats lack = hn::Sub(all(limit.least), before);
  const Floats gain = hn::Min(
      lack, hn::Min(hn::Mul(hn::Abs(lack), all(kRecoveredShare)), hn::Mul(size, all(limit.recovery / 2))));
  // What the steps take from the area by their product, the gradient knows nothing of. To mend that along it
  // would make longer steps in each pass, without bound.
  const Floats product = signed_area({x.opening(a, c), y.opening(a, c)}, {x.opening(b, d), y.opening(b, d)});
  const Floats error =
      hn::Max(hn::Add(hn::Sub(hn::Add(before, gain), area), hn::Min(product, all(0))), all(0));

  std::array<Floats, 4> inverse_masses{};
  Floats weighted_gradient = all(0);
  Floats most_inverse_mass = all(1e-12F);
  for (std::size_t k = 0; k < 4; ++k) {
    inverse_masses[k] = load(points.inverse_mass.data() + corners[k]);
    weighted_gradient = times_plus(inverse_masses[k], dot(outward[k], outward[k]), weighted_gradient);
    most_inverse_mass = hn::Max(most_inverse_mass, inverse_masses[k]);
  }
  // A cell that is crushed to a dot has no gradient to speak of.
  const Floats pressure = hn::Div(hn::Add(error, error),
                                  hn::Max(weighted_gradient, hn::Mul(most_inverse_mass, all(limit.bunched))));

  const PerCorner slip = slip_of(x, y, corners, outward, outward_squared);
  Floats slip_squared = all(1e-30F);
  for (const Vectors each : slip) slip_squared = hn::Add(slip_squared, dot(each, each));
  const Floats max_friction = times_plus(hn::Mul(pressure, size), all(kInnerFriction),
                                         hn::Div(all(limit.cohesion), most_inverse_mass));
  const Floats friction =
      hn::Min(hn::Div(max_friction, hn::Sqrt(slip_squared)), hn::Div(all(kMostSlipShare), most_inverse_mass));

  for (std::size_t k = 0; k < 4; ++k) {
    const Vectors step{load(x.step + corners[k]), load(y.step + corners[k])};
    const Vectors expanded = times_plus(outward[k], hn::Mul(pressure, inverse_masses[k]), step);
    const Vectors slowed = times_plus(slip[k], hn::Neg(hn::Mul(friction, inverse_masses[k])), expanded);
    store(points.step.x.data() + corners[k], hn::IfThenElse(bunched, slowed.x, step.x));
    store(points.step.y.data() + corners[k], hn::IfThenElse(bunched, slowed.y, step.y));
  }
}

bool keep_run_areas(Points& points, const CellRun& run, AreaLimit limit) {
  const Axis x(points, &Vec2Array::x);
  const Axis y(points, &Vec2Array::y);
  bool any = false;
  for (std::size_t i = 0; i < run.count; i += hn::Lanes(Tag())) {
    const Corners corners{run.corners[0] + i, run.corners[1] + i, run.corners[2] + i, run.corners[3] + i};
    const auto [a, b, c, d] = corners;
    const Floats whole = load(run.whole + i);
    const Floats area = signed_area({x.span(a, c), y.span(a, c)}, {x.span(b, d), y.span(b, d)});
    const auto bunched = hn::Gt(hn::Mul(hn::Sub(all(limit.bunched), area), whole), all(0));
    if (hn::AllFalse(Tag(), bunched)) continue;
    any = true;
    project_cells(points, x, y, corners, area, bunched, limit);
  }
  return any;
}

// A wall's place as the sum of two floats, like that of a point.
struct Wall {
  explicit Wall(double place) : base(static_cast<float>(place)), rest(static_cast<float>(place - base)) {}

  float base;
  float rest;
};

bool keep_between_walls(Points& points, Slot first, std::span<const float> chosen, const Walls& walls) {
  bool any = false;
  for (const bool upright : {false, true}) {
    const Axis across(points, upright ? &Vec2Array::x : &Vec2Array::y);
    float* normal_steps = (upright ? points.step.x : points.step.y).data();
    float* tangent_steps = (upright ? points.step.y : points.step.x).data();
    const Wall low(upright ? walls.area.min.x : walls.area.min.y);
    const Wall high(upright ? walls.area.max.x : walls.area.max.y);
    for (std::size_t lane = 0; lane < chosen.size(); lane += hn::Lanes(Tag())) {
      const std::size_t i = first + lane;
      const auto way_to = [&](Wall wall) HWY_ATTR {
        return hn::Add(hn::Sub(all(wall.base), load(across.base + i)),
                       hn::Sub(all(wall.rest), load(across.moved + i)));
      };
      // A point that is already past a wall goes no further, and is not thrown out.
      const Floats step = load(normal_steps + i);
      const Floats kept = hn::Min(hn::Max(step, hn::Min(way_to(low), all(0))), hn::Max(way_to(high), all(0)));
      const Floats push = hn::Mul(hn::Abs(hn::Sub(kept, step)), load(&chosen[lane]));
      if (!any_positive(push)) continue;
      any = true;
      const auto touches = hn::Gt(push, all(0));
      const Floats slip = load(tangent_steps + i);
      const Floats slowed = hn::Sub(slip, hn::CopySign(hn::Mul(push, all(walls.friction)), slip));
      const auto holds = hn::Le(hn::Abs(slip), hn::Mul(push, all(walls.static_friction)));
      // The sum drops the sign of a zero, on which processors differ.
      store_if(touches, normal_steps + i, hn::Add(kept, all(0)));
      store_if(touches, tangent_steps + i, hn::IfThenZeroElse(holds, slowed));
    }
  }
  return any;
}

}  // namespace
}  // namespace weft::physics::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace weft::physics::kernels {

HWY_EXPORT(accelerate_all);
HWY_EXPORT(advance_all);
HWY_EXPORT(enclose_all);
HWY_EXPORT(enclose_escapes);
HWY_EXPORT(relax_run);
HWY_EXPORT(keep_run_areas);
HWY_EXPORT(keep_between_walls);
HWY_EXPORT(find_overstretched);

void accelerate(Points& points, float keep, float longest_step, float most_spin) {
  HWY_DYNAMIC_DISPATCH(accelerate_all)(points, keep, longest_step, most_spin);
}

void advance(Points& points) { HWY_DYNAMIC_DISPATCH(advance_all)(points); }

void enclose(Points& points, int substeps_left) { HWY_DYNAMIC_DISPATCH(enclose_all)(points, substeps_left); }

void enclose_escaped(Points& points, int substeps_left, std::vector<Slot>& escaped) {
  HWY_DYNAMIC_DISPATCH(enclose_escapes)(points, substeps_left, escaped);
}

bool relax(Points& points, const Run& run, float stiffness, TearLimit limit) {
  return HWY_DYNAMIC_DISPATCH(relax_run)(points, run, stiffness, limit);
}

bool keep_areas(Points& points, const CellRun& run, AreaLimit limit) {
  return HWY_DYNAMIC_DISPATCH(keep_run_areas)(points, run, limit);
}

bool keep_within(Points& points, Slot first, std::span<const float> chosen, const Walls& walls) {
  return HWY_DYNAMIC_DISPATCH(keep_between_walls)(points, first, chosen, walls);
}

bool any_overstretched(const Points& points, const Run& run, TearLimit limit) {
  return HWY_DYNAMIC_DISPATCH(find_overstretched)(points, run, limit);
}

}  // namespace weft::physics::kernels
#endif
