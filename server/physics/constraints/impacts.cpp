#include "physics/constraints/impacts.hpp"

#include "physics/constraints/contact_lanes.hpp"
#include "physics/measuring/contact_reports.hpp"

namespace weft::physics {
namespace {

// A substep takes this many bounces, and so many more for each contact that was close. A light ball between a
// heavy one and a wall needs about three times the root of their ratio of masses.
constexpr std::size_t kSpareBounces = 400;
constexpr std::size_t kBouncesPerContact = 8;
// Of looking at one contact; see TickMeter.
constexpr std::uint64_t kImpactWork = 40;

// A slower impact does not bounce. It is what the forces alone build up in two ticks, or nothing would come
// to rest; without forces, it is almost nothing.
float least_bounce(const Contact& contact, const SolverData& data) {
  const Vec2f normal = contact.manifold.normal;
  const Vec2Array& external = data.points.external;
  const float most =
      std::max(std::abs(dot(normal, external[contact.a])), std::abs(dot(normal, external[contact.b])));
  return 2 * static_cast<float>(data.substeps) * most + static_cast<float>(1e-3 * data.substep_seconds);
}

// Newton's law of restitution, as a rigid constraint that asks for the speed of parting.
ContactImpulse collide_once(Contact& contact, std::array<float, 2> parting, const ContactList& list,
                            Points& points) {
  contact.manifold.gaps = {contact.restitution * parting[0], contact.restitution * parting[1]};
  contact.static_friction = contact.friction;
  contact.edit_overlap = contact.preload = 0;
  contact.terms = {.push = 1};
  SingleContact single{.c = offset_of<Quad>(2)};
  single.batch.b[0] = offset_of<Quad>(1);
  start_single(single, contact, list, points);
  const std::array<Slot, 3> slots{contact.a, contact.b, contact.c};
  std::array<Quad, 3> steps;
  std::array<Quad, 3> places;
  const std::size_t count = contact.is_edge() ? 3 : 2;
  for (std::size_t i = 0; i < count; ++i) {
    const Slot slot = slots[i];
    steps[i] = {points.step.x[slot], points.step.y[slot], points.spin[slot], points.inverse_mass[slot]};
    places[i].weight = points.inverse_inertia[slot];
  }
  kernels::prepare_contacts({&single, 1}, {&contact}, {steps.data(), places.data()});
  kernels::solve_contacts({&single, 1}, {steps.data(), places.data()});
  for (std::size_t i = 0; i < count; ++i) {
    points.step.set(slots[i], {steps[i].x, steps[i].y});
    points.spin[slots[i]] = steps[i].turn;
  }
  return ContactImpulse::of(single.batch, 0);
}

// Tells whether it bounced.
bool try_bounce(Contact& contact, const ContactList& list, SolverData& data) {
  if (contact.restitution == 0) return false;
  Points& points = data.points;
  const Manifold& manifold = contact.manifold;
  const float first = dot(manifold.normal, relative_step(contact, list, points));
  std::array parting{first, first - manifold.width * (points.spin[contact.a] - points.spin[contact.b])};
  const float least = least_bounce(contact, data);
  const float gain = dot(manifold.normal, points.external[contact.b] - points.external[contact.a]);
  const auto hits = [&](std::size_t i) {
    return -parting[i] > least && gain - parting[i] > manifold.gaps[i];
  };
  const bool second_hits = manifold.width != 0 && hits(1);
  if (!hits(0) && !second_hits) return false;
  // What is held against a solid stays there.
  if (contact.is_solid() && data.bodies[data.owners[contact.a]].grabbed) return false;
  Contact impact = contact;
  if (!hits(0) || !second_hits) {
    const Vec2f shift = perpendicular(manifold.normal) * (second_hits ? manifold.width : 0);
    impact.manifold.arm_a += shift;
    impact.manifold.arm_b += shift;
    impact.manifold.width = 0;
    if (second_hits) parting[0] = parting[1];
  }
  const ContactImpulse impulse = collide_once(impact, parting, list, points);
  if (data.ledger != nullptr) report_contact(data, list, impact, impulse);
  // A solid that only turns a flight round does not bear it.
  contact.touched |= !contact.is_solid();
  return true;
}

}  // namespace

bool Impacts::may_bounce(const Contact& contact, float approach, float substeps, const SolverData& data) {
  return 2 * approach > least_bounce(contact, data) && 2 * approach * substeps > contact.manifold.distance;
}

void Impacts::index(const ContactList& list, const Points& points) {
  if (indexed_ == 0) last_.assign(points.count, kNoIndex);
  earlier_.resize(3 * list.contacts.size());
  queued_.resize(list.contacts.size());
  list.for_each_index(std::exchange(indexed_, list.other_range().end), [&](std::uint32_t i) {
    const Contact& contact = list.contacts[i];
    std::uint32_t end = 3 * i;
    earlier_[end] = std::exchange(last_[contact.a], end);
    ++end;
    earlier_[end] = std::exchange(last_[contact.b], end);
    ++end;
    if (contact.is_edge()) earlier_[end] = std::exchange(last_[contact.c], end);
  });
}

std::span<const std::uint32_t> Impacts::bounce(SolverData& data, ContactList& list, NarrowPhase& narrow_phase,
                                               std::span<const std::uint32_t> close) {
  const Points& points = data.points;
  queue_.clear();
  const auto queue_neighbours = [&](const Contact& contact) {
    if (queue_.empty()) index(list, points);
    for (const Slot slot : {contact.a, contact.b, contact.is_edge() ? contact.c : data.ground}) {
      if (!points.yields(slot)) continue;
      for (std::uint32_t end = last_[slot]; end != kNoIndex; end = earlier_[end]) {
        data.meter->spend(Load::contacts, 1);
        if (std::exchange(queued_[end / 3], 1) == 0) queue_.push_back(end / 3);
      }
    }
  };
  data.meter->spend(Load::contacts, kImpactWork / 4 * close.size());
  for (const std::uint32_t i : close) {
    if (try_bounce(list.contacts[i], list, data)) queue_neighbours(list.contacts[i]);
  }
  std::size_t bounces_left = kSpareBounces + kBouncesPerContact * close.size();
  // NOLINTNEXTLINE(modernize-loop-convert): the queue grows.
  for (std::size_t next = 0; next < queue_.size(); ++next) {
    Contact& contact = list.contacts[queue_[next]];
    queued_[queue_[next]] = 0;
    data.meter->spend(Load::contacts, kImpactWork);
    narrow_phase.measure(contact, list, points, 1);
    if (bounces_left == 0 || !try_bounce(contact, list, data)) continue;
    --bounces_left;
    queue_neighbours(contact);
  }
  return queue_;
}

}  // namespace weft::physics
