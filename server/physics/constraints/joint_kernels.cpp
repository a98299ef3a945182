#include "physics/constraints/batches.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/constraints/joint_kernels.cpp"
#include <hwy/foreach_target.h>

#include "physics/state/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace weft::physics::kernels::HWY_NAMESPACE {
namespace {

// A joint's row: its share of the axis, and the torques of a unit impulse.
template <class V>
struct Row {
  V along;
  V lever_a;
  V lever_b;
};

template <class V, std::size_t N>
WEFT_INLINE void solve_joint(JointBatch<N>& joint, std::size_t i, QuadArrays slots, JointSweep sweep) {
  using Of = Number<V>;
  const V zero = Of::all(0);
  const V one = Of::all(1);
  const V half = Of::all(0.5F);
  auto [a, place_a, turn_a] = gather_each<V>(joint.a[i], slots.steps, slots.places, slots.axes);
  auto [b, place_b, turn_b] = gather_each<V>(joint.b[i], slots.steps, slots.places, slots.axes);
  const Pair<V> arm_a = rotated<V>({Of::load(joint.arm_a_x[i]), Of::load(joint.arm_a_y[i])}, turn_a);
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
    const V limit_give = if_positive(slides, linear_give, angular_give);
    const V limit_mass = one / (k_alone + limit_give);
    // Past a limit it goes back no faster than any error closes, but with all the force that this takes.
    const V least_room = zero - lesser(most_push + limit_give * greater(limit_impulse, zero - limit_impulse),
                                       if_positive(slides, most_pull, one));
    const V room_below = greater(allowance(position - Of::load(joint.low[i]), push), least_room);
    const V room_above = greater(allowance(Of::load(joint.high[i]) - position, push), least_room);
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
    for (std::size_t i = 0; i < kBlock; i += kWidth) {
      // An idle lane joins a quad to itself.
      if (std::memcmp(&batch.a[i], &batch.b[i], kWidth * sizeof(Offset)) != 0)
        solve_joint<Wide>(batch, i, slots, sweep);
    }
  }
}

void solve_single_joints(std::span<JointBatch<1>> joints, QuadArrays slots, JointSweep sweep) {
  for (JointBatch<1>& joint : joints) solve_joint<float>(joint, 0, slots, sweep);
}

}  // namespace
}  // namespace weft::physics::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace weft::physics::kernels {

HWY_EXPORT(solve_joint_batches);
HWY_EXPORT(solve_single_joints);

void solve_joints(std::span<JointBatch<kBlock>> batches, QuadArrays slots, JointSweep sweep) {
  HWY_DYNAMIC_DISPATCH(solve_joint_batches)(batches, slots, sweep);
}

void solve_joints(std::span<JointBatch<1>> joints, QuadArrays slots, JointSweep sweep) {
  HWY_DYNAMIC_DISPATCH(solve_single_joints)(joints, slots, sweep);
}

}  // namespace weft::physics::kernels
#endif
