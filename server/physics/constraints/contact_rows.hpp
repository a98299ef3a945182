#pragma once

#include "physics/collision/contact.hpp"
#include "physics/constraints/batches.hpp"
#include "physics/state/solver_data.hpp"

namespace weft::physics {

inline ContactForm form_of(const Contact& contact) {
  if (contact.is_edge()) return ContactForm::edge;
  if (contact.manifold.width != 0) return ContactForm::two_points;
  return contact.turns_a || contact.turns_b ? ContactForm::turning : ContactForm::sliding;
}

// A contact's Jacobian and inverse masses, from its manifold.
struct ContactRows {
  [[gnu::always_inline]] ContactRows(const Contact& contact, const ContactList& list, const Points& points)
      : slots{contact.a, contact.b, contact.is_edge() ? contact.c : contact.b},
        form(form_of(contact)),
        normal(contact.manifold.normal),
        width(contact.manifold.width),
        fraction(contact.manifold.fraction) {
    const Manifold& manifold = contact.manifold;
    float linear = points.inverse_mass[contact.a] + points.inverse_mass[contact.b];
    if (form == ContactForm::sliding) {
      inverse_masses = {linear, linear};
      tangent_inverse_mass = linear;
      return;
    }
    const float share_b = 1 - fraction;
    levers = {cross(manifold.arm_a, normal), cross(manifold.arm_b, normal) * share_b, 0};
    tangent_levers = {dot(manifold.arm_a, normal), dot(manifold.arm_b, normal) * share_b, 0};
    float tangent_linear = linear;
    if (form == ContactForm::edge) {
      const float b = points.inverse_mass[contact.b];
      const float c = points.inverse_mass[contact.c];
      // Right beside a pinned end, the free end would have to move without bound to lever the point away.
      const float least = 0.05F * (b + c) + kTiny;
      linear = tangent_linear =
          std::max(points.inverse_mass[contact.a] + b * share_b * share_b + c * fraction * fraction, least);
      if (contact.part_a != kNoIndex) {
        const Vec2f arm = points.arm({contact.c, list.arms[contact.part_a][2]}) * fraction;
        levers[2] = cross(arm, normal);
        tangent_levers[2] = dot(arm, normal);
        linear += levers[2] * levers[2] * points.inverse_inertia[contact.c];
        tangent_linear += tangent_levers[2] * tangent_levers[2] * points.inverse_inertia[contact.c];
      }
    }
    const float a = points.inverse_inertia[contact.a];
    const float b = points.inverse_inertia[contact.b];
    const float second_a = levers[0] - width;
    const float second_b = levers[1] - width;
    inverse_masses = {linear + a * levers[0] * levers[0] + b * levers[1] * levers[1],
                      linear + a * second_a * second_a + b * second_b * second_b};
    coupling = linear + a * levers[0] * second_a + b * levers[1] * second_b;
    tangent_inverse_mass = tangent_linear + a * tangent_levers[0] * tangent_levers[0] +
                           b * tangent_levers[1] * tangent_levers[1];
  }

  // How far these moves of the slots open the gap at each point.
  [[gnu::always_inline]] std::array<float, 2> opening(const Vec2Array& moves, const FloatArray& turns) const {
    const auto [a, b, c] = slots;
    float first = dot(normal, moves[a] - moves[b]);
    if (form == ContactForm::sliding) return {first, first};
    if (form == ContactForm::edge)
      first -= dot(normal, moves[c] - moves[b]) * fraction + levers[2] * turns[c];
    first += levers[0] * turns[a] - levers[1] * turns[b];
    return {first, first - width * (turns[a] - turns[b])};
  }

  // Writes all of a lane but its indices, its gaps and its impulses.
  template <std::size_t N>
  [[gnu::always_inline]] void write(ContactBatch<N>& batch, std::size_t i, Softness softness,
                                    float friction) const {
    const float mass = 1 / (inverse_masses[0] * (1 + softness.give));
    batch.normal_x[i] = normal.x;
    batch.normal_y[i] = normal.y;
    batch.push[i] = softness.push;
    batch.give[i] = softness.give * inverse_masses[0];
    batch.mass[i] = mass;
    batch.friction[i] = friction;
    batch.tangent_mass[i] = 1 / tangent_inverse_mass;
    if (form == ContactForm::sliding) return;
    batch.lever_a[i] = levers[0];
    batch.lever_b[i] = levers[1];
    batch.tangent_lever_a[i] = tangent_levers[0];
    batch.tangent_lever_b[i] = tangent_levers[1];
    if (form == ContactForm::two_points) {
      // Two points that are almost one have next to no leverage on each other.
      constexpr float kLeastIndependence = 1e-4F;
      const float second = inverse_masses[1] * (1 + softness.give);
      batch.width[i] = width;
      batch.second_give[i] = softness.give * inverse_masses[1];
      batch.second_mass[i] = 1 / second;
      batch.coupling[i] = coupling;
      batch.coupled_mass[i] = 1 / std::max(second - coupling * coupling * mass, kLeastIndependence * second);
    }
  }

  void write_edge(SingleContact& single) const {
    single.fraction = fraction;
    single.lever_c = levers[2];
    single.tangent_lever_c = tangent_levers[2];
  }

  // Without an edge, the last is the second again.
  std::array<Slot, 3> slots;
  ContactForm form;
  Vec2f normal;
  float width;
  float fraction;
  // By slot, as in ContactBatch.
  std::array<float, 3> levers{};
  std::array<float, 3> tangent_levers{};
  // By point.
  std::array<float, 2> inverse_masses{};
  float coupling = 0;
  float tangent_inverse_mass = 0;
};

}  // namespace weft::physics
