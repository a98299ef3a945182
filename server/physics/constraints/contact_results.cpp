// What the ContactSolver leaves behind: loads, islands, strain and reports.
#include "physics/constraints/contact_solver.hpp"
#include "physics/measuring/contact_reports.hpp"
#include "physics/state/shares.hpp"

namespace weft::physics {
namespace {

// Of one contact; see TickMeter.
constexpr std::uint64_t kResultWork = 60;

}  // namespace

void ContactSolver::choose_reported(const SolverData& data, bool starts_tick) {
  is_reported_.assign(list_.contacts.size(), false);
  reported_lanes_.clear();
  list_.for_each_index(0, [&](std::uint32_t i) {
    is_reported_[i] = is_worth_reporting(data, list_, list_.contacts[i], starts_tick);
    if (is_reported_[i] && lanes_[i] != kNoIndex) reported_lanes_.push_back(i);
  });
}

void ContactSolver::report(const SolverData& data) const {
  for (const std::uint32_t i : reported_lanes_) {
    if (const std::uint32_t lane = lanes_[i]; lane != kNoIndex)
      report_contact(data, list_, list_.contacts[i], ContactImpulse::of(batch_of(*this, i), lane % kBlock));
  }
  const auto report_single = [&](std::uint32_t i, const ContactImpulse& impulse) {
    // Those past the end have been found since.
    if (i >= is_reported_.size() || is_reported_[i]) report_contact(data, list_, list_.contacts[i], impulse);
  };
  for (const Constraints& group : groups_) {
    for (std::size_t single = 0; single < group.singles.size(); ++single)
      report_single(group.single_contacts[single], ContactImpulse::of(group.singles[single].batch, 0));
  }
  for (const EdgeContacts::Row& row : edges_.rows())
    report_single(row.contact, {.normal = row.impulse, .tangent = row.tangent_impulse, .mass = row.mass});
}

void ContactSolver::store_results(SolverData& data) {
  Points& points = data.points;
  data.meter->spend(Load::contacts, kResultWork * list_.size());
  retire_moving(data);
  std::fill_n(points.load_overlap.begin(), data.ground, 0.0F);
  for_each_share(data.bodies.size(), kLeastSharedBodies, [&](Block share) {
    for (std::size_t i = share.begin; i < share.end; ++i) data.bodies[i].contact_loads.clear();
  });
  newtons_per_impulse_ = static_cast<float>(1 / (data.substep_seconds * data.substep_seconds));

  const auto seconds = static_cast<float>(kTickSeconds);
  for (const Constraints& group : groups_) {
    for (std::size_t i = 0; i < group.singles.size(); ++i)
      ContactLanes::read(group.singles[i].batch, 0, seconds, list_.contacts[group.single_contacts[i]]);
  }
  list_.regions.for_each(
      [&](std::uint32_t region) { store_section(data, list_.region_contacts[region], regions_[region]); });
  store_section(data, list_.other_range(), others_);
  data.strain += others_.strain;
  for (const Section& region : std::span(regions_).first(list_.regions.size())) {
    data.strain += region.strain;
    others_.lone_overlaps.insert(others_.lone_overlaps.end(), region.lone_overlaps.begin(),
                                 region.lone_overlaps.end());
  }
  for_each_share(data.bodies.size(), kLeastSharedBodies, [&](Block share) {
    for (std::size_t i = share.begin; i < share.end; ++i) {
      std::vector<ContactLoad>& loads = data.bodies[i].contact_loads;
      if (loads.size() >= ContactLoad::kFewestInOrder) std::ranges::sort(loads);
      data.last_loads[i] = loads;
    }
  });
}

// The keepers of a region's contacts are all in that region, and links act on none of them.
void ContactSolver::store_section(SolverData& data, ContactRange range, Section& section) {
  const Points& points = data.points;
  const auto seconds = static_cast<float>(kTickSeconds);
  const float skin = data.contact_skin();
  Strain strain;
  section.lone_overlaps.clear();
  const std::span contacts = std::span(list_.contacts).first(range.end);
  for (std::uint32_t i = range.first; i < range.end; ++i) {
    if (i + kContactsAhead < contacts.size())
      prefetch(data.bodies[keeper_of(contacts[i + kContactsAhead], data)].contact_loads.data(), 2);
    Contact& contact = contacts[i];
    const std::uint32_t lane = lanes_[i];
    if (lane != kNoIndex) ContactLanes::read(section.batches.batch_of(lane), lane % kBlock, seconds, contact);
    if (is_lone_overlap(contact))
      section.lone_overlaps.push_back({contact.a, contact.b, contact.edit_overlap});
    // Which touch cannot be foreseen, so this has as few branches as it can.
    const bool touches = contact.touched | (!contact.is_solid() & (contact.manifold.distance <= skin));
    if (!contact.is_unlinked()) {
      if (touches) note_linked_touch(data, contact);
      continue;
    }
    if (!contact.near_links)
      strain.add(contact.load.overlap,
                 greater(contact.size * contact.terms.allowed_share, kLeastAllowedMetres));
    const std::uint32_t a = data.owners[contact.a];
    const std::uint32_t b = data.owners[contact.b];
    if (points.yields(contact.a) && points.yields(contact.b)) {
      data.islands.join_concurrently(a, a ^ ((a ^ b) * static_cast<std::uint32_t>(touches)));
    } else if (touches) {
      data.connect(a, b);
    }
    // One in a batch is kept even if it bears nothing, so that the next tick finds each where it expects it.
    if (lane != kNoIndex || (touches && contact.load.overlap + contact.load.normal > 0))
      keep_load(data, contact);
  }
  section.strain = strain;
}

void ContactSolver::note_linked_touch(SolverData& data, Contact& contact) {
  Points& points = data.points;
  data.connect(data.owners[contact.a], data.owners[contact.b]);
  if (contact.is_edge() && data.owners[contact.c] != data.owners[contact.b])
    data.connect(data.owners[contact.a], data.owners[contact.c]);
  if (!contact.is_rigid()) {
    narrow_phase_.measure(contact, list_, points, 0);
    const float load_overlap = contact.manifold.depth() - contact.edit_overlap;
    for (const Slot slot : {contact.a, contact.b, contact.is_edge() ? contact.c : contact.b})
      points.load_overlap[slot] = std::max(points.load_overlap[slot], load_overlap);
  }
  if (contact.load.normal > 0 && (!contact.is_rigid() || contact.load.slipped > 0)) keep_load(data, contact);
}

[[gnu::always_inline, gnu::flatten]] inline void ContactSolver::keep_load(SolverData& data,
                                                                          const Contact& contact) const {
  const ContactLoad& load = contact.load;
  data.bodies[keeper_of(contact, data)].contact_loads.emplace_back() = {load.key,
                                                                        load.normal * newtons_per_impulse_,
                                                                        load.tangent * newtons_per_impulse_,
                                                                        load.lever,
                                                                        load.slipped,
                                                                        load.overlap * data.stiffness,
                                                                        load.slip};
}

}  // namespace weft::physics
