#include "physics/constraints/batches.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/constraints/constraint_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// Each kernel is written once, for a number `V` that is a float or a vector of them.
HWY_BEFORE_NAMESPACE();
namespace weft::physics::kernels::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

template <class V>
struct Quads {
  V x;
  V y;
  V turn;
  V weight;
};

HWY_INLINE float greater(float a, float b) { return a > b ? a : b; }
HWY_INLINE float lesser(float a, float b) { return a < b ? a : b; }
HWY_INLINE float root(float a) { return std::sqrt(a); }
HWY_INLINE float if_positive(float test, float yes, float no) { return test > 0 ? yes : no; }
HWY_INLINE void store(float& to, float value) { to = value; }
HWY_INLINE void scatter(Quad* to, const std::uint32_t& at, const Quads<float>& quad) {
  to[at].x = quad.x;
  to[at].y = quad.y;
  to[at].turn = quad.turn;
}

template <class V>
struct Number;

template <>
struct Number<float> {
  static HWY_INLINE float all(float value) { return value; }
  static HWY_INLINE float load(const float& from) { return from; }
  static HWY_INLINE Quads<float> gather(const Quad* from, const std::uint32_t& at) {
    return {from[at].x, from[at].y, from[at].turn, from[at].weight};
  }
};

#if HWY_TARGET == HWY_SCALAR
using Wide = float;
constexpr std::size_t kWidth = 1;

HWY_INLINE void interleave(Quad* to, const Quads<float>& quad) {
  *to = {quad.x, quad.y, quad.turn, quad.weight};
}
HWY_INLINE Quads<float> deinterleave(const Quad* from) { return Number<float>::gather(from, 0); }
#else
using Tag = hn::CappedTag<float, kBlock>;
using Wide = hn::Vec<Tag>;
constexpr std::size_t kWidth = hn::MaxLanes(Tag());

HWY_INLINE Wide greater(Wide a, Wide b) { return hn::Max(a, b); }
HWY_INLINE Wide lesser(Wide a, Wide b) { return hn::Min(a, b); }
HWY_INLINE Wide root(Wide a) { return hn::Sqrt(a); }
HWY_INLINE Wide if_positive(Wide test, Wide yes, Wide no) {
  return hn::IfThenElse(hn::Gt(test, hn::Zero(Tag())), yes, no);
}
HWY_INLINE void store(float& to, Wide value) { hn::Store(value, Tag(), &to); }

// A processor's own gathers are slower than loading whole quads and transposing them. Each 128 bits of a
// vector take the quad of every fourth lane.
template <class D>
HWY_INLINE hn::Vec<D> load_quads(D d, const Quad* from, const std::uint32_t* at) {
  if constexpr (hn::MaxLanes(D()) == 4) {
    return hn::Load(d, &from[*at].x);
  } else {
    const hn::Half<D> half;
    return hn::Combine(d, load_quads(half, from, at + hn::MaxLanes(half)), load_quads(half, from, at));
  }
}

template <class D>
HWY_INLINE void store_quads(D d, hn::Vec<D> quads, Quad* to, const std::uint32_t* at) {
  if constexpr (hn::MaxLanes(D()) == 4) {
    hn::Store(quads, d, &to[*at].x);
  } else {
    const hn::Half<D> half;
    store_quads(half, hn::LowerHalf(half, quads), to, at);
    store_quads(half, hn::UpperHalf(half, quads), to, at + hn::MaxLanes(half));
  }
}

HWY_INLINE Quads<Wide> transposed(const Quads<Wide>& rows) {
  const Tag d;
  const Wide first = hn::InterleaveLower(d, rows.x, rows.turn);
  const Wide second = hn::InterleaveLower(d, rows.y, rows.weight);
  const Wide third = hn::InterleaveUpper(d, rows.x, rows.turn);
  const Wide fourth = hn::InterleaveUpper(d, rows.y, rows.weight);
  return {hn::InterleaveLower(d, first, second), hn::InterleaveUpper(d, first, second),
          hn::InterleaveLower(d, third, fourth), hn::InterleaveUpper(d, third, fourth)};
}

