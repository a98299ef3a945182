#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "physics/collision/contact.hpp"
#include "physics/state/lanes.hpp"

// Contacts and joints as the kernels take them: one a lane. The lanes of a batch share no slot that moves. A
// batch of one lane is for a constraint that is solved on its own.
//
// Impulses are in kilogram metres a substep, so that dividing one by a mass gives a change of step.
namespace weft::physics {

// The slots, by the offsets that batches have for them.
struct QuadArrays {
  // Step, spin and inverse mass.
  Quad* steps = nullptr;
  // Moved, turned and inverse inertia.
  const Quad* places = nullptr;
  // The axis, which only joints need.
  const Quad* axes = nullptr;
};

// Each form uses the fields of those before it, but an edge has only one point and is always solved on its
// own.
enum class ContactForm : std::uint8_t { sliding, turning, two_points, edge };
inline constexpr std::size_t kBatchForms = 3;

template <std::size_t N>
struct ContactBatch {
  using Offsets = Lanes<Offset, N>;
  using Floats = Lanes<float, N>;

  Offsets a;
  Offsets b;
  // Of its Contact.
  Offsets source;
  Floats normal_x;
  Floats normal_y;
  // Less what the slots' places add to it.
  Floats gap;
  Floats push;
  // What an impulse gives way by, and the impulse that changes the speed along the normal by one.
  Floats give;
  Floats mass;
  Floats friction;
  Floats tangent_mass;
  Floats impulse;
  Floats tangent_impulse;
  // The least gap that the last sweep saw coming.
  Floats last_gap;

  // The torques of a unit impulse along the normal and along the tangent.
  Floats lever_a;
  Floats lever_b;
  Floats tangent_lever_a;
  Floats tangent_lever_b;

  Floats width;
  Floats second_gap;
  Floats second_give;
  Floats second_mass;
  Floats second_impulse;
  // What an impulse at one point does to the other, and the second's mass when the first holds.
  Floats coupling;
  Floats coupled_mass;
};

struct SingleContact {
  ContactBatch<1> batch;
  ContactForm form;
  float most_impulse;
  // Friction is to take back this much.
  float slip;
  // An edge's second end, which takes `fraction` of the impulse. Its levers and those of `b` include their
  // shares.
  Offset c;
  float fraction;
  float lever_c;
  float tangent_lever_c;
};

// Of a point and the place on an edge that it meets, from those of the three slots. Right beside a pinned
// end, the free end would have to move without bound to lever the point away.
inline float edge_inverse_mass(float point, float first, float second, float fraction) {
  constexpr float kLeastShare = 0.05F;
  return greater(point + first * (1 - fraction) * (1 - fraction) + second * fraction * fraction,
                 kLeastShare * (first + second));
}

// A hinge, a slider or a weld has three rows: across its axis, along it, and about the joint. One of the last
// two is free but for the motor and the limits; a weld is a hinge whose limits are both zero.
template <std::size_t N>
struct JointBatch {
  using Offsets = Lanes<Offset, N>;
  using Floats = Lanes<float, N>;

  Offsets a;
  Offsets b;
  // The arms are in each slot's own axes, and the axis in those of `b`.
  Floats arm_a_x;
  Floats arm_a_y;
  Floats arm_b_x;
  Floats arm_b_y;
  Floats axis_x;
  Floats axis_y;
  // From `b` to `a`, and the angle, when the tick began.
  Floats base_x;
  Floats base_y;
  Floats base_angle;
  // Each is 1 or 0. A point of a rope has no angle.
  Floats slides;
  Floats has_angle;
  Floats low;
  Floats high;
  Floats motor_speed;
  Floats most_motor_impulse;
  Floats most_impulse;
  Floats push;
  Floats give;

  Floats across_impulse;
  Floats locked_impulse;
  Floats motor_impulse;
  Floats limit_impulse;
  // What those come to for each slot, as they were last applied.
  Floats applied_x;
  Floats applied_y;
  Floats applied_turn_a;
  Floats applied_turn_b;
  // Over the substeps so far, on `a`.
  Floats total_x;
  Floats total_y;
  Floats total_turn;
};

// What the stored impulses add to the steps of a block of slots.
struct WarmStart {
  Lanes<float, kBlock> x;
  Lanes<float, kBlock> y;
  Lanes<float, kBlock> turn;
};

namespace kernels {

struct ContactSource {
  Contact* contacts = nullptr;
  // One over SolverData::stall_distance.
  float per_stall = 0;
  bool in_crowd = false;
};
// Sets `edit_overlap` and `preload` of a contact that no link acts on, from its last load.
void weigh_overlap(Contact& contact, bool in_crowd);

// Given their offsets, these work out the rest from their contacts, and apply the impulses that they start
// from. The first also does what `weigh_overlap` does.
void prepare_contacts(ContactBatch<kBlock>& batch, ContactForm form, ContactSource source, QuadArrays slots);
void prepare_contacts(std::span<SingleContact> singles, ContactSource source, QuadArrays slots);

// Each is one sweep of sequential impulses (Catto 2006).
void solve_contacts(std::span<ContactBatch<kBlock>> batches, ContactForm form, QuadArrays slots);
void solve_contacts(std::span<SingleContact> contacts, QuadArrays slots);

struct JointSweep {
  // The fastest that an error is removed, in metres or radians a substep.
  float most_push = 0;
  float longest_step = 0;
  // The last of a substep adds to the totals.
  bool is_last = false;
};
void solve_joints(std::span<JointBatch<kBlock>> batches, QuadArrays slots, JointSweep sweep);
void solve_joints(std::span<JointBatch<1>> joints, QuadArrays slots, JointSweep sweep);

// These go through the blocks that start at `firsts`, whose quads and warm starts lie in that order.
void warm_start(Points& points, std::span<const Slot> firsts, const WarmStart* warm);
// `axes` may be null.
void copy_in(const Points& points, std::span<const Slot> firsts, Quad* steps, Quad* places, Quad* axes);
// Adds what has changed to the warm starts, unless they are null; and to the steps if it `moves` them.
void copy_out(Points& points, std::span<const Slot> firsts, const Quad* steps, WarmStart* warm, bool moves);

}  // namespace kernels
}  // namespace weft::physics
