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

bool may_bounce(const Contact& contact, const SolverData& data, float substeps) {
  const Points& points = data.points;
  const float approach = dot(contact.manifold.normal, points.step[contact.b] - points.step[contact.a]);
  return Impacts::may_bounce(contact, approach + points.turning(contact.a) + points.turning(contact.b),
                             substeps, data);
}

}  // namespace

std::size_t ContactSolver::bytes() const {
  std::size_t sum = footprint::of(list_.contacts, list_.crossings, list_.solids, list_.arms, batches_, begun_,
                                  lone_overlaps_, lanes_, moving_, moving_indices_, close_) +
                    impacts_.bytes();
  for (const std::vector<Steady>& run : steady_) sum += footprint::of(run);
  for (const Constraints& group : groups_) sum += footprint::of(group.singles, group.single_contacts);
  // The model and the solver each keep the load of a contact that bears one.
  return sum + 2 * list_.contacts.size() * sizeof(ContactLoad);
}

ContactSolver::Group ContactSolver::group_of(const Contact& contact) {
  if (contact.is_solid()) return contact.is_unlinked() ? kCompactSolid : kLinkedSolid;
  return contact.is_unlinked() ? kCompact : kLinked;
}

void ContactSolver::prepare(SolverData& data, int substeps_left) {
  const Points& points = data.points;
  data.meter->spend(Load::contacts, kNewContactWork * list_.contacts.size());
  for (std::vector<Steady>& run : steady_) run.clear();
  begun_.clear();
  moving_.clear();
  close_.clear();
  moving_indices_.assign(list_.contacts.size(), kNoIndex);
  lanes_.assign(list_.contacts.size(), kNoIndex);
  impacts_.forget();
  any_restitution_ = false;
  if (!list_.contacts.empty()) {
    colourings_[0].clear(points);
    colourings_[1] = colourings_[0];
    loads_.rewind(data);
  }
  for (Constraints& group : groups_) {
    group.singles.clear();
    group.single_contacts.clear();
  }

  if (data.has_edges || !data.joints.empty()) find_near_links(data);
  terms_.fill(data);
  // So many at a time stay in the cache from one loop to the next.
  constexpr std::uint32_t kStretch = 128;
  const auto count = static_cast<std::uint32_t>(list_.contacts.size());
  for (std::uint32_t first = 0; first < count; first += kStretch) {
    const std::uint32_t end = std::min(first + kStretch, count);
    loads_.recall(data, list_.contacts, first, end);
    sort_contacts(data, first, end, static_cast<float>(substeps_left));
  }
  for (Constraints& group : groups_) group.steady_singles = group.singles.size();

  lay_out_batches(data);
  if (!any(true) && !any(false)) return;
  const QuadArrays slots = quads_.copy_in(points, false);
  for (const std::uint8_t run : begun_) {
    kernels::prepare_contacts(batches_[first_batches_[run]++], static_cast<ContactForm>(run % kBatchForms),
                              source(data), slots);
  }
  for (Constraints& group : groups_) kernels::prepare_contacts(group.singles, source(data), slots);
  quads_.store_impulses(data.points);
}

kernels::ContactSource ContactSolver::source(const SolverData& data) const {
  return {list_.contacts.data(), static_cast<float>(1 / data.stall_distance()), data.crowd > 0};
}

// Into moving ones, steady ones of each run, and steady ones that no colour is left for.
void ContactSolver::sort_contacts(const SolverData& data, std::uint32_t first, std::uint32_t end,
                                  float substeps) {
  const SteadyTest unlinked(data.crowd);
  const SteadyTest rigid(0);
  Contact* const contacts = list_.contacts.data();
  for (std::uint32_t i = first; i < end; ++i) {
    Contact& contact = contacts[i];
    contact.terms = terms_.of(contact);
    // Links can move a light point far within one substep.
    bool is_steady =
        contact.is_unlinked() ? unlinked.passes(contact) : contact.is_rigid() && rigid.passes(contact);
    if (contact.restitution > 0) {
      any_restitution_ = true;
      is_steady = is_steady && !may_bounce(contact, data, substeps);
    }
    const std::uint32_t colour =
        is_steady ? colourings_[contact.is_solid() ? 1 : 0].take(contact.a, contact.b) : Colouring::kColours;
    if (colour == Colouring::kColours) {
      if (contact.is_unlinked()) kernels::weigh_overlap(contact, data.crowd > 0);
      is_steady ? add_single(ContactLanes(data, list_, quads_), i) : add_moving(data, i);
      continue;
    }
    const std::uint32_t run = group_of(contact) * kRunsPerGroup + colour * kBatchForms +
                              static_cast<std::uint32_t>(form_of(contact));
    std::vector<Steady>& steady = steady_[run];
    if (steady.size() % kBlock == 0) begun_.push_back(static_cast<std::uint8_t>(run));
    const Steady lane{i, quads_.offset(contact.a), quads_.offset(contact.b)};
    steady.push_back(lane);
  }
}

