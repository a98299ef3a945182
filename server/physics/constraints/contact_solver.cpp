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

// The owner that stores a contact's load. Solids have the last slots.
std::uint32_t keeper_of(const Contact& contact, const SolverData& data) {
  return data.owners[std::min(contact.a, contact.b)];
}

// Finds the loads that contacts last had. Most come in the order that they were stored in.
class LoadFinder {
 public:
  explicit LoadFinder(const SolverData& data)
      : data_(data),
        impulse_per_newton_(static_cast<float>(data.substep_seconds * data.substep_seconds)),
        per_stiffness_(1 / data.stiffness) {}

  [[gnu::always_inline]] void recall(Contact& contact) {
    if (const std::uint32_t keeper = keeper_of(contact, data_); keeper != keeper_) turn_to(keeper);
    const std::uint64_t key = contact.load.key;
    auto found = next_;
    if (found == loads_.end() || found->key != key) {
      found = loads_.size() < ContactLoad::kFewestInOrder
                  ? std::ranges::find(loads_, key, &ContactLoad::key)
                  : std::ranges::lower_bound(loads_, key, {}, &ContactLoad::key);
    }
    if (found != loads_.end() && found->key == key) {
      next_ = found + 1;
      contact.load = *found;
      contact.load.normal = found->normal * impulse_per_newton_;
      contact.load.tangent = found->tangent * impulse_per_newton_;
      contact.load.overlap = found->overlap * per_stiffness_;
    }
    if (!contact.scales) return;
    contact.edit_overlap = std::max(contact.manifold.depth() - contact.load.overlap, 0.0F);
    if (data_.crowd > 0) contact.start.preload = preload_of(contact);
  }

 private:
  // A pile has a few chains of contacts that bear many times the mean. To make all stiff enough for those
  // would take several times as long, so each of them is tightened instead, a little in each tick, until it
  // overlaps no more than it may.
  float preload_of(const Contact& contact) const {
    constexpr float kShareEachTick = 0.15F;
    constexpr float kLoosest = 0.6F;
    const float allowed = contact.allowed_overlap(data_.crowd);
    const float depth = contact.manifold.depth();
    const float sprung = contact.load.overlap;
    const float wanted = sprung - depth + kShareEachTick * std::max(depth - allowed, 0.0F);
    return std::max(std::min(wanted, sprung - kLoosest * allowed), 0.0F);
  }

  void turn_to(std::uint32_t keeper) {
    constexpr std::uint32_t kAhead = 6;
    keeper_ = keeper;
    loads_ = data_.last_loads[keeper];
    next_ = loads_.begin();
    if (keeper + kAhead < data_.last_loads.size()) prefetch(data_.last_loads[keeper + kAhead].data(), 2);
  }

  const SolverData& data_;
  float impulse_per_newton_;
  float per_stiffness_;
  std::uint32_t keeper_ = SolverData::kNoOwner;
  std::span<const ContactLoad> loads_;
  std::span<const ContactLoad>::iterator next_;
};

[[gnu::always_inline]] inline bool is_steady(const Contact& contact, const ContactList& list,
                                             const SolverData& data, float substeps) {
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
                                  steady_, lanes_, moving_, moving_indices_, close_) +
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
  lanes_.assign(list_.contacts.size(), kNoIndex);
  impacts_.forget();
  any_restitution_ = false;
  for (Colouring& colouring : colourings_) colouring.clear(points);
  for (Constraints& group : groups_) {
    group.singles.clear();
    group.single_contacts.clear();
  }

  if (data.has_edges || !data.joints.empty()) find_near_links(data);
  LoadFinder loads(data);
  const ContactLanes lanes(data, list_, quads_);
  std::array<std::uint32_t, kGroups * kRunsPerGroup> counts{};
  for (std::uint32_t i = 0; i < list_.contacts.size(); ++i) {
    Contact& contact = list_.contacts[i];
    if (contact.manifold.distance > contact.range) continue;
    loads.recall(contact);
    any_restitution_ |= contact.restitution > 0;
    if (!is_steady(contact, list_, data, static_cast<float>(substeps_left))) {
      add_moving(data, i);
      continue;
    }
    Colouring& colouring = colourings_[contact.is_solid() ? 1 : 0];
    const std::uint32_t colour = colouring.take(points, contact.a, contact.b);
    if (colour == Colouring::kColours) {
      add_single(lanes, i);
      continue;
    }
    const ContactForm form = form_of(contact);
    const std::uint32_t run =
        group_of(contact) * kRunsPerGroup + colour * kBatchForms + static_cast<std::uint32_t>(form);
    ++counts[run];
    lanes.set_terms(contact);
    steady_.push_back({i, run, quads_.index(contact.a), quads_.index(contact.b)});
  }
  for (Constraints& group : groups_) group.steady_singles = group.singles.size();

  lay_out_batches(data, counts);
  for (const Steady& steady : steady_) {
    const std::uint32_t lane = counts[steady.run]++;
    ContactBatch<kBlock>& batch = batches_[lane / kBlock];
    batch.a[lane % kBlock] = steady.a;
    batch.b[lane % kBlock] = steady.b;
    batch.source[lane % kBlock] = steady.contact * kQuadsIn<Contact>;
    lanes_[steady.contact] = lane * kLaneForms + steady.run % kBatchForms;
  }
  if (!any(true) && !any(false)) return;
  const QuadArrays slots = quads_.copy_in(points, false);
  for (Constraints& group : groups_) {
    for (const Run& run : group.runs)
      kernels::prepare_contacts({&batches_[run.first], run.count}, run.form, list_.contacts.data(), slots);
    kernels::prepare_contacts(group.singles, list_.contacts.data(), slots);
  }
  quads_.store_impulses(data.points);
}