template <>
struct Number<Wide> {
  static HWY_INLINE Wide all(float value) { return hn::Set(Tag(), value); }
  static HWY_INLINE Wide load(const float& from) { return hn::Load(Tag(), &from); }
  static HWY_INLINE Quads<Wide> gather(const Quad* from, const std::uint32_t& at) {
    const Tag d;
    return transposed({load_quads(d, from, &at), load_quads(d, from, &at + 1), load_quads(d, from, &at + 2),
                       load_quads(d, from, &at + 3)});
  }
};

HWY_INLINE void scatter(Quad* to, const std::uint32_t& at, const Quads<Wide>& quads) {
  const Quads<Wide> rows = transposed(quads);
  store_quads(Tag(), rows.x, to, &at);
  store_quads(Tag(), rows.y, to, &at + 1);
  store_quads(Tag(), rows.turn, to, &at + 2);
  store_quads(Tag(), rows.weight, to, &at + 3);
}

HWY_INLINE void interleave(Quad* to, const Quads<Wide>& quads) {
  hn::StoreInterleaved4(quads.x, quads.y, quads.turn, quads.weight, Tag(), &to->x);
}

HWY_INLINE Quads<Wide> deinterleave(const Quad* from) {
  Quads<Wide> quads{};
  hn::LoadInterleaved4(Tag(), &from->x, quads.x, quads.y, quads.turn, quads.weight);
  return quads;
}
#endif

template <class V>
struct Pair {
  V x;
  V y;
};

template <class V>
HWY_INLINE V dot(Pair<V> a, Pair<V> b) {
  return a.x * b.x + a.y * b.y;
}

template <class V>
HWY_INLINE V cross(Pair<V> a, Pair<V> b) {
  return a.x * b.y - a.y * b.x;
}

template <class V>
HWY_INLINE Pair<V> rotated(Pair<V> v, const Quads<V>& axis) {
  return {v.x * axis.x - v.y * axis.y, v.x * axis.y + v.y * axis.x};
}

// Keeps a value within `most` of zero.
template <class V>
HWY_INLINE V limited(V value, V most) {
  return lesser(greater(value, Number<V>::all(0) - most), most);
}

// All of a gap may close in a substep, but only a share of an overlap is pushed out.
template <class V>
HWY_INLINE V allowance(V gap, V push) {
  return greater(gap, gap * push);
}