void ContactSolver::find_near_links(const SolverData& data) {
  constexpr float kNearMetres = 0.002F;
  std::vector<bool> pressed(data.points.count);
  for (const Contact& contact : list_.contacts) {
    if (contact.is_unlinked() || contact.manifold.distance > kNearMetres) continue;
    for (const Slot slot : {contact.a, contact.b}) pressed[slot] = data.points.yields(slot);
  }
  for (Contact& contact : list_.contacts) contact.near_links = pressed[contact.a] || pressed[contact.b];
}

void ContactSolver::lay_out_batches(const SolverData& data) {
  if (batches_.size() < begun_.size()) batches_.resize(begun_.size());
  for (Constraints& group : groups_) {
    group.runs.clear();
    group.lanes = 0;
  }
  std::uint32_t lane = 0;
  const auto put = [&](const Steady& steady) {
    ContactBatch<kBlock>& batch = batches_[lane / kBlock];
    batch.a[lane % kBlock] = steady.a;
    batch.b[lane % kBlock] = steady.b;
    batch.source[lane % kBlock] = offset_of<Contact>(steady.contact);
    ++lane;
  };
  for (std::uint32_t run = 0; run < steady_.size(); ++run) {
    const auto count = static_cast<std::uint32_t>(steady_[run].size());
    if (count == 0) continue;
    Constraints& group = groups_[run / kRunsPerGroup];
    first_batches_[run] = lane / kBlock;
    group.runs.push_back(
        {lane / kBlock, whole_blocks(count) / kBlock, static_cast<ContactForm>(run % kBatchForms)});
    group.lanes += count;
    for (const Steady& steady : steady_[run]) {
      lanes_[steady.contact] = lane;
      put(steady);
    }
    // The lanes that are left over hold the ground against itself.
    const Offset ground = quads_.offset(data.ground);
    while (lane % kBlock != 0) put({steady_[run].back().contact, ground, ground});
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
  const std::uint32_t lane = std::exchange(lanes_[index], kNoIndex);
  ContactBatch<kBlock>& batch = batches_[lane / kBlock];
  batch.gap[lane % kBlock] = batch.second_gap[lane % kBlock] = limits::kMaxSpeed;
  list_.contacts[index].load = {list_.contacts[index].load.key};
  add_moving(data, index);
}

void ContactSolver::retire_moving(const SolverData& data) {
  const float skin = data.contact_skin();
  const ContactLanes lanes(data, list_, quads_);
  for (Constraints& group : groups_) {
    for (std::size_t i = group.steady_singles; i < group.singles.size(); ++i) {
      Contact& contact = list_.contacts[group.single_contacts[i]];
      lanes.retire(group.singles[i], contact);
      // What stopped an arrival says nothing of the load to come.
      if (contact.manifold.distance > skin) contact.load.normal = contact.load.tangent = 0;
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
  for (const Run& run : at_solids.runs)
    std::ranges::for_each(std::span(&batches_[run.first], run.count), start_cold);
  std::ranges::for_each(at_solids.singles, start_cold, &SingleContact::batch);
  const float skin = data.contact_skin();
  // More than the gap can close in this substep, unless another pass speeds one of the sides up.
  const auto closing_bound = [&](const Moving& moving) {
    float sum = 0;
    for (const Slot slot : moving.slots) sum += points.speed_bound(slot);
    return sum;
  };
  close_.clear();
  std::size_t measured = 0;
  for (Moving& moving : moving_) {
    const float closing = closing_bound(moving);
    const float reach = skin + closing + moving.leeway;
    moving.clearance -= closing;
    if (moving.clearance > reach) continue;
    Contact& contact = list_.contacts[moving.contact];
    narrow_phase_.measure(contact, list_, points, 1);
    ++measured;
    moving.clearance = contact.manifold.distance;
    contact.is_close = moving.clearance <= reach;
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
      if (contact.is_close || moving.clearance > skin + closing_bound(moving) + moving.leeway) continue;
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
    add_single(lanes, index);
  }
}

bool ContactSolver::any(bool linked) const {
  return std::ranges::any_of(groups_of(linked),
                             [&](Group i) { return groups_[i].lanes + groups_[i].singles.size() > 0; });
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
  for (const Group i : groups_of(linked)) {
    Constraints& group = groups_[i];
    data.meter->spend(Load::contacts, kBatchSweepWork * group.lanes + kSweepWork * group.singles.size());
    for (const Run& run : group.runs)
      kernels::solve_contacts({&batches_[run.first], run.count}, run.form, slots);
    if (!group.singles.empty()) kernels::solve_contacts(group.singles, slots);
  }
}

}  // namespace weft::physics
