#pragma once

#include "physics/constraints/contact_terms.hpp"
#include "physics/constraints/slot_quads.hpp"
#include "physics/state/solver_data.hpp"

namespace weft::physics {

inline ContactForm form_of(const Contact& contact) {
  if (contact.is_edge()) return ContactForm::edge;
  return static_cast<ContactForm>(static_cast<int>(contact.turns_a || contact.turns_b) +
                                  static_cast<int>(contact.manifold.width != 0));
}

// From the slot of an edge's second end to that end.
inline Vec2f far_arm(const Contact& contact, const ContactList& list, const Points& points) {
  return contact.part_a == kNoIndex ? Vec2f{} : points.arm({contact.c, list.arms[contact.part_a][2]});
}

// All that the kernel cannot work out for a contact on its own, but the offsets of its slots.
inline void start_single(SingleContact& single, const Contact& contact, const ContactList& list,
                         const Points& points) {
  single.form = form_of(contact);
  single.most_impulse = contact.most_impulse;
  if (!contact.is_edge()) return;
  const Vec2f arm = far_arm(contact, list, points) * contact.manifold.fraction;
  single.fraction = contact.manifold.fraction;
  single.lever_c = cross(arm, contact.manifold.normal);
  single.tangent_lever_c = dot(arm, contact.manifold.normal);
}

// How far the first point of `a` moves against `b` in this substep.
[[gnu::always_inline]] inline Vec2f relative_step(const Contact& contact, const ContactList& list,
                                                  const Points& points) {
  const Manifold& manifold = contact.manifold;
  Vec2f own = points.step[contact.a];
  Vec2f other = points.step[contact.b];
  if (contact.turns_a) own += perpendicular(manifold.arm_a) * points.spin[contact.a];
  if (contact.turns_b) other += perpendicular(manifold.arm_b) * points.spin[contact.b];
  if (contact.is_edge()) {
    Vec2f far = points.step[contact.c];
    if (contact.turns_b) far += perpendicular(far_arm(contact, list, points)) * points.spin[contact.c];
    other += (far - other) * manifold.fraction;
  }
  return own - other;
}

// A rope's point does not turn, so going round with what it lies on would count as sliding over that. On a
// drum, friction would then draw each layer tighter and tighter. This is how far it seems to slide so.
[[gnu::always_inline]] inline float carried_slip(const SolverData& data, const Contact& contact) {
  const Points& points = data.points;
  const std::uint32_t owner = data.owners[contact.a];
  if (contact.is_edge() ? data.owners[contact.b] != owner : !contact.turns_b || contact.is_solid()) return 0;
  if (!contact.is_deformable() || owner == SolverData::kNoOwner || !data.bodies[owner].inextensible) return 0;
  if (!contact.is_edge()) return contact.radius_a * points.spin[contact.b];
  const float apart = contact.radius_a + contact.radius_b;
  const Vec2f edge = points.span(contact.b, contact.c);
  return apart * cross(edge, points.step[contact.c] - points.step[contact.b]) /
         std::max(length_squared(edge), apart * apart);
}

// Of a contact that links act on, and whose friction holds.
[[gnu::always_inline]] inline float slip_after_substep(const SolverData& data, const ContactList& list,
                                                       const Contact& contact) {
  return contact.load.slip + cross(contact.manifold.normal, relative_step(contact, list, data.points)) -
         carried_slip(data, contact);
}

// Gives a contact the impulse, along its normal and its tangent, that has acted for `seconds`.
[[gnu::always_inline]] inline void note_load(Contact& contact, Vec2f impulse, float lever, float last_gap,
                                             float friction, float seconds) {
  ContactLoad& load = contact.load;
  load.normal = impulse.x;
  // The sums drop the sign of a zero, on which processors differ.
  load.lever = lever + 0.0F;
  load.tangent = impulse.y + 0.0F;
  contact.last_gap = last_gap;
  load.overlap = positive_part(-last_gap);
  contact.touched |= load.normal > 0;
  if (contact.static_friction > contact.friction && load.normal > 0) {
    const bool holds = std::abs(load.tangent) < friction * load.normal;
    load.slipped = holds ? 0 : std::min(load.slipped + seconds, 2 * kSlipSeconds);
  }
}

// What stopped an arrival says nothing of the load to come.
inline void forget_arrival(Contact& contact, float skin) {
  if (contact.manifold.distance > skin) contact.load.normal = contact.load.tangent = 0;
}

// Readies contacts for the kernels' lanes, and takes their loads out again.
class ContactLanes {
 public:
  ContactLanes(const SolverData& data, const ContactList& list, SlotQuads& quads)
      : data_(data), list_(list), quads_(quads), seconds_(static_cast<float>(data.substep_seconds)) {}

  void start(const Contact& contact, std::uint32_t index, SingleContact& single) const {
    start_single(single, contact, list_, data_.points);
    single.slip = kLinkedPush * contact.load.slip - carried_slip(data_, contact);
    single.batch.source[0] = offset_of<Contact>(index);
    single.batch.a[0] = quads_.offset(contact.a);
    single.batch.b[0] = quads_.offset(contact.b);
    if (contact.is_edge()) single.c = quads_.offset(contact.c);
  }

  // Takes a lane's impulses, after they have acted for `seconds`.
  template <std::size_t N>
  [[gnu::always_inline]] static void read(const ContactBatch<N>& batch, std::size_t i, float seconds,
                                          Contact& contact) {
    const float second = batch.second_impulse[i];
    const float normal = batch.impulse[i] + second;
    note_load(contact, {normal, batch.tangent_impulse[i]},
              batch.lever_a[i] - batch.width[i] * second / (normal + kTiny), batch.last_gap[i],
              batch.friction[i], seconds);
  }

  // Takes a contact that was made for one substep out of the solver.
  void retire(const SingleContact& single, Contact& contact) const {
    const ContactBatch<1>& batch = single.batch;
    ContactLoad& load = contact.load;
    read(batch, 0, seconds_, contact);
    if (!contact.is_unlinked()) {
      const bool creeps = !contact.is_rigid() && std::abs(load.tangent) < batch.friction[0] * load.normal;
      load.slip = creeps ? slip_after_substep(data_, list_, contact) : 0;
    } else if (load.normal > 0) {
      const Vec2f impulse = rotated<float>({load.normal, load.tangent}, contact.manifold.normal);
      const float twist = batch.width[0] * batch.second_impulse[0];
      quads_.add_impulse(data_.points, batch.a[0], -impulse, twist - cross(contact.manifold.arm_a, impulse));
      quads_.add_impulse(data_.points, batch.b[0], impulse, cross(contact.manifold.arm_b, impulse) - twist);
    }
  }

 private:
  const SolverData& data_;
  const ContactList& list_;
  SlotQuads& quads_;
  float seconds_;
};

}  // namespace weft::physics