template <class V, ContactForm kForm, std::size_t N>
HWY_INLINE void solve_contact(ContactBatch<N>& contact, std::size_t i, QuadArrays slots,
                              const SingleContact* single) {
  constexpr bool kTurns = kForm != ContactForm::sliding;
  constexpr bool kEdge = kForm == ContactForm::edge;
  using Of = Number<V>;
  const V zero = Of::all(0);
  Quads<V> a = Of::gather(slots.steps, contact.a[i]);
  Quads<V> b = Of::gather(slots.steps, contact.b[i]);
  const Quads<V> place_a = Of::gather(slots.places, contact.a[i]);
  const Quads<V> place_b = Of::gather(slots.places, contact.b[i]);
  Quads<V> c = b;
  Quads<V> place_c = place_b;
  Pair<V> step{a.x - b.x, a.y - b.y};
  Pair<V> moved{place_a.x - place_b.x, place_a.y - place_b.y};
  if constexpr (kEdge) {
    c = Of::gather(slots.steps, single->c);
    place_c = Of::gather(slots.places, single->c);
    const V fraction = single->fraction;
    step = {step.x - (c.x - b.x) * fraction, step.y - (c.y - b.y) * fraction};
    moved = {moved.x - (place_c.x - place_b.x) * fraction, moved.y - (place_c.y - place_b.y) * fraction};
  }

  const Pair<V> normal{Of::load(contact.normal_x[i]), Of::load(contact.normal_y[i])};
  V parting = dot(normal, step);
  V opened = dot(normal, moved);
  V slip = cross(normal, step);
  if constexpr (N == 1) slip += single->slip;
  if constexpr (kTurns) {
    parting = parting + (Of::load(contact.lever_a[i]) * a.turn - Of::load(contact.lever_b[i]) * b.turn);
    opened =
        opened + (Of::load(contact.lever_a[i]) * place_a.turn - Of::load(contact.lever_b[i]) * place_b.turn);
  }
  if constexpr (kEdge) {
    parting = parting - single->lever_c * c.turn;
    opened = opened - single->lever_c * place_c.turn;
  }

  const V push = Of::load(contact.push[i]);
  const V mass = Of::load(contact.mass[i]);
  const V before = Of::load(contact.impulse[i]);
  const V gap = Of::load(contact.gap[i]) + opened;
  const V error = parting + (allowance(gap, push) + Of::load(contact.give[i]) * before);
  V borne = zero;
  V change = zero;
  V turn_change = zero;
  if constexpr (kForm == ContactForm::two_points) {
    // Both points at once, which a Gauss-Seidel step each from the clamped exact solution gets exactly right.
    const V width = Of::load(contact.width[i]);
    const V coupling = Of::load(contact.coupling[i]);
    const V second_before = Of::load(contact.second_impulse[i]);
    const V second_gap = Of::load(contact.second_gap[i]) + (opened - width * (place_a.turn - place_b.turn));
    const V second_parting = parting - width * (a.turn - b.turn);
    const V second_error =
        second_parting + (allowance(second_gap, push) + Of::load(contact.second_give[i]) * second_before);
    const V guess = greater((coupling * mass * error - second_error) * Of::load(contact.coupled_mass[i]),
                            zero - second_before);
    const V first = greater(before - (error + coupling * guess) * mass, zero);
    const V second = greater(
        second_before - (second_error + coupling * (first - before)) * Of::load(contact.second_mass[i]),
        zero);
    store(contact.impulse[i], first);
    store(contact.second_impulse[i], second);
    store(contact.last_gap[i], lesser(gap + parting, second_gap + second_parting));
    borne = first + second;
    change = (first - before) + (second - second_before);
    turn_change = width * (second - second_before);
  } else {
    borne = greater(before - error * mass, zero);
    if constexpr (N == 1) borne = lesser(borne, single->most_impulse);
    store(contact.impulse[i], borne);
    store(contact.last_gap[i], gap + parting);
    change = borne - before;
  }

  if constexpr (kTurns) {
    a.turn = a.turn + (Of::load(contact.lever_a[i]) * change - turn_change) * place_a.weight;
    b.turn = b.turn - (Of::load(contact.lever_b[i]) * change - turn_change) * place_b.weight;
    slip = slip +
           (Of::load(contact.tangent_lever_a[i]) * a.turn - Of::load(contact.tangent_lever_b[i]) * b.turn);
  }
  if constexpr (kEdge) {
    c.turn = c.turn - single->lever_c * change * place_c.weight;
    slip = slip - single->tangent_lever_c * c.turn;
  }

  // Coulomb friction. It has no give, so what it holds does not creep.
  const V tangent_before = Of::load(contact.tangent_impulse[i]);
  const V tangent = limited(tangent_before - slip * Of::load(contact.tangent_mass[i]),
                            Of::load(contact.friction[i]) * borne);
  store(contact.tangent_impulse[i], tangent);
  const V tangent_change = tangent - tangent_before;
  const Pair<V> impulse{normal.x * change - normal.y * tangent_change,
                        normal.y * change + normal.x * tangent_change};
  if constexpr (kTurns) {
    a.turn = a.turn + Of::load(contact.tangent_lever_a[i]) * tangent_change * place_a.weight;
    b.turn = b.turn - Of::load(contact.tangent_lever_b[i]) * tangent_change * place_b.weight;
  }
  V share_b = b.weight;
  if constexpr (kEdge) {
    const V fraction = single->fraction;
    const V share_c = c.weight * fraction;
    share_b = share_b * (Of::all(1) - fraction);
    scatter(slots.steps, single->c,
            {c.x - impulse.x * share_c, c.y - impulse.y * share_c,
             c.turn - single->tangent_lever_c * tangent_change * place_c.weight, c.weight});
  }
  scatter(slots.steps, contact.a[i],
          {a.x + impulse.x * a.weight, a.y + impulse.y * a.weight, a.turn, a.weight});
  scatter(slots.steps, contact.b[i],
          {b.x - impulse.x * share_b, b.y - impulse.y * share_b, b.turn, b.weight});
}

