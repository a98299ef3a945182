#pragma once

#include "physics/constraints/contact_rows.hpp"
#include "physics/constraints/slot_quads.hpp"

namespace weft::physics {

// Puts contacts into the kernels' lanes, and takes their loads out again.
class ContactLanes {
 public:
  ContactLanes(const SolverData& data, const ContactList& list, SlotQuads& quads)
      : data_(data),
        list_(list),
        quads_(quads),
        seconds_(static_cast<float>(data.substep_seconds)),
        stall_(static_cast<float>(data.stall_distance())) {}

  template <std::size_t N>
  [[gnu::always_inline]] void write(const Contact& contact, ContactBatch<N>& batch, std::size_t lane) const {
    write(contact, ContactRows(contact, list_, data_.points), batch, lane);
  }

  void write(const Contact& contact, SingleContact& single) const {
    const ContactRows rows(contact, list_, data_.points);
    write(contact, rows, single.batch, 0);
    single.form = rows.form;
    single.most_impulse = contact.most_impulse;
    single.slip = kLinkedPush * contact.load.slip;
    if (!contact.is_edge()) return;
    single.c = quads_.index(contact.c);
    rows.write_edge(single);
  }

  // Takes a lane's impulses, after they have acted for `seconds`.
  template <std::size_t N>
  [[gnu::always_inline]] static void read(const ContactBatch<N>& batch, std::size_t i, ContactForm form,
                                          float seconds, Contact& contact) {
    ContactLoad& load = contact.load;
    load.normal = batch.impulse[i];
    load.lever = form == ContactForm::sliding ? 0 : batch.lever_a[i];
    contact.last_gap = batch.last_gap[i];
    load.overlap = std::max(-contact.last_gap, 0.0F) + 0.0F;
    if (form == ContactForm::two_points) {
      const float second = batch.second_impulse[i];
      load.normal += second;
      load.lever -= batch.width[i] * second / (load.normal + kTiny);
    }
    // The sum drops the sign of a zero, on which processors differ.
    load.tangent = batch.tangent_impulse[i] + 0.0F;
    contact.touched |= load.normal > 0;
    if (contact.static_friction > contact.friction && load.normal > 0)
      load.slipped = holds(batch, i, load) ? 0 : std::min(load.slipped + seconds, 2 * kSlipSeconds);
  }

  // Takes a contact that was made for one substep out of the solver.
  void retire(const SingleContact& single, Contact& contact) const {
    const ContactBatch<1>& batch = single.batch;
    read(batch, 0, single.form, seconds_, contact);
    if (contact.scales) return add_impulses(batch, 0, single.form, -1);
    if (is_rigid(contact) || !holds(batch, 0, contact.load)) {
      contact.load.slip = 0;
      return;
    }
    const Points& points = data_.points;
    Vec2f step = points.step[contact.a] - points.step[contact.b];
    float turn = 0;
    if (single.form != ContactForm::sliding)
      turn = batch.tangent_lever_a[0] * points.spin[contact.a] -
             batch.tangent_lever_b[0] * points.spin[contact.b];
    if (contact.is_edge()) {
      step -= (points.step[contact.c] - points.step[contact.b]) * single.fraction;
      turn -= single.tangent_lever_c * points.spin[contact.c];
    }
    contact.load.slip += cross(contact.manifold.normal, step) + turn;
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

  template <std::size_t N>
  static bool holds(const ContactBatch<N>& batch, std::size_t i, const ContactLoad& load) {
    return std::abs(load.tangent) < batch.friction[i] * load.normal;
  }

  Softness softness_of(const Contact& contact) const {
    if (is_rigid(contact)) return {};
    if (!contact.scales) return {.push = kLinkedPush};
    return {data_.softness.push, data_.softness.give * (contact.is_solid() ? kSolidGiveShare : 1)};
  }

  template <std::size_t N>
  [[gnu::always_inline]] void write(const Contact& contact, const ContactRows& rows, ContactBatch<N>& batch,
                                    std::size_t lane) const {
    const Points& points = data_.points;
    const ContactLoad& load = contact.load;
    const Softness softness = softness_of(contact);
    const float friction = load.slipped > kSlipSeconds ? contact.friction : contact.static_friction;
    rows.write(batch, lane, softness, friction);
    batch.a[lane] = quads_.index(contact.a);
    batch.b[lane] = quads_.index(contact.b);

    // Overlap beyond what the load caused is held, and eased out unless that takes great force.
    std::array<float, 2> gaps = contact.manifold.gaps;
    if (contact.edit_overlap > 0) {
      const float borne = std::max(contact.manifold.depth() - contact.edit_overlap, 0.0F);
      const float speed = contact.lone ? kLoneEaseSpeed : (contact.scales ? kJointedEaseSpeed : kEaseSpeed);
      const float ease = speed * seconds_ / (softness.push + kTiny) *
                         std::max(1 - load.normal * rows.inverse_masses[0] / stall_, 0.0F);
      const float pushing = contact.scales ? borne + ease : std::max(borne, ease);
      for (float& gap : gaps) gap = std::max(gap, -pushing);
    }
    const std::array<float, 2> opened = rows.opening(points.moved, points.turned);
    batch.gap[lane] = gaps[0] - opened[0];

    const float normal = contact.scales ? load.normal : 0;
    float second = 0;
    if (rows.form == ContactForm::two_points) {
      second = normal * std::min(std::max((rows.levers[0] - load.lever) / rows.width, 0.0F), 1.0F);
      batch.second_impulse[lane] = second;
      batch.second_gap[lane] = gaps[1] - opened[1];
    }
    batch.impulse[lane] = normal - second;
    batch.tangent_impulse[lane] = std::min(std::max(load.tangent, -friction * normal), friction * normal);
    add_impulses(batch, lane, rows.form, 1);
  }

  // Adds `sign` times a lane's impulses to the warm start.
  template <std::size_t N>
  [[gnu::always_inline]] void add_impulses(const ContactBatch<N>& batch, std::size_t i, ContactForm form,
                                           float sign) const {
    const float second = form == ContactForm::two_points ? sign * batch.second_impulse[i] : 0;
    const float normal = sign * batch.impulse[i] + second;
    if (normal == 0) return;
    const float tangent = sign * batch.tangent_impulse[i];
    const Vec2f impulse = rotated<float>({normal, tangent}, {batch.normal_x[i], batch.normal_y[i]});
    std::array<float, 2> torques{};
    if (form != ContactForm::sliding) {
      const float twist = form == ContactForm::two_points ? batch.width[i] * second : 0;
      torques = {batch.lever_a[i] * normal + batch.tangent_lever_a[i] * tangent - twist,
                 batch.lever_b[i] * normal + batch.tangent_lever_b[i] * tangent - twist};
    }
    quads_.add_impulse(data_.points, batch.a[i], impulse, torques[0]);
    quads_.add_impulse(data_.points, batch.b[i], -impulse, -torques[1]);
  }

  const SolverData& data_;
  const ContactList& list_;
  SlotQuads& quads_;
  float seconds_;
  float stall_;
};

}  // namespace weft::physics
