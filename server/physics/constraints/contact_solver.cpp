#include "physics/constraints/contact_solver.hpp"

#include "core/limits/bodies.hpp"
#include "physics/constraints/contact_lanes.hpp"
#include "physics/constraints/depenetration.hpp"

namespace weft::physics {
namespace {

// Under a heavy load, the links of a cloth or a rope pull its light points back this fast, after the
// substep's contacts are chosen. A contact that was left out for that substep would chatter.
constexpr double kRecoilSpeed = 10;
// A contact is steady if its sides move by less than this share of its size in the rest of the tick.
constexpr float kSteadyShare = 0.04F;
constexpr float kSteadyShareInCrowd = 1;

// See TickMeter. These are of one contact: for each search, for passing over it, for measuring it and making
// its constraint, and in a sweep, alone or in a batch.
constexpr std::uint64_t kNewContactWork = 60;
constexpr std::uint64_t kGlanceWork = 4;
constexpr std::uint64_t kSelectWork = 40;
constexpr std::uint64_t kSweepWork = 12;
constexpr std::uint64_t kBatchSweepWork = 3;

// Contacts closer than this touch, and take part in a substep even if nothing moves.
float contact_skin(const SolverData& data) {
  return static_cast<float>(2e-4 + 2 * std::abs(data.parameters().gravity) * data.substep_seconds *
                                       data.substep_seconds);
}

// The body that stores a contact's load.
ActiveBody& keeper_of(const Contact& contact, SolverData& data) {
  const std::uint32_t owner = data.owners[contact.a];
  return data.bodies[owner == SolverData::kNoOwner ? data.owners[contact.b] : owner];
}

void recall_load(Contact& contact, SolverData& data, float impulse_per_newton) {
  const ActiveBody& keeper = keeper_of(contact, data);
  std::span<const ContactLoad> loads = data.has_new_loads ? keeper.contact_loads : keeper.body->contact_loads;
  const std::uint64_t key = contact.load.key;
  const auto found = loads.size() < ContactLoad::kFewestInOrder
                         ? std::ranges::find(loads, key, &ContactLoad::key)
                         : std::ranges::lower_bound(loads, key, {}, &ContactLoad::key);
  if (found != loads.end() && found->key == key) {
    contact.load = *found;
    contact.load.normal *= impulse_per_newton;
    contact.load.tangent *= impulse_per_newton;
    contact.load.overlap /= data.stiffness;
  }
  if (contact.scales) contact.edit_overlap = std::max(contact.manifold.depth() - contact.load.overlap, 0.0F);
}

bool is_steady(const Contact& contact, const ContactList& list, const SolverData& data, float substeps) {
  const Points& points = data.points;
  const Manifold& manifold = contact.manifold;
  const float crowd = contact.scales ? data.crowd : 0;
  // Links can move a light point far within one substep.
  if (!contact.scales && !ContactLanes::is_rigid(contact)) return false;
  if (contact.static_friction > contact.friction && crowd == 0) return false;
  const Vec2f step = points.step[contact.a] - points.step[contact.b];
  const float approach = -dot(manifold.normal, step);
  // A side of the bounds has no corner to come to.
  const bool is_endless = contact.is_solid() && list.solids[contact.part_b]->id == 0;
  const float turning = points.lever[contact.a] * std::abs(points.spin[contact.a]) +
                        points.lever[contact.b] * std::abs(points.spin[contact.b]);
  const float speed = (is_endless ? std::abs(approach) : length(step)) + turning;
  const float change = speed * substeps + std::max(manifold.distance, 0.0F) * (1 - crowd);
  if (change > (kSteadyShare + (kSteadyShareInCrowd - kSteadyShare) * crowd) * contact.size) return false;
  return contact.restitution == 0 || !Impacts::may_bounce(contact, approach + turning, substeps, data);
}

}  // namespace

std::size_t ContactSolver::bytes() const {
  std::size_t sum = footprint::of(list_.contacts, list_.crossings, list_.solids, list_.arms, batches_,
                                  steady_, moving_, moving_indices_, close_) +
                    impacts_.bytes();
  for (const Constraints& group : groups_) sum += footprint::of(group.singles, group.single_contacts);
  // The model and the solver each keep the load of a contact that bears one.
  return sum + 2 * list_.contacts.size() * sizeof(ContactLoad);
}

ContactSolver::Group ContactSolver::group_of(const Contact& contact) {
  if (contact.is_solid()) return contact.scales ? kCompactSolid : kLinkedSolid;
  return contact.scales ? kCompact : kLinked;
}

void ContactSolver::prepare(SolverData& data, int substeps_left) {
  const Points& points = data.points;
  data.meter->spend(Load::contacts, kNewContactWork * list_.contacts.size());
  steady_.clear();
  moving_.clear();
  close_.clear();
  moving_indices_.assign(list_.contacts.size(), kNoIndex);
  impacts_.forget();
  any_restitution_ = false;
  for (Colouring& colouring : colourings_) colouring.clear(points);
  for (Constraints& group : groups_) {
    group.singles.clear();
    group.single_contacts.clear();
  }

  const auto impulse_per_newton = static_cast<float>(data.substep_seconds * data.substep_seconds);
  std::array<std::uint32_t, kGroups * kRunsPerGroup> counts{};
  for (std::uint32_t i = 0; i < list_.contacts.size(); ++i) {
    Contact& contact = list_.contacts[i];
    recall_load(contact, data, impulse_per_newton);
    any_restitution_ |= contact.restitution > 0;
    if (!is_steady(contact, list_, data, static_cast<float>(substeps_left))) {
      add_moving(data, i);
      continue;
    }
    Colouring& colouring = colourings_[contact.is_solid() ? 1 : 0];
    const std::uint32_t colour = colouring.take(points, contact.a, contact.b);
    if (colour == Colouring::kColours) {
      add_single(data, i);
      continue;
    }
    const ContactForm form = form_of(contact);
    const std::uint32_t run =
        group_of(contact) * kRunsPerGroup + colour * kBatchForms + static_cast<std::uint32_t>(form);
    ++counts[run];
    steady_.push_back({i, run, form});
  }
  for (Constraints& group : groups_) group.steady_singles = group.singles.size();

  lay_out_batches(data, counts);
  const ContactLanes lanes(data, list_, quads_);
  for (Steady& steady : steady_) {
    steady.lane = counts[steady.lane]++;
    lanes.write(list_.contacts[steady.contact], batches_[steady.lane / kBlock], steady.lane % kBlock);
  }
}

// Each run's count becomes its first lane.
void ContactSolver::lay_out_batches(const SolverData& data, std::span<std::uint32_t> counts) {
  std::uint32_t batches = 0;
  for (Constraints& group : groups_) {
    group.runs.clear();
    group.lanes = 0;
  }
  for (std::uint32_t run = 0; run < counts.size(); ++run) {
    if (counts[run] == 0) continue;
    Constraints& group = groups_[run / kRunsPerGroup];
    group.runs.push_back(
        {batches, whole_blocks(counts[run]) / kBlock, static_cast<ContactForm>(run % kBatchForms)});
    group.lanes += counts[run];
    counts[run] = batches * kBlock;
    batches += group.runs.back().count;
  }
  if (batches == 0) return;
  if (batches_.size() < batches) batches_.resize(batches);
  // The lanes that are left over hold the ground against itself.
  ContactBatch<kBlock> idle{};
  idle.a.fill(quads_.index(data.ground));
  idle.b = idle.a;
  for (const Constraints& group : groups_) {
    for (const Run& run : group.runs) batches_[run.first + run.count - 1] = idle;
  }
}

void ContactSolver::add_single(const SolverData& data, std::uint32_t index) {
  const Contact& contact = list_.contacts[index];
  Constraints& group = groups_[group_of(contact)];
  ContactLanes(data, list_, quads_).write(contact, group.singles.emplace_back());
  group.single_contacts.push_back(index);
}

void ContactSolver::add_moving(const SolverData& data, std::uint32_t index) {
  const Contact& contact = list_.contacts[index];
  const auto is_inextensible = [&](Slot slot) {
    return data.owners[slot] != SolverData::kNoOwner && data.bodies[data.owners[slot]].inextensible;
  };
  const bool recoils =
      contact.deformable && !contact.is_solid() && (is_inextensible(contact.a) || is_inextensible(contact.b));
  moving_indices_[index] = static_cast<std::uint32_t>(moving_.size());
  moving_.push_back({index,
                     {contact.a, contact.b, contact.is_edge() ? contact.c : data.ground},
                     contact.load.normal > 0 ? 0 : contact.manifold.distance,
                     recoils ? static_cast<float>(kRecoilSpeed * data.substep_seconds) : 0});
}

void ContactSolver::take_new(const SolverData& data) {
  const auto first = static_cast<std::uint32_t>(moving_indices_.size());
  moving_indices_.resize(list_.contacts.size(), kNoIndex);
  for (std::uint32_t i = first; i < list_.contacts.size(); ++i) {
    add_moving(data, i);
    moving_.back().clearance = 0;
    any_restitution_ |= list_.contacts[i].restitution > 0;
  }
}

// A blow has set one side going, and the contact would stop it without a bounce.
void ContactSolver::make_moving(const SolverData& data, std::uint32_t index) {
  const auto steady = std::ranges::lower_bound(steady_, index, {}, &Steady::contact);
  if (steady == steady_.end() || steady->contact != index) return;
  // Its lane lets go, and in doing so takes its impulses out of the warm start.
  ContactBatch<kBlock>& batch = batches_[steady->lane / kBlock];
  batch.gap[steady->lane % kBlock] = batch.second_gap[steady->lane % kBlock] = limits::kMaxSpeed;
  list_.contacts[index].load = {list_.contacts[index].load.key};
  add_moving(data, index);
}

void ContactSolver::retire_moving(const SolverData& data) {
  const float skin = contact_skin(data);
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
  const float skin = contact_skin(data);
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
      contact.edit_overlap = 0;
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

  for (const std::uint32_t index : close_) {
    Contact& contact = list_.contacts[index];
    contact.is_close = false;
    contact.edit_overlap = std::min(contact.edit_overlap, contact.manifold.depth());
    contact.touched |= contact.manifold.distance <= skin && !contact.is_solid();
    add_single(data, index);
  }
}

bool ContactSolver::any(bool linked) const {
  return std::ranges::any_of(groups_of(linked),
                             [&](Group i) { return groups_[i].lanes + groups_[i].singles.size() > 0; });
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

void ContactSolver::store_results(SolverData& data) {
  Points& points = data.points;
  data.meter->spend(Load::contacts, kNewContactWork * list_.contacts.size());
  retire_moving(data);
  std::fill_n(points.load_overlap.begin(), data.ground, 0.0F);
  for (ActiveBody& active : data.bodies) active.contact_loads.clear();
  data.has_new_loads = true;
  any_lone_overlap_ = false;

  const auto seconds = static_cast<float>(kTickSeconds);
  for (const Steady& steady : steady_) {
    if (moving_indices_[steady.contact] != kNoIndex) continue;
    ContactLanes::read(batches_[steady.lane / kBlock], steady.lane % kBlock, steady.form, seconds,
                       list_.contacts[steady.contact]);
    note(data, steady.contact);
  }
  for (const Constraints& group : groups_) {
    for (std::size_t i = 0; i < group.singles.size(); ++i) {
      ContactLanes::read(group.singles[i].batch, 0, group.singles[i].form, seconds,
                         list_.contacts[group.single_contacts[i]]);
      note(data, group.single_contacts[i]);
    }
  }
  for (const Moving& moving : moving_) note(data, moving.contact);
  for (ActiveBody& active : data.bodies) {
    if (active.contact_loads.size() >= ContactLoad::kFewestInOrder) std::ranges::sort(active.contact_loads);
  }
}

[[gnu::always_inline]] inline void ContactSolver::note(SolverData& data, std::uint32_t index) {
  Points& points = data.points;
  Contact& contact = list_.contacts[index];
  any_lone_overlap_ |= is_lone_overlap(contact);
  if (!contact.touched && (contact.is_solid() || contact.manifold.distance > contact_skin(data))) return;
  data.connect(data.owners[contact.a], data.owners[contact.b]);
  if (contact.is_edge() && data.owners[contact.c] != data.owners[contact.b])
    data.connect(data.owners[contact.a], data.owners[contact.c]);
  if (contact.scales)
    data.strain = std::max(data.strain, contact.load.overlap / contact.allowed_overlap(data.crowd));
  if (!contact.scales && (contact.part_a != kNoIndex || !contact.is_solid())) {
    narrow_phase_.measure(contact, list_, points, 0);
    const float load_overlap = contact.manifold.depth() - contact.edit_overlap;
    for (const Slot slot : {contact.a, contact.b, contact.is_edge() ? contact.c : contact.b})
      points.load_overlap[slot] = std::max(points.load_overlap[slot], load_overlap);
  }
  const bool is_forgotten = contact.scales ? contact.load.overlap == 0 && contact.load.normal == 0
                                           : contact.load.normal == 0 || (ContactLanes::is_rigid(contact) &&
                                                                          contact.load.slipped == 0);
  if (is_forgotten) return;
  const auto newtons = static_cast<float>(1 / (data.substep_seconds * data.substep_seconds));
  ContactLoad& load = keeper_of(contact, data).contact_loads.emplace_back(contact.load);
  load.normal *= newtons;
  load.tangent *= newtons;
  load.overlap *= data.stiffness;
}

}  // namespace weft::physics