template <ContactForm kForm>
void solve_form(std::span<ContactBatch<kBlock>> batches, QuadArrays slots) {
  for (ContactBatch<kBlock>& batch : batches) {
    for (std::size_t i = 0; i < kBlock; i += kWidth) solve_contact<Wide, kForm>(batch, i, slots, nullptr);
  }
}

void solve_contact_batches(std::span<ContactBatch<kBlock>> batches, ContactForm form, QuadArrays slots) {
  using enum ContactForm;
  constexpr std::array kSolvers{solve_form<sliding>, solve_form<turning>, solve_form<two_points>};
  kSolvers[static_cast<std::size_t>(form)](batches, slots);
}

void solve_single_contacts(std::span<SingleContact> contacts, QuadArrays slots) {
  using enum ContactForm;
  for (SingleContact& single : contacts) {
    const ContactForm form = single.form;
    if (form == edge) {
      solve_contact<float, edge>(single.batch, 0, slots, &single);
    } else if (form == sliding) {
      solve_contact<float, sliding>(single.batch, 0, slots, &single);
    } else if (form == turning) {
      solve_contact<float, turning>(single.batch, 0, slots, &single);
    } else {
      solve_contact<float, two_points>(single.batch, 0, slots, &single);
    }
  }
}

// A joint's row: its share of the axis, and the torques of a unit impulse.
template <class V>
struct Row {
  V along;
  V lever_a;
  V lever_b;
};

