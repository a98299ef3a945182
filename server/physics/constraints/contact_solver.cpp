#include "physics/constraints/contact_solver.hpp"

#include "core/limits/bodies.hpp"
#include "physics/constraints/contact_lanes.hpp"

namespace weft::physics {
namespace {

// Under a heavy load, the links of a cloth or a rope pull its light points back this fast, after the
// substep's contacts are chosen. A contact that was left out for that substep would chatter.
constexpr double kRecoilSpeed = 10;
// A contact is steady if its sides move by less than this share of its size in the rest of the tick.
constexpr float kSteadyShare = 0.04F;
constexpr float kSteadyShareInCrowd = 2;

// See TickMeter. These are of one contact: for each search, for passing over it, for measuring it and making
// its constraint, and in a sweep, alone or in a batch.
constexpr std::uint64_t kNewContactWork = 60;
constexpr std::uint64_t kGlanceWork = 4;
constexpr std::uint64_t kSelectWork = 40;
constexpr std::uint64_t kSweepWork = 12;
constexpr std::uint64_t kBatchSweepWork = 3;

// How closely the contacts of one sort are followed.
class SteadyTest {
 public:
  explicit SteadyTest(float crowd)
      : gap_share_(1 - crowd),
        size_share_(kSteadyShare + (kSteadyShareInCrowd - kSteadyShare) * crowd),
        minds_static_friction_(crowd == 0) {}

  [[gnu::always_inline]] bool passes(const Contact& contact) const {
    return !(minds_static_friction_ && contact.static_friction > contact.friction) &&
           contact.travel + positive_part(contact.manifold.distance) * gap_share_ <=
               size_share_ * contact.size;
  }