void ContactSolver::find_near_links(const SolverData& data) {
  constexpr float kNearMetres = 0.002F;
  std::vector<bool> pressed(data.points.count);
  for (const Contact& contact : list_.contacts) {
    if (contact.scales || contact.manifold.distance > kNearMetres) continue;
    for (const Slot slot : {contact.a, contact.b}) pressed[slot] = data.points.yields(slot);
  }
  for (Contact& contact : list_.contacts) contact.near_links = pressed[contact.a] || pressed[contact.b];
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
  for (const Constraints& group : groups_) {
    for (const Run& run : group.runs) {
      ContactBatch<kBlock>& last = batches_[run.first + run.count - 1];
      last.a.fill(quads_.index(data.ground));
      last.b = last.a;
      last.source.fill(0);
    }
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
  lanes_.resize(list_.contacts.size(), kNoIndex);
  for (std::uint32_t i = first; i < list_.contacts.size(); ++i) {
    add_moving(data, i);
    moving_.back().clearance = 0;
    any_restitution_ |= list_.contacts[i].restitution > 0;
  }
}

// A blow has set one side going, and the contact would stop it without a bounce.
void ContactSolver::make_moving(const SolverData& data, std::uint32_t index) {
  if (lanes_[index] == kNoIndex) return;
  // Its lane lets go, and in doing so takes its impulses out of the warm start.
  const std::uint32_t lane = std::exchange(lanes_[index], kNoIndex) / kLaneForms;
  ContactBatch<kBlock>& batch = batches_[lane / kBlock];
  batch.gap[lane % kBlock] = batch.second_gap[lane % kBlock] = limits::kMaxSpeed;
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
      contact.edit_overlap = contact.start.preload = 0;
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

bool ContactSolver::prepare_moving(QuadArrays slots) {
  bool any_stored = false;
  for (std::size_t i = 0; i < groups_.size(); ++i) {
    const std::span moving = std::span(groups_[i].singles).subspan(groups_[i].steady_singles);
    if (moving.empty()) continue;
    kernels::prepare_contacts(moving, list_.contacts.data(), slots);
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

void ContactSolver::store_results(SolverData& data) {
  Points& points = data.points;
  data.meter->spend(Load::contacts, kNewContactWork * list_.contacts.size());
  retire_moving(data);
  std::fill_n(points.load_overlap.begin(), data.ground, 0.0F);
  for (ActiveBody& active : data.bodies) active.contact_loads.clear();
  newtons_per_impulse_ = static_cast<float>(1 / (data.substep_seconds * data.substep_seconds));
  any_lone_overlap_ = false;

  const auto seconds = static_cast<float>(kTickSeconds);
  for (const Constraints& group : groups_) {
    for (std::size_t i = 0; i < group.singles.size(); ++i)
      ContactLanes::read(group.singles[i].batch, 0, group.singles[i].form, seconds,
                         list_.contacts[group.single_contacts[i]]);
  }
  const float skin = contact_skin(data);
  for (std::uint32_t i = 0; i < list_.contacts.size(); ++i) {
    Contact& contact = list_.contacts[i];
    if (constexpr std::uint32_t kAhead = 16; i + kAhead < list_.contacts.size())
      prefetch(data.bodies[keeper_of(list_.contacts[i + kAhead], data)].contact_loads.data(), 2);
    if (lanes_[i] != kNoIndex) {
      const std::uint32_t lane = lanes_[i] / kLaneForms;
      ContactLanes::read(batches_[lane / kBlock], lane % kBlock,
                         static_cast<ContactForm>(lanes_[i] % kLaneForms), seconds, contact);
    }
    any_lone_overlap_ |= is_lone_overlap(contact);
    if (contact.touched || (!contact.is_solid() && contact.manifold.distance <= skin))
      note_touch(data, contact);
  }
  for (std::size_t i = 0; i < data.bodies.size(); ++i) {
    std::vector<ContactLoad>& loads = data.bodies[i].contact_loads;
    if (loads.size() >= ContactLoad::kFewestInOrder) std::ranges::sort(loads);
    data.last_loads[i] = loads;
  }
}

[[gnu::always_inline]] inline void ContactSolver::note_touch(SolverData& data, Contact& contact) {
  Points& points = data.points;
  if (contact.scales) {
    if (!contact.near_links) data.strain.add(contact.load.overlap, contact.allowed_overlap(data.crowd));
    if (points.yields(contact.a) && points.yields(contact.b)) {
      data.islands.join(data.owners[contact.a], data.owners[contact.b]);
    } else {
      data.connect(data.owners[contact.a], data.owners[contact.b]);
    }
    if (contact.load.overlap + contact.load.normal == 0) return;
  } else {
    data.connect(data.owners[contact.a], data.owners[contact.b]);
    if (contact.is_edge() && data.owners[contact.c] != data.owners[contact.b])
      data.connect(data.owners[contact.a], data.owners[contact.c]);
    const bool is_rigid = ContactLanes::is_rigid(contact);
    if (!is_rigid) {
      narrow_phase_.measure(contact, list_, points, 0);
      const float load_overlap = contact.manifold.depth() - contact.edit_overlap;
      for (const Slot slot : {contact.a, contact.b, contact.is_edge() ? contact.c : contact.b})
        points.load_overlap[slot] = std::max(points.load_overlap[slot], load_overlap);
    }
    if (contact.load.normal == 0 || (is_rigid && contact.load.slipped == 0)) return;
  }
  ContactLoad& load = data.bodies[keeper_of(contact, data)].contact_loads.emplace_back(contact.load);
  load.normal = contact.load.normal * newtons_per_impulse_;
  load.tangent = contact.load.tangent * newtons_per_impulse_;
  load.overlap = contact.load.overlap * data.stiffness;
}

}  // namespace weft::physics
