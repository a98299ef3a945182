#include "physics/constraints/edge_contacts.hpp"

#include "physics/state/quad_vector.hpp"

namespace weft::physics {
namespace {

float inverse_or_zero(float value) { return value > 0 ? 1 / greater(value, kTiny) : 0; }

}  // namespace

void EdgeContacts::start(const SolverData& data, const ContactList& list, SlotQuads& quads) {
  const Points& points = data.points;
  const auto per_stall = static_cast<float>(1 / data.stall_distance());
  auto& [contacts, odd] = chosen_;
  contacts.insert(contacts.end(), odd.begin(), odd.end());
  rows_.resize(contacts.size());
  Row* row = rows_.data();
  for (const std::uint32_t index : contacts) {
    const Contact& contact = list.contacts[index];
    const Manifold& manifold = contact.manifold;
    const float fraction = manifold.fraction;
    const float own = points.inverse_mass[contact.a];
    const float first = points.inverse_mass[contact.b];
    const float second = points.inverse_mass[contact.c];
    const float linear = edge_inverse_mass(own, first, second, fraction);
    const float borne = positive_part(manifold.depth() - contact.edit_overlap);
    const float eased =
        contact.terms.ease * positive_part(1 - contact.load.normal * (own + first) * per_stall);
    const float lever = cross(manifold.arm_a, manifold.normal);
    const float tangent_lever = dot(manifold.arm_a, manifold.normal);
    const float inverse_inertia = points.inverse_inertia[contact.a];
    *row++ = {.a = quads.offset(contact.a),
              .b = quads.offset(contact.b),
              .c = quads.offset(contact.c),
              .contact = index,
              .normal = manifold.normal,
              .fraction = fraction,
              .share_b = first * (1 - fraction),
              .share_c = second * fraction,
              .gap = greater(manifold.gaps[0], -greater(borne, eased)),
              .mass = inverse_or_zero(linear + lever * lever * inverse_inertia),
              .tangent_mass = inverse_or_zero(linear + tangent_lever * tangent_lever * inverse_inertia),
              .friction = contact.load.slipped > kSlipSeconds ? contact.friction : contact.static_friction,
              .slip = kLinkedPush * contact.load.slip,
              .most_impulse = contact.most_impulse,
              .impulse = 0,
              .tangent_impulse = 0,
              .last_gap = 0,
              .lever = lever,
              .tangent_lever = tangent_lever,
              .inverse_inertia = inverse_inertia};
  }
  contacts.clear();
  odd.clear();
}

void EdgeContacts::sweep(Quad* steps) {
  for (Row& row : rows_) {
    const QuadVector a = vector_of(quad_at(steps, row.a));
    const QuadVector b = vector_of(quad_at(steps, row.b));
    const QuadVector c = vector_of(quad_at(steps, row.c));
    const QuadVector step = (a - b) - (c - b) * row.fraction;
    const Vec2f normal = row.normal;
    const bool turns = row.lever != 0 || row.tangent_lever != 0;
    float parting = dot(normal, {step[0], step[1]});
    float slip = cross(normal, {step[0], step[1]}) + row.slip;
    if (turns) parting += row.lever * a[2];

    const float error = parting + greater(row.gap, row.gap * kLinkedPush);
    const float borne = lesser(greater(row.impulse - error * row.mass, 0), row.most_impulse);
    const float change = borne - std::exchange(row.impulse, borne);
    row.last_gap = row.gap + parting;
    if (turns) slip += row.tangent_lever * (a[2] + row.lever * change * row.inverse_inertia);

    const float most = row.friction * borne;
    const float tangent = lesser(greater(row.tangent_impulse - slip * row.tangent_mass, -most), most);
    const float tangent_change = tangent - std::exchange(row.tangent_impulse, tangent);
    const QuadVector impulse =
        QuadVector{normal.x, normal.y} * change + QuadVector{-normal.y, normal.x} * tangent_change;
    quad_at(steps, row.b) = std::bit_cast<Quad>(b - impulse * row.share_b);
    quad_at(steps, row.c) = std::bit_cast<Quad>(c - impulse * row.share_c);
    // Contacts that wrote to the ground's slot would all wait for each other.
    if (a[3] > 0) quad_at(steps, row.a) = std::bit_cast<Quad>(a + impulse * a[3]);
    if (turns) {
      quad_at(steps, row.a).turn +=
          (row.lever * change + row.tangent_lever * tangent_change) * row.inverse_inertia;
    }
  }
}

void EdgeContacts::retire(const SolverData& data, ContactList& list) {
  const auto seconds = static_cast<float>(data.substep_seconds);
  const float skin = data.contact_skin();
  for (const Row& row : rows_) {
    Contact& contact = list.contacts[row.contact];
    const bool holds = std::abs(row.tangent_impulse) < row.friction * row.impulse;
    note_load(contact, {row.impulse, row.tangent_impulse}, row.lever, row.last_gap, row.friction, seconds);
    contact.load.slip = holds ? slip_after_substep(data, list, contact) : 0;
    forget_arrival(contact, skin);
  }
  rows_.clear();
}

}  // namespace weft::physics