 private:
  float gap_share_;
  float size_share_;
  bool minds_static_friction_;
};

// Where a steady contact goes in its section.
struct BatchPlace {
  std::uint32_t group = 0;
  std::size_t colouring = 0;
};

bool may_bounce(const Contact& contact, const SolverData& data, float substeps) {
  const Points& points = data.points;
  const float approach = dot(contact.manifold.normal, points.step[contact.b] - points.step[contact.a]);
  return Impacts::may_bounce(contact, approach + points.turning(contact.a) + points.turning(contact.b),
                             substeps, data);
}

}  // namespace

std::size_t ContactSolver::bytes() const {
  std::size_t sum = footprint::of(list_.contacts, list_.crossings, list_.solids, list_.arms, regions_, lanes_,
                                  moving_, moving_indices_, close_) +
                    others_.bytes() + edges_.bytes() + impacts_.bytes();
  for (const Section& region : regions_) sum += region.bytes();
  for (const Constraints& group : groups_) sum += footprint::of(group.singles, group.single_contacts);
  // The model and the solver each keep the load of a contact that bears one.
  return sum + 2 * list_.size() * sizeof(ContactLoad);
}

ContactSolver::Group ContactSolver::group_of(const Contact& contact) {
  if (contact.is_solid()) return contact.is_unlinked() ? kCompactSolid : kLinkedSolid;
  return contact.is_unlinked() ? kCompact : kLinked;
}

template <class Visit>
void ContactSolver::for_each_round(const Visit& visit) {
  list_.regions.for_each_round(
      [&](std::uint32_t region, std::uint32_t round) { return regions_[region].batches.contacts(round) > 0; },
      [&](std::uint32_t region, std::uint32_t round) { visit(regions_[region].batches, round); });
}

void ContactSolver::prepare(SolverData& data, int substeps_left) {
  data.meter->spend(Load::contacts, kNewContactWork * list_.size());
  moving_.clear();
  close_.clear();
  edges_.clear();
  moving_indices_.assign(list_.contacts.size(), kNoIndex);
  lanes_.resize(list_.contacts.size());
  impacts_.forget();
  any_restitution_ = false;
  for (Constraints& group : groups_) {
    group.singles.clear();
    group.single_contacts.clear();
  }
  if (!list_.contacts.empty()) {
    loads_.rewind(data);
    terms_.fill(data);
  }
  find_pressed_slots(data);

  const Regions& regions = list_.regions;
  const auto substeps = static_cast<float>(substeps_left);
  if (regions_.size() < regions.size()) regions_.resize(regions.size());
  regions.for_each([&](std::uint32_t region) {
    fill_section(data, list_.region_contacts[region], substeps, regions_[region],
                 [&](const Contact& contact) {
                   const std::uint32_t round = regions.round(region, contact.a, contact.b);
                   return BatchPlace{round, round > 0 ? 1U : 0U};
                 });
    regions_[region].batches.lay_out(SlotQuads::idle_offset(region), lanes_);
  });
  fill_section(data, list_.other_range(), substeps, others_, [](const Contact& contact) {
    return BatchPlace{group_of(contact), contact.is_solid() ? 1U : 0U};
  });
  others_.batches.lay_out(SlotQuads::idle_offset(0), lanes_);
  region_lanes_ = 0;
  for (const Section& region : std::span(regions_).first(regions.size())) {
    take_unbatched(data, region);
    for (std::uint32_t round = 0; round < regions.size(); ++round)
      region_lanes_ += region.batches.contacts(round);
  }
  take_unbatched(data, others_);
  for (Constraints& group : groups_) group.steady_singles = group.singles.size();

  if (!any(true) && !any(false)) return;
  const QuadArrays slots = quads_.copy_in(data.points, false);
  for_each_round([&](ContactBatches& batches, std::uint32_t round) {
    batches.prepare(round, round + 1, source(data), slots);
  });
  others_.batches.prepare(0, kGroups, source(data), slots);
  for (Constraints& group : groups_) kernels::prepare_contacts(group.singles, source(data), slots);
  quads_.store_impulses(data.points);
}

kernels::ContactSource ContactSolver::source(const SolverData& data) const {
  return {list_.contacts.data(), static_cast<float>(1 / data.stall_distance()), data.crowd > 0};
}

template <class PlaceOf>
void ContactSolver::fill_section(const SolverData& data, ContactRange range, float substeps, Section& section,
                                 const PlaceOf& place_of) {
  // So many at a time stay in the cache from one loop to the next.
  constexpr std::uint32_t kStretch = 128;
  section.batches.clear();
  section.moving.clear();
  section.uncoloured.clear();
  section.any_restitution = false;
  if (range.first == range.end) return;
  section.colourings[0].clear(data.points);
  section.colourings[1] = section.colourings[0];
  for (std::uint32_t first = range.first; first < range.end; first += kStretch) {
    const std::uint32_t end = std::min(first + kStretch, range.end);
    loads_.recall(data, std::span(list_.contacts).first(range.end), first, end);
    sort_contacts(data, {first, end}, substeps, section, place_of);
  }
}

// Into moving ones, steady ones of each batch, and steady ones that no colour is left for.
template <class PlaceOf>
void ContactSolver::sort_contacts(const SolverData& data, ContactRange range, float substeps,
                                  Section& section, const PlaceOf& place_of) {
  const SteadyTest unlinked(data.crowd);
  const SteadyTest rigid(0);
  Contact* const contacts = list_.contacts.data();
  const bool has_links = !is_pressed_.empty();
  for (std::uint32_t i = range.first; i < range.end; ++i) {
    Contact& contact = contacts[i];
    if (has_links) contact.near_links = is_pressed_[contact.a] || is_pressed_[contact.b];
    contact.terms = terms_.of(contact);
    // Links can move a light point far within one substep.
    bool is_steady =
        contact.is_unlinked() ? unlinked.passes(contact) : contact.is_rigid() && rigid.passes(contact);
    if (contact.restitution > 0) {
      section.any_restitution = true;
      is_steady = is_steady && !may_bounce(contact, data, substeps);
    }
    const BatchPlace place = place_of(contact);
    const std::uint32_t colour =
        is_steady ? section.colourings[place.colouring].take(contact.a, contact.b) : Colouring::kColours;
    if (colour == Colouring::kColours) {
      if (contact.is_unlinked()) kernels::weigh_overlap(contact, data.crowd > 0);
      (is_steady ? section.uncoloured : section.moving).push_back(i);
      lanes_[i] = kNoIndex;
      continue;
    }
    section.batches.add(place.group, colour, form_of(contact),
                        {i, quads_.offset(contact.a), quads_.offset(contact.b)});
  }
}

void ContactSolver::take_unbatched(const SolverData& data, const Section& section) {
  const ContactLanes lanes(data, list_, quads_);
  for (const std::uint32_t index : section.uncoloured) add_single(lanes, index);
  for (const std::uint32_t index : section.moving) add_moving(data, index);
  any_restitution_ |= section.any_restitution;
}

void ContactSolver::find_pressed_slots(const SolverData& data) {
  constexpr float kNearMetres = 0.002F;
  is_pressed_.clear();
  if (!data.has_edges && data.joints.empty()) return;
  is_pressed_.resize(data.points.count);
  for (const Contact& contact : list_.others()) {
    if (contact.is_unlinked() || contact.manifold.distance > kNearMetres) continue;
    for (const Slot slot : {contact.a, contact.b}) is_pressed_[slot] = data.points.yields(slot);
  }
}

void ContactSolver::add_single(const ContactLanes& lanes, std::uint32_t index) {
  Contact& contact = list_.contacts[index];
  Constraints& group = groups_[group_of(contact)];
  lanes.start(contact, index, group.singles.emplace_back());
  group.single_contacts.push_back(index);
}

void ContactSolver::add_moving(const SolverData& data, std::uint32_t index) {
  const Contact& contact = list_.contacts[index];
  const auto is_inextensible = [&](Slot slot) {
    return data.owners[slot] != SolverData::kNoOwner && data.bodies[data.owners[slot]].inextensible;
  };
  const bool recoils = contact.is_deformable() && !contact.is_solid() &&
                       (is_inextensible(contact.a) || is_inextensible(contact.b));
  moving_indices_[index] = static_cast<std::uint32_t>(moving_.size());
  moving_.push_back({index,
                     {contact.a, contact.b, contact.is_edge() ? contact.c : data.ground},
                     contact.load.normal > 0 ? 0 : contact.manifold.distance,
                     recoils ? static_cast<float>(kRecoilSpeed * data.substep_seconds) : 0});
}

void ContactSolver::take_new(const SolverData& data) {
  const auto first = static_cast<std::uint32_t>(moving_indices_.size());
  if (first == 0 && !list_.contacts.empty()) terms_.fill(data);
  moving_indices_.resize(list_.contacts.size(), kNoIndex);
  lanes_.resize(list_.contacts.size(), kNoIndex);
  for (std::uint32_t i = first; i < list_.contacts.size(); ++i) {
    list_.contacts[i].terms = terms_.of(list_.contacts[i]);
    add_moving(data, i);
    moving_.back().clearance = 0;
    any_restitution_ |= list_.contacts[i].restitution > 0;
  }
}

// A blow has set one side going, and the contact would stop it without a bounce.
void ContactSolver::make_moving(const SolverData& data, std::uint32_t index) {
  if (lanes_[index] == kNoIndex) return;
  // Its lane lets go, and in doing so takes its impulses out of the warm start.
  ContactBatch<kBlock>& batch = batch_of(*this, index);
  const std::uint32_t lane = std::exchange(lanes_[index], kNoIndex);
  batch.gap[lane % kBlock] = batch.second_gap[lane % kBlock] = limits::kMaxSpeed;
  list_.contacts[index].load = {list_.contacts[index].load.key};
  add_moving(data, index);
}

void ContactSolver::retire_moving(const SolverData& data) {
  if (close_.empty()) return;
  close_.clear();
  edges_.retire(data, list_);
  const float skin = data.contact_skin();
  const ContactLanes lanes(data, list_, quads_);
  for (Constraints& group : groups_) {
    for (std::size_t i = group.steady_singles; i < group.singles.size(); ++i) {
      Contact& contact = list_.contacts[group.single_contacts[i]];
      lanes.retire(group.singles[i], contact);
      forget_arrival(contact, skin);
    }
    group.singles.resize(group.steady_singles);
    group.single_contacts.resize(group.steady_singles);
  }
}

void ContactSolver::begin_substep(SolverData& data, int substep) {
  const Points& points = data.points;
  retire_moving(data);
  Constraints& at_solids = groups_[kLinkedSolid];
  const auto start_cold = [](auto& batch) { batch.impulse = batch.tangent_impulse = {}; };
  std::ranges::for_each(others_.batches.batches(kLinkedSolid), start_cold);
  std::ranges::for_each(at_solids.singles, start_cold, &SingleContact::batch);
  if (moving_.empty()) return;
  const float skin = data.contact_skin();
  // More than the gap can close in this substep, unless another pass speeds one of the sides up.
  const auto closing_bound = [&](const Moving& moving) {
    float sum = 0;
    for (const Slot slot : moving.slots) sum += points.speed_bound(slot);
    return sum;
  };
  const auto is_close = [&](const Moving& moving) {
    return moving.clearance <= skin || moving.clearance <= skin + closing_bound(moving) + moving.leeway;
  };
  std::size_t measured = 0;
  for (Moving& moving : moving_) {
    if (moving.clearance > skin) {
      const float closing = closing_bound(moving);
      moving.clearance -= closing;
      if (moving.clearance > skin + closing + moving.leeway) continue;
    }
    Contact& contact = list_.contacts[moving.contact];
    narrow_phase_.measure(contact, list_, points, 1);
    ++measured;
    moving.clearance = contact.manifold.distance;
    contact.is_close = is_close(moving);
    if (contact.is_close) {
      close_.push_back(moving.contact);
    } else {
      contact.load = {contact.load.key};
      contact.edit_overlap = contact.preload = 0;
      contact.last_gap = moving.clearance;
    }
  }
  data.meter->spend(Load::contacts, kGlanceWork * moving_.size() + kSelectWork * measured);

  if (any_restitution_) {
    // What has bounced heads for other contacts than before.
    for (const std::uint32_t index : impacts_.bounce(data, list_, narrow_phase_, close_)) {
      Contact& contact = list_.contacts[index];
      if (moving_indices_[index] == kNoIndex && contact.restitution > 0 && contact.manifold.distance > skin) {
        const float approach = dot(contact.manifold.normal, points.step[contact.b] - points.step[contact.a]);
        if (Impacts::may_bounce(contact, approach, static_cast<float>(data.substeps - substep), data))
          make_moving(data, index);
      }
      if (moving_indices_[index] == kNoIndex) continue;
      Moving& moving = moving_[moving_indices_[index]];
      moving.clearance = contact.manifold.distance;
      if (contact.is_close || !is_close(moving)) continue;
      contact.is_close = true;
      close_.push_back(index);
    }
  }

  const ContactLanes lanes(data, list_, quads_);
  for (const std::uint32_t index : close_) {
    Contact& contact = list_.contacts[index];
    contact.is_close = false;
    contact.edit_overlap = std::min(contact.edit_overlap, contact.manifold.depth());
    contact.touched |= contact.manifold.distance <= skin && !contact.is_solid();
    EdgeContacts::takes(data, contact) ? edges_.choose(data, contact, index) : add_single(lanes, index);
  }
  edges_.start(data, list_, quads_);
}

bool ContactSolver::any(bool linked) const {
  if (linked && !edges_.rows().empty()) return true;
  return (!linked && region_lanes_ > 0) || std::ranges::any_of(groups_of(linked), [&](Group i) {
           return others_.batches.contacts(i) + groups_[i].singles.size() > 0;
         });
}

bool ContactSolver::prepare_moving(const SolverData& data, QuadArrays slots) {
  bool any_stored = false;
  for (std::size_t i = 0; i < groups_.size(); ++i) {
    const std::span moving = std::span(groups_[i].singles).subspan(groups_[i].steady_singles);
    if (moving.empty()) continue;
    kernels::prepare_contacts(moving, source(data), slots);
    any_stored |= i == kCompact || i == kCompactSolid;
  }
  return any_stored;
}

void ContactSolver::sweep(SolverData& data, QuadArrays slots, bool linked) {
  if (!linked && region_lanes_ > 0) {
    data.meter->spend(Load::contacts, kBatchSweepWork * region_lanes_);
    for_each_round([slots](ContactBatches& batches, std::uint32_t round) { batches.solve(round, slots); });
  }
  if (linked) {
    data.meter->spend(Load::contacts, kSweepWork * edges_.rows().size());
    edges_.sweep(slots.steps);
  }
  for (const Group i : groups_of(linked)) {
    Constraints& group = groups_[i];
    data.meter->spend(Load::contacts,
                      kBatchSweepWork * others_.batches.contacts(i) + kSweepWork * group.singles.size());
    others_.batches.solve(i, slots);
    if (!group.singles.empty()) kernels::solve_contacts(group.singles, slots);
  }
}

}  // namespace weft::physics
