#include "physics/constraints/link_chain_kernels.hpp"

#include "physics/constraints/link.hpp"
#include "physics/constraints/tridiagonal.hpp"
#include "physics/state/rest_offsets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/constraints/link_chain_kernels.cpp"
#include <hwy/foreach_target.h>

#include "physics/state/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace weft::physics::kernels::HWY_NAMESPACE {
namespace {

using enum ChainArrays::Array;
using DoubleTag = hn::CappedTag<double, ChainArrays::kLanes>;
using Doubles = hn::Vec<DoubleTag>;
constexpr std::size_t kDoubles = hn::MaxLanes(DoubleTag());

HWY_INLINE Doubles all(double value) { return hn::Set(DoubleTag(), value); }
HWY_INLINE Doubles load(const double* from) { return hn::LoadU(DoubleTag(), from); }
HWY_INLINE void store(double* to, Doubles value) { hn::StoreU(value, DoubleTag(), to); }

// Two arrays that hold vectors.
struct PairArray {
  double* x;
  double* y;

  HWY_INLINE Pair<Doubles> at(std::size_t i) const { return {load(x + i), load(y + i)}; }
  HWY_INLINE Pair<Doubles> before(std::size_t i) const { return {load(x + i - 1), load(y + i - 1)}; }
  // From each link's first point to its second.
  HWY_INLINE Pair<Doubles> span(std::size_t i) const { return at(i + 1) - at(i); }
  HWY_INLINE void set(std::size_t i, Pair<Doubles> value) const {
    store(x + i, value.x);
    store(y + i, value.y);
  }
};

// Rounds alike at every width.
struct Sum {
  std::array<double, ChainArrays::kLanes> parts{};