template <class V, std::size_t N>
HWY_INLINE void solve_joint(JointBatch<N>& joint, std::size_t i, QuadArrays slots, JointSweep sweep) {
  using Of = Number<V>;
  const V zero = Of::all(0);
  const V one = Of::all(1);
  const V half = Of::all(0.5F);
  Quads<V> a = Of::gather(slots.steps, joint.a[i]);
  Quads<V> b = Of::gather(slots.steps, joint.b[i]);
  const Quads<V> place_a = Of::gather(slots.places, joint.a[i]);
  const Quads<V> place_b = Of::gather(slots.places, joint.b[i]);
  const Quads<V> turn_b = Of::gather(slots.axes, joint.b[i]);
  const Pair<V> arm_a = rotated<V>({Of::load(joint.arm_a_x[i]), Of::load(joint.arm_a_y[i])},
                                   Of::gather(slots.axes, joint.a[i]));
  const Pair<V> arm_b = rotated<V>({Of::load(joint.arm_b_x[i]), Of::load(joint.arm_b_y[i])}, turn_b);
  const Pair<V> axis = rotated<V>({Of::load(joint.axis_x[i]), Of::load(joint.axis_y[i])}, turn_b);
  const Pair<V> span{(Of::load(joint.base_x[i]) + (arm_a.x - arm_b.x)) + (place_a.x - place_b.x),
                     (Of::load(joint.base_y[i]) + (arm_a.y - arm_b.y)) + (place_a.y - place_b.y)};
  const Pair<V> reach_b{arm_b.x + span.x, arm_b.y + span.y};

  const V slides = Of::load(joint.slides[i]);
  const V has_angle = Of::load(joint.has_angle[i]);
  const Row<V> across{zero, dot(arm_a, axis), dot(reach_b, axis)};
  const Row<V> along{one, cross(arm_a, axis), cross(reach_b, axis)};
  const Row<V> locked{one - slides, if_positive(slides, has_angle, along.lever_a),
                      if_positive(slides, has_angle, along.lever_b)};
  const Row<V> free{slides, if_positive(slides, along.lever_a, has_angle),
                    if_positive(slides, along.lever_b, has_angle)};

  V across_impulse = Of::load(joint.across_impulse[i]);
  V locked_impulse = Of::load(joint.locked_impulse[i]);
  V motor_impulse = Of::load(joint.motor_impulse[i]);
  V limit_impulse = Of::load(joint.limit_impulse[i]);
  Quads<V> applied{Of::load(joint.applied_x[i]), Of::load(joint.applied_y[i]),
                   Of::load(joint.applied_turn_a[i]), Of::load(joint.applied_turn_b[i])};
  // Twice: first the stored impulses are turned to the rows as they are now, and then the new ones are
  // applied.
  for (int stage = 0;; ++stage) {
    const V free_impulse = motor_impulse + limit_impulse;
    const V lengthwise = locked.along * locked_impulse + free.along * free_impulse;
    const Quads<V> now{
        axis.x * lengthwise - axis.y * across_impulse, axis.y * lengthwise + axis.x * across_impulse,
        across.lever_a * across_impulse + (locked.lever_a * locked_impulse + free.lever_a * free_impulse),
        across.lever_b * across_impulse + (locked.lever_b * locked_impulse + free.lever_b * free_impulse)};
    a = {a.x + (now.x - applied.x) * a.weight, a.y + (now.y - applied.y) * a.weight,
         a.turn + (now.turn - applied.turn) * place_a.weight, a.weight};
    b = {b.x - (now.x - applied.x) * b.weight, b.y - (now.y - applied.y) * b.weight,
         b.turn - (now.weight - applied.weight) * place_b.weight, b.weight};
    applied = now;
    if (stage == 1) break;

    // How far each row is about to move, to second order. As in SHAKE (Ryckaert et al. 1977), that keeps the
    // energy of a swing, which a constraint on velocities would bleed.
    // The series holds only for small turns, and beyond those the sweeps would feed on its terms.
    const V swing_a = limited(a.turn, Of::all(0.2F));
    const V swing_b = limited(b.turn, Of::all(0.2F));
    const V sag_a = swing_a * swing_a * half;
    const V sag_b = swing_b * swing_b * half;
    const Pair<V> step{
        (a.x - b.x) - (arm_a.y * a.turn + arm_a.x * sag_a) + (arm_b.y * b.turn + arm_b.x * sag_b),
        (a.y - b.y) + (arm_a.x * a.turn - arm_a.y * sag_a) - (arm_b.x * b.turn - arm_b.y * sag_b)};
    const V along_at = dot(axis, span);
    const V across_at = cross(axis, span);
    const V along_step = dot(axis, step);
    const V across_step = cross(axis, step);
    const V along_move = along_step + (across_at * b.turn + across_step * swing_b - along_at * sag_b);
    const V across_move = across_step - (along_at * b.turn + along_step * swing_b + across_at * sag_b);
    const V angle = (Of::load(joint.base_angle[i]) + (place_a.turn - place_b.turn)) * has_angle;
    const V angle_move = (a.turn - b.turn) * has_angle;

    // The rows' inverse masses. Each gives way like a spring that does not change as the bodies turn.
    const V inverse_mass = a.weight + b.weight;
    const V inverse_inertia = if_positive(has_angle, place_a.weight + place_b.weight, one);
    const Row<V> by_across{zero, across.lever_a * place_a.weight, across.lever_b * place_b.weight};
    const Row<V> by_locked{zero, locked.lever_a * place_a.weight, locked.lever_b * place_b.weight};
    const V k_across =
        inverse_mass + (by_across.lever_a * across.lever_a + by_across.lever_b * across.lever_b);
    const V k_along = inverse_mass + (along.lever_a * along.lever_a * place_a.weight +
                                      along.lever_b * along.lever_b * place_b.weight);
    const V k_across_locked = by_across.lever_a * locked.lever_a + by_across.lever_b * locked.lever_b;
    const V k_across_free = by_across.lever_a * free.lever_a + by_across.lever_b * free.lever_b;
    const V k_locked_free = by_locked.lever_a * free.lever_a + by_locked.lever_b * free.lever_b;
    const V k_free = if_positive(slides, k_along, inverse_inertia);
    const V give = Of::load(joint.give[i]);
    // The second term keeps a joint far from a small body within what floats can solve.
    const V linear_give =
        give * greater(inverse_mass, (k_across + k_along) * Of::all(1e-3F)) + Of::all(1e-12F);
    const V angular_give = give * inverse_inertia;
    const V locked_give = if_positive(slides, angular_give, linear_give);

    // Gaussian elimination leaves the free row as it acts while the other two hold.
    const V across_mass = one / (k_across + linear_give);
    const V locked_by_across = k_across_locked * across_mass;
    const V free_by_across = k_across_free * across_mass;
    const V locked_mass =
        one /
        (greater(if_positive(slides, inverse_inertia, k_along) - locked_by_across * k_across_locked, zero) +
         locked_give);
    const V k_left = k_locked_free - locked_by_across * k_across_free;
    const V free_by_locked = k_left * locked_mass;
    const V k_alone = greater(k_free - (free_by_across * k_across_free + free_by_locked * k_left),
                              k_free * Of::all(1e-5F) + Of::all(1e-20F));

    const V push = Of::load(joint.push[i]);
    const V most_push = Of::all(sweep.most_push);
    // An error counts up to 3 cm, which bounds the force of a joint that is pulled apart and blocked.
    const V most_pull = greater(push * Of::all(0.03F), most_push);
    const V across_error =
        across_move + limited(limited(across_at * push, most_pull) + linear_give * across_impulse, most_push);
    const V locked_pull = limited(if_positive(slides, angle, along_at) * push, most_pull);
    const V locked_error = if_positive(slides, angle_move, along_move) +
                           limited(locked_pull + locked_give * locked_impulse, most_push) -
                           locked_by_across * across_error;
    const V free_move = if_positive(slides, along_move, angle_move) -
                        (free_by_across * across_error + free_by_locked * locked_error);

    const V motor = limited(motor_impulse + (Of::load(joint.motor_speed[i]) - free_move) / k_alone,
                            Of::load(joint.most_motor_impulse[i]));
    const V unlimited_move = free_move + k_alone * ((motor - motor_impulse) - limit_impulse);
    const V position = if_positive(slides, along_at, angle);
    const V limit_mass = one / (k_alone + if_positive(slides, linear_give, angular_give));
    const V room_below = greater(allowance(position - Of::load(joint.low[i]), push), zero - most_push);
    const V room_above = greater(allowance(Of::load(joint.high[i]) - position, push), zero - most_push);
    const V limit =
        (lesser(room_above - unlimited_move, zero) - lesser(room_below + unlimited_move, zero)) * limit_mass;

    const V free_change = (motor - motor_impulse) + (limit - limit_impulse);
    const V locked_change = zero - (locked_error * locked_mass + free_by_locked * free_change);
    across_impulse = across_impulse - (across_error * across_mass +
                                       (locked_by_across * locked_change + free_by_across * free_change));
    locked_impulse = locked_impulse + locked_change;

    // A joint that is going to break bears no more than it takes to break it, and none more than the top
    // speed could cause.
    const V linear_impulse = if_positive(slides, motor + limit, locked_impulse);
    const V size = root(across_impulse * across_impulse + linear_impulse * linear_impulse);
    const V most = lesser(Of::load(joint.most_impulse[i]), Of::all(sweep.longest_step) / linear_give);
    const V share = most / greater(size, most);
    across_impulse = across_impulse * share;
    locked_impulse = locked_impulse * share;
    motor_impulse = motor * share;
    limit_impulse = limit * share;
  }

  store(joint.across_impulse[i], across_impulse);
  store(joint.locked_impulse[i], locked_impulse);
  store(joint.motor_impulse[i], motor_impulse);
  store(joint.limit_impulse[i], limit_impulse);
  store(joint.applied_x[i], applied.x);
  store(joint.applied_y[i], applied.y);
  store(joint.applied_turn_a[i], applied.turn);
  store(joint.applied_turn_b[i], applied.weight);
  if (sweep.is_last) {
    store(joint.total_x[i], Of::load(joint.total_x[i]) + applied.x);
    store(joint.total_y[i], Of::load(joint.total_y[i]) + applied.y);
    store(joint.total_turn[i],
          Of::load(joint.total_turn[i]) + if_positive(slides, locked_impulse, motor_impulse + limit_impulse));
  }
  scatter(slots.steps, joint.a[i], a);
  scatter(slots.steps, joint.b[i], b);
}

