#pragma once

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

// All that the kernel cannot work out for a contact on its own, but the indices of its slots.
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
inline Vec2f relative_step(const Contact& contact, const ContactList& list, const Points& points) {
  const Manifold& manifold = contact.manifold;
  Vec2f other = points.step[contact.b] + perpendicular(manifold.arm_b) * points.spin[contact.b];
  if (contact.is_edge()) {
    const Vec2f far =
        points.step[contact.c] + perpendicular(far_arm(contact, list, points)) * points.spin[contact.c];
    other += (far - other) * manifold.fraction;
  }
  return points.step[contact.a] + perpendicular(manifold.arm_a) * points.spin[contact.a] - other;
}

// Readies contacts for the kernels' lanes, and takes their loads out again.
class ContactLanes {
 public:
  ContactLanes(const SolverData& data, const ContactList& list, SlotQuads& quads)
      : data_(data),
        list_(list),
        quads_(quads),
        seconds_(static_cast<float>(data.substep_seconds)),
        per_stall_(static_cast<float>(1 / data.stall_distance())) {}

  [[gnu::always_inline]] void set_terms(Contact& contact) const {
    const ContactLoad& load = contact.load;
    const float friction = load.slipped > kSlipSeconds ? contact.friction : contact.static_friction;
    // Overlap beyond what the load caused is held, and eased out unless that takes great force.
    const float borne = std::max(contact.manifold.depth() - contact.edit_overlap, 0.0F);
    const FloatArray& inverse_mass = data_.points.inverse_mass;
    const float ease =
        seconds_ *
        std::max(1 - load.normal * (inverse_mass[contact.a] + inverse_mass[contact.b]) * per_stall_, 0.0F);
    if (contact.scales) {
      const Softness softness = contact.near_links ? data_.link_softness : data_.softness;
      const float pushing =
          borne + ease * (contact.lone ? kLoneEaseSpeed : kJointedEaseSpeed) / softness.push;
      contact.terms = {friction, -pushing, softness.push,
                       softness.give * (contact.is_solid() && !contact.near_links ? kSolidGiveShare : 1)};
      contact.start = {load.normal, load.tangent, load.lever, contact.start.preload};
    } else {
      contact.terms = {friction, -std::max(borne, ease * (kEaseSpeed / kLinkedPush)), kLinkedPush, 0};
    }
    if (is_rigid(contact)) contact.terms = {friction, 0, 0, 0};
  }

  void start(Contact& contact, std::uint32_t index, SingleContact& single) const {
    set_terms(contact);
    start_single(single, contact, list_, data_.points);
    single.slip = kLinkedPush * contact.load.slip;
    single.batch.source[0] = index * kQuadsIn<Contact>;
    single.batch.a[0] = quads_.index(contact.a);
    single.batch.b[0] = quads_.index(contact.b);
    if (contact.is_edge()) single.c = quads_.index(contact.c);
  }

  // Takes a lane's impulses, after they have acted for `seconds`.
  template <std::size_t N>
  [[gnu::always_inline]] static void read(const ContactBatch<N>& batch, std::size_t i, ContactForm form,
                                          float seconds, Contact& contact) {
    ContactLoad& load = contact.load;
    // Lanes keep what earlier contacts of other forms left in the fields that this one does not use.
    const float second = form == ContactForm::two_points ? batch.second_impulse[i] : 0;
    const float lever = form == ContactForm::sliding ? 0 : batch.lever_a[i];
    load.normal = batch.impulse[i] + second;
    // The sums drop the sign of a zero, on which processors differ.
    load.lever = lever - batch.width[i] * second / (load.normal + kTiny) + 0.0F;
    load.tangent = batch.tangent_impulse[i] + 0.0F;
    contact.last_gap = batch.last_gap[i];
    load.overlap = std::max(-contact.last_gap, 0.0F) + 0.0F;
    contact.touched |= load.normal > 0;
    if (contact.static_friction > contact.friction && load.normal > 0)
      load.slipped = holds(contact) ? 0 : std::min(load.slipped + seconds, 2 * kSlipSeconds);
  }

  // Takes a contact that was made for one substep out of the solver.
  void retire(const SingleContact& single, Contact& contact) const {
    const ContactBatch<1>& batch = single.batch;
    ContactLoad& load = contact.load;
    read(batch, 0, single.form, seconds_, contact);
    if (!contact.scales) {
      const bool creeps = !is_rigid(contact) && holds(contact);
      load.slip =
          creeps ? load.slip + cross(contact.manifold.normal, relative_step(contact, list_, data_.points))
                 : 0;
    } else if (load.normal > 0) {
      const Vec2f impulse = rotated<float>({load.normal, load.tangent}, contact.manifold.normal);
      const float twist = batch.width[0] * batch.second_impulse[0];
      quads_.add_impulse(data_.points, batch.a[0], -impulse, twist - cross(contact.manifold.arm_a, impulse));
      quads_.add_impulse(data_.points, batch.b[0], impulse, cross(contact.manifold.arm_b, impulse) - twist);
    }
  }

  // A solid is solved last and does not yield, so nothing undoes what it does: a point can be held rigidly.
  static bool is_rigid(const Contact& contact) { return contact.is_solid() && contact.part_a == kNoIndex; }

 private:
  // Where links act, a contact removes all of its approach but only this share of its overlap. Removing all
  // of both would make it an undamped spring.
  static constexpr float kLinkedPush = 0.5F;
  static constexpr float kSolidGiveShare = 0.5F;
  // How fast overlap from an edit is pushed out, in metres a second. Lone bodies are moved apart instead.
  static constexpr float kEaseSpeed = 1;
  static constexpr float kJointedEaseSpeed = 0.3F;
  static constexpr float kLoneEaseSpeed = 0.002F;
  // Static friction gives way to sliding friction once it has been passed for this long. A shorter slip may
  // be only the solver's, while it finds the load.
  static constexpr float kSlipSeconds = 0.002F;

  static bool holds(const Contact& contact) {
    return std::abs(contact.load.tangent) < contact.terms.friction * contact.load.normal;
  }

  const SolverData& data_;
  const ContactList& list_;
  SlotQuads& quads_;
  float seconds_;
  float per_stall_;
};

}  // namespace weft::physics