  HWY_INLINE void add(std::size_t i, Doubles terms) {
    double* part = parts.data() + (kDoubles == ChainArrays::kLanes ? 0 : i % ChainArrays::kLanes);
    store(part, load(part) + terms);
  }
  double total() const { return (parts[0] + parts[1]) + (parts[2] + parts[3]); }
};

HWY_INLINE Pair<Doubles> perpendicular(Pair<Doubles> v) { return {hn::Neg(v.y), v.x}; }

HWY_INLINE void copy_points_in(ChainArrays& chain, const Points& points) {
  for (const ChainArrays::Run run : chain.runs) {
    const auto copy = [&](FloatArray Vec2Array::*axis, double* places, double* steps) HWY_ATTR {
      for (std::size_t i = 0, slot = run.first_slot; i < run.count; ++i, ++slot) {
        places[i] = double{(points.base.*axis)[slot]} + (points.moved.*axis)[slot];
        steps[i] = (points.step.*axis)[slot];
      }
    };
    copy(&Vec2Array::x, chain[kX] + run.first_point, chain[kStepX] + run.first_point);
    copy(&Vec2Array::y, chain[kY] + run.first_point, chain[kStepY] + run.first_point);
  }
}

// All links act at once, so each may take only half of its turning, or a zigzag would overshoot.
HWY_INLINE void damp_bending(ChainArrays& chain, double damping) {
  const PairArray steps{chain[kStepX], chain[kStepY]};
  const PairArray directions{chain[kDirectionX], chain[kDirectionY]};
  double* const against_swing = chain[kFirstScratch];
  double* const against_turn = chain[kSecondScratch];
  const double* const lengths = chain[kLength];
  const double* const impulses = chain[kImpulse];
  const double* const masses = chain[kReducedMass];
  const double* const inverse_masses = chain[kInverseMass];
  const std::size_t links = chain.links();
  Sum moment;
  Sum inertia;
  for (std::size_t i = 0; i <= links; i += kDoubles) {
    const Doubles length = load(lengths + i);
    const Doubles pull = all(damping) * hn::Max(load(impulses + i), all(0));
    const Doubles resistance = hn::Min(pull / (length + all(Link::kTinyMetres)), load(masses + i) * all(0.5));
    const Doubles swing = resistance * cross(directions.at(i), steps.span(i));
    store(against_swing + i, swing);
    store(against_turn + i, resistance * length);
    moment.add(i, swing * length);
    inertia.add(i, resistance * length * length);
  }
  if (inertia.total() == 0) return;
  const Doubles turn = all(moment.total() / inertia.total());
  for (std::size_t i = 0; i <= links; i += kDoubles) {
    const Pair<Doubles> impulse =
        directions.at(i) * (load(against_swing + i) - turn * load(against_turn + i)) -
        directions.before(i) * (load(against_swing + i - 1) - turn * load(against_turn + i - 1));
    steps.set(i, steps.at(i) + perpendicular(impulse) * load(inverse_masses + i));
  }
}

bool linearise_ropes(ChainArrays& chain, const Points& points, double bend_damping) {
  copy_points_in(chain, points);
  if (bend_damping > 0) damp_bending(chain, bend_damping);
  const PairArray places{chain[kX], chain[kY]};
  const PairArray steps{chain[kStepX], chain[kStepY]};
  const PairArray directions{chain[kDirectionX], chain[kDirectionY]};
  const double* const rests = chain[kRest];
  const double* const creeps = chain[kCreep];
  const double* const elasticities = chain[kElasticity];
  const double* const borne = chain[kSubstepImpulse];
  const double* const impulses = chain[kImpulse];
  const double* const leans = chain[kLean];
  double* const lengths = chain[kLength];
  double* const errors = chain[kError];
  const Doubles zero = all(0);
  auto any_other = hn::FirstN(DoubleTag(), 0);
  for (std::size_t i = 0, links = chain.links(); i < links; i += kDoubles) {
    const Doubles rest = load(rests + i);
    const auto is_rope = hn::Gt(rest, zero);
    const Pair<Doubles> start = places.span(i);
    const Pair<Doubles> step = steps.span(i);
    const Doubles length = hn::Sqrt(dot(start, start));
    const Pair<Doubles> direction =
        start * hn::IfThenElseZero(is_rope, all(1) / (length + all(Link::kTinyMetres)));
    const Doubles swing = cross(direction, step);
    const Doubles ahead = dot(direction, start + step);
    const Doubles slight = hn::Min(hn::Max(length - rest, zero), all(Link::kSlightStrain) * rest);
    const Doubles error = ahead - hn::Sqrt(hn::Max(rest * rest - swing * swing, zero)) -
                          (load(creeps + i) * slight + load(elasticities + i) * load(borne + i));
    const auto yields =
        hn::And(hn::Lt(error, all(Link::kYieldStrain) * rest), hn::Lt(length, all(kTautShare) * rest));
    const auto is_whipped =
        hn::Or(hn::Gt(hn::Abs(swing), all(Link::kFreeSwing) * rest), hn::Lt(ahead + ahead, rest));
    any_other = hn::Or(any_other, hn::Or(yields, is_whipped));

    const Doubles lean = hn::IfThenElseZero(hn::Lt(load(impulses + i), zero), load(leans + i));
    directions.set(i, direction + perpendicular(direction) * lean);
    store(lengths + i, hn::Max(length, rest));
    store(errors + i, error);
  }
  return hn::AllFalse(DoubleTag(), any_other);
}

bool solve_impulses(ChainArrays& chain) {
  const PairArray directions{chain[kDirectionX], chain[kDirectionY]};
  const double* const inverse_masses = chain[kInverseMass];
  const double* const compliances = chain[kCompliance];
  double* const diagonal = chain[kFirstScratch];
  double* const couplings = chain[kSecondScratch];
  const std::size_t links = chain.links();
  for (std::size_t i = 0; i < links; i += kDoubles) {
    const Pair<Doubles> direction = directions.at(i);
    const Doubles own = load(inverse_masses + i);
    store(diagonal + i,
          (own + load(inverse_masses + i + 1)) * dot(direction, direction) + load(compliances + i));
    store(couplings + i, own * dot(direction, directions.before(i)));
  }
  double* const impulses = chain[kImpulse];
  solve_tridiagonal(links, diagonal, couplings, chain[kError], impulses);

  const double* const masses = chain[kReducedMass];
  const double* const lengths = chain[kLength];
  const double* const borne = chain[kSubstepImpulse];
  auto any_other = hn::FirstN(DoubleTag(), 0);
  for (std::size_t i = 0; i < links; i += kDoubles) {
    const Doubles moment = load(masses + i) * load(lengths + i);
    const Doubles impulse = load(impulses + i);
    const auto buckles = hn::Lt(impulse, all(-Link::kMostPush) * moment);
    const auto needs_geometric_stiffness = hn::Gt(impulse + load(borne + i), all(0.5) * moment);
    any_other =
        hn::Or(any_other, hn::And(hn::Gt(moment, all(0)), hn::Or(buckles, needs_geometric_stiffness)));
  }
  return hn::AllFalse(DoubleTag(), any_other);
}

// Calls `visit(i, impulse, change of step)` for the points from each `i` on.
HWY_INLINE void for_each_move(ChainArrays& chain, const auto& visit) {
  const PairArray directions{chain[kDirectionX], chain[kDirectionY]};
  const double* const impulses = chain[kImpulse];
  const double* const inverse_masses = chain[kInverseMass];
  for (std::size_t i = 0, links = chain.links(); i <= links; i += kDoubles) {
    const Pair<Doubles> impulse =
        directions.at(i) * load(impulses + i) - directions.before(i) * load(impulses + i - 1);
    visit(i, impulse, impulse * load(inverse_masses + i));
  }
}

double sum_energy(ChainArrays& chain) {
  const PairArray steps{chain[kStepX], chain[kStepY]};
  Sum energy;
  for_each_move(chain, [&](std::size_t i, Pair<Doubles> impulse, Pair<Doubles> change) HWY_ATTR {
    // What holds a point that does not yield does the work on it.
    const auto yields = hn::Gt(dot(change, change), all(0));
    energy.add(i, hn::IfThenElseZero(yields, dot(impulse, steps.at(i) + steps.at(i) + change)));
  });
  return energy.total();
}

void move_points(ChainArrays& chain, Points& points) {
  const PairArray steps{chain[kStepX], chain[kStepY]};
  for_each_move(chain, [&](std::size_t i, Pair<Doubles> /*impulse*/, Pair<Doubles> change) HWY_ATTR {
    // The sum drops the sign of a zero, on which processors differ.
    steps.set(i, steps.at(i) + change + Pair<Doubles>{all(0), all(0)});
  });
  for (const ChainArrays::Run run : chain.runs) {
    std::copy_n(steps.x + run.first_point, run.count, &points.step.x[run.first_slot]);
    std::copy_n(steps.y + run.first_point, run.count, &points.step.y[run.first_slot]);
  }
}

// The compiler makes vectors of this.
bool find_longer_link(const Points& points, Slot first, std::size_t count, float metres) {
  const auto span = [&](FloatArray Vec2Array::*axis, std::size_t i) HWY_ATTR {
    const auto across = [&](const Vec2Array& array) { return (array.*axis)[i + 1] - (array.*axis)[i]; };
    return across(points.base) + across(points.moved) + across(points.step);
  };
  int longer = 0;
  for (std::size_t i = first; i < first + count; ++i) {
    const Vec2f link{span(&Vec2Array::x, i), span(&Vec2Array::y, i)};
    longer |= static_cast<int>(length_squared(link) > metres * metres);
  }
  return longer != 0;
}

}  // namespace
}  // namespace weft::physics::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace weft::physics::kernels {

HWY_EXPORT(linearise_ropes);
HWY_EXPORT(solve_impulses);
HWY_EXPORT(sum_energy);
HWY_EXPORT(move_points);
HWY_EXPORT(find_longer_link);

bool linearise_chain(ChainArrays& chain, const Points& points, double bend_damping) {
  return HWY_DYNAMIC_DISPATCH(linearise_ropes)(chain, points, bend_damping);
}

bool solve_chain(ChainArrays& chain) { return HWY_DYNAMIC_DISPATCH(solve_impulses)(chain); }

double energy_of_impulses(ChainArrays& chain) { return HWY_DYNAMIC_DISPATCH(sum_energy)(chain); }

void apply_impulses(ChainArrays& chain, Points& points) { HWY_DYNAMIC_DISPATCH(move_points)(chain, points); }

bool any_link_longer(const Points& points, Slot first, std::size_t count, float metres) {
  return HWY_DYNAMIC_DISPATCH(find_longer_link)(points, first, count, metres);
}

}  // namespace weft::physics::kernels
#endif