void solve_joint_batches(std::span<JointBatch<kBlock>> batches, QuadArrays slots, JointSweep sweep) {
  for (JointBatch<kBlock>& batch : batches) {
    for (std::size_t i = 0; i < kBlock; i += kWidth) solve_joint<Wide>(batch, i, slots, sweep);
  }
}

void solve_single_joints(std::span<JointBatch<1>> joints, QuadArrays slots, JointSweep sweep) {
  for (JointBatch<1>& joint : joints) solve_joint<float>(joint, 0, slots, sweep);
}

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

HWY_INLINE void copy_blocks(const Vec2Array& linear, const float* turn, const float* weight,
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

void copy_blocks_out(Points& points, std::span<const Slot> firsts, const Quad* steps, WarmStart* warm) {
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

HWY_EXPORT(solve_contact_batches);
HWY_EXPORT(solve_single_contacts);
HWY_EXPORT(solve_joint_batches);
HWY_EXPORT(solve_single_joints);
HWY_EXPORT(warm_start_blocks);
HWY_EXPORT(copy_blocks_in);
HWY_EXPORT(copy_blocks_out);

void solve_contacts(std::span<ContactBatch<kBlock>> batches, ContactForm form, QuadArrays slots) {
  HWY_DYNAMIC_DISPATCH(solve_contact_batches)(batches, form, slots);
}

void solve_contacts(std::span<SingleContact> contacts, QuadArrays slots) {
  HWY_DYNAMIC_DISPATCH(solve_single_contacts)(contacts, slots);
}

void solve_joints(std::span<JointBatch<kBlock>> batches, QuadArrays slots, JointSweep sweep) {
  HWY_DYNAMIC_DISPATCH(solve_joint_batches)(batches, slots, sweep);
}

void solve_joints(std::span<JointBatch<1>> joints, QuadArrays slots, JointSweep sweep) {
  HWY_DYNAMIC_DISPATCH(solve_single_joints)(joints, slots, sweep);
}

void warm_start(Points& points, std::span<const Slot> firsts, const WarmStart* warm) {
  HWY_DYNAMIC_DISPATCH(warm_start_blocks)(points, firsts, warm);
}

void copy_in(const Points& points, std::span<const Slot> firsts, Quad* steps, Quad* places, Quad* axes) {
  HWY_DYNAMIC_DISPATCH(copy_blocks_in)(points, firsts, steps, places, axes);
}

void copy_out(Points& points, std::span<const Slot> firsts, const Quad* steps, WarmStart* warm) {
  HWY_DYNAMIC_DISPATCH(copy_blocks_out)(points, firsts, steps, warm);
}

}  // namespace weft::physics::kernels
#endif
