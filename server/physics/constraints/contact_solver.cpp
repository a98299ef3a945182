#include "physics/constraints/contact_solver.hpp"

#include "physics/constraints/contact_rows.hpp"
#include "physics/constraints/depenetration.hpp"

namespace weft::physics {
namespace {

// How fast overlap from an edit is pushed out, in metres a second. Lone bodies are moved apart instead.
constexpr double kEaseSpeed = 1;
constexpr double kLoneEaseSpeed = 0.002;
// Under a heavy load, the links of a cloth or a rope pull its light points back this fast, after the
// substep's contacts are chosen. A contact that was left out for that substep would chatter.
constexpr double kRecoilSpeed = 10;
// A contact is steady if its sides move by less than this share of its size in the rest of the tick.
constexpr float kSteadyShare = 0.04F;
constexpr float kSteadyShareInCrowd = 1;
// Static friction gives way to sliding friction once it has been passed for this long. A shorter slip may be
// only the solver's, while it finds the load.
constexpr float kSlipSeconds = 0.002F;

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
  if (found == loads.end() || found->key != key) return;
  contact.load = *found;
  contact.load.normal *= impulse_per_newton;
  contact.load.tangent *= impulse_per_newton;
}

Softness softness_of(const Contact& contact, const SolverData& data) {
  if (!contact.is_solid()) return contact.scales ? data.softness : data.link_softness;
  // A solid is solved last and does not yield, so nothing undoes what it does: a point can be held rigidly.
  constexpr float kSolidGiveShare = 0.5F;
  if (contact.part_a == kNoIndex) return {};
  const Softness usual = contact.scales ? data.softness : data.link_softness;
  return {usual.push, usual.give * kSolidGiveShare};
}

float friction_of(const Contact& contact) {
  return contact.load.slipped > kSlipSeconds ? contact.friction : contact.static_friction;
}

bool is_steady(const Contact& contact, const ContactList& list, const SolverData& data, float substeps) {
  const Points& points = data.points;
  const Manifold& manifold = contact.manifold;
  const float crowd = contact.deformable ? 0 : data.crowd;
  if (contact.most_impulse < std::numeric_limits<float>::max()) return false;
  if (contact.static_friction > contact.friction && crowd == 0) return false;
  const Vec2f step = points.step[contact.a] - points.step[contact.b];
  const float approach = -dot(manifold.normal, step);
  // A side of the bounds has no corner to come to.
  const bool is_endless = contact.is_solid() && list.solids[contact.part_b]->id == 0;
  const float turning = points.lever[contact.a] * std::abs(points.spin[contact.a]) +
                        points.lever[contact.b] * std::abs(points.spin[contact.b]);
  float speed = (is_endless ? std::abs(approach) : length(step)) + turning;
  if (contact.is_edge()) speed += length(points.step[contact.c] - points.step[contact.b]);
  const float change = speed * substeps + std::max(manifold.distance, 0.0F) * (1 - crowd);
  if (change > (kSteadyShare + (kSteadyShareInCrowd - kSteadyShare) * crowd) * contact.size) return false;
  return contact.restitution == 0 || !Impacts::may_bounce(contact, approach + turning, substeps, data);
}

// Adds `sign` times a lane's impulses to the warm start.
template <std::size_t N>
[[gnu::always_inline]] inline void add_impulses(const ContactBatch<N>& batch, std::size_t i, ContactForm form,
                                                float sign, const Points& points, SlotQuads& quads) {
  const float second = form == ContactForm::two_points ? sign * batch.second_impulse[i] : 0;
  const float normal = sign * batch.impulse[i] + second;
  if (normal == 0) return;
  const float tangent = sign * batch.tangent_impulse[i];
  const Vec2f impulse = rotated<float>({normal, tangent}, {batch.normal_x[i], batch.normal_y[i]});
  if (form == ContactForm::sliding) {
    quads.add_impulse(points, batch.a[i], impulse, 0);
    quads.add_impulse(points, batch.b[i], -impulse, 0);
    return;
  }
  const float twist = form == ContactForm::two_points ? batch.width[i] * second : 0;
  const float fraction = form == ContactForm::edge ? batch.fraction[i] : 0;
  quads.add_impulse(points, batch.a[i], impulse,
                    batch.lever_a[i] * normal + batch.tangent_lever_a[i] * tangent - twist);
  quads.add_impulse(points, batch.b[i], impulse * (fraction - 1),
                    twist - batch.lever_b[i] * normal - batch.tangent_lever_b[i] * tangent);
  if (form == ContactForm::edge) {
    quads.add_impulse(points, batch.c[i], impulse * -fraction,
                      -batch.lever_c[i] * normal - batch.tangent_lever_c[i] * tangent);
  }
}

// Takes a lane's impulses, after they have acted for `seconds`, and gives the overlap that they explain.
template <std::size_t N>
[[gnu::always_inline]] inline float read_load(const ContactBatch<N>& batch, std::size_t i, ContactForm form,
                                              float seconds, Contact& contact) {
  ContactLoad& load = contact.load;
  load.normal = batch.impulse[i];
  load.lever = form == ContactForm::sliding ? 0 : batch.lever_a[i];
  float yielded = batch.give[i] * batch.impulse[i];
  if (form == ContactForm::two_points) {
    const float second = batch.second_impulse[i];
    load.normal += second;
    load.lever -= batch.width[i] * second / (load.normal + kTiny);
    yielded = std::max(yielded, batch.second_give[i] * second);
  }
  // The sum drops the sign of a zero, on which processors differ.
  load.tangent = batch.tangent_impulse[i] + 0.0F;
  contact.touched |= load.normal > 0;
  if (contact.static_friction > contact.friction && load.normal > 0) {
    const bool slips = std::abs(load.tangent) >= batch.friction[i] * load.normal;
    load.slipped = slips ? std::min(load.slipped + seconds, 2 * kSlipSeconds) : 0;
  }
  return yielded / (batch.push[i] + kTiny);
}

}  // namespace

std::size_t ContactSolver::bytes() const {
  std::size_t sum = footprint::of(list_.contacts, list_.crossings, list_.solids, list_.arms, batches_,
                                  steady_, moving_, moving_indices_, close_, lone_contacts_) +
                    impacts_.bytes();
  for (const Constraints& group : groups_) sum += footprint::of(group.singles, group.single_contacts);
  // The model and the solver each keep the load of a contact that bears one.
  return sum + 2 * list_.contacts.size() * sizeof(ContactLoad);
}

ContactSolver::Group ContactSolver::group_of(const Contact& contact) {
  if (contact.is_solid()) return contact.deformable ? kDeformableSolid : kCompactSolid;
  return contact.deformable ? kDeformable : kCompact;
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
    const std::uint32_t colour = contact.is_edge() ? colouring.take(points, contact.a, contact.b, contact.c)
                                                   : colouring.take(points, contact.a, contact.b);
    if (colour == Colouring::kColours) {
      add_single(data, i);
      continue;
    }
    const ContactForm form = form_of(contact);
    const std::uint32_t run =
        group_of(contact) * kRunsPerGroup + colour * kContactForms + static_cast<std::uint32_t>(form);
    ++counts[run];
    steady_.push_back({i, run, form});
  }
  for (Constraints& group : groups_) group.steady_singles = group.singles.size();

  lay_out_batches(data, counts);
  for (Steady& steady : steady_) {
    steady.lane = counts[steady.lane]++;
    write(data, list_.contacts[steady.contact], batches_[steady.lane / kBlock], steady.lane % kBlock);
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
        {batches, whole_blocks(counts[run]) / kBlock, static_cast<ContactForm>(run % kContactForms)});
    group.lanes += counts[run];
    counts[run] = batches * kBlock;
    batches += group.runs.back().count;
  }
  if (batches == 0) return;
  if (batches_.size() < batches) batches_.resize(batches);
  // The lanes that are left over hold the ground against itself.
  ContactBatch<kBlock> idle{};
  idle.a.fill(quads_.index(data.ground));
  idle.b = idle.c = idle.a;
  for (const Constraints& group : groups_) {
    for (const Run& run : group.runs) batches_[run.first + run.count - 1] = idle;
  }
}

template <std::size_t N>
void ContactSolver::write(const SolverData& data, const Contact& contact, ContactBatch<N>& batch,
                          std::size_t lane) {
  const Points& points = data.points;
  const ContactRows rows(contact, list_, points);
  const Softness softness = softness_of(contact, data);
  const float friction = friction_of(contact);
  rows.write(batch, lane, softness, friction);
  batch.a[lane] = quads_.index(contact.a);
  batch.b[lane] = quads_.index(contact.b);
  if (rows.form == ContactForm::edge) batch.c[lane] = quads_.index(contact.c);

  // Overlap beyond what the load explains is held, and eased out unless that takes great force.
  const ContactLoad& load = contact.load;
  const std::array<float, 2> opened = rows.opening(points.moved, points.turned);
  const float per_push = 1 / (softness.push + kTiny);
  const float ease =
      static_cast<float>((contact.lone ? kLoneEaseSpeed : kEaseSpeed) * data.substep_seconds) * per_push;
  const auto stall = static_cast<float>(data.stall_distance());
  const auto gap_at = [&](std::size_t point, float impulse) {
    const float gap = contact.manifold.gaps[point];
    const float correction = impulse * rows.inverse_masses[point];
    const float extra =
        std::min(std::max(-gap - correction * softness.give * per_push, 0.0F), contact.edit_overlap);
    return gap + std::max(extra - (correction < stall ? ease : 0), 0.0F) - opened[point];
  };
  float second = 0;
  if (rows.form == ContactForm::two_points) {
    second = load.normal * std::min(std::max((rows.levers[0] - load.lever) / rows.width, 0.0F), 1.0F);
    batch.second_impulse[lane] = second;
    batch.second_gap[lane] = gap_at(1, second);
  }
  batch.impulse[lane] = load.normal - second;
  batch.gap[lane] = gap_at(0, load.normal - second);
  batch.tangent_impulse[lane] =
      std::min(std::max(load.tangent, -friction * load.normal), friction * load.normal);
  add_impulses(batch, lane, rows.form, 1, points, quads_);
}

void ContactSolver::add_single(const SolverData& data, std::uint32_t index) {
  const Contact& contact = list_.contacts[index];
  Constraints& group = groups_[group_of(contact)];
  SingleContact& single = group.singles.emplace_back();
  single.form = form_of(contact);
  single.most_impulse = contact.most_impulse;
  write(data, contact, single.batch, 0);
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

void ContactSolver::retire_moving(const SolverData& data) {
  const float skin = contact_skin(data);
  for (Constraints& group : groups_) {
    for (std::size_t i = group.steady_singles; i < group.singles.size(); ++i) {
      const SingleContact& single = group.singles[i];
      Contact& contact = list_.contacts[group.single_contacts[i]];
      add_impulses(single.batch, 0, single.form, -1, data.points, quads_);
      contact.borne_overlap =
          read_load(single.batch, 0, single.form, static_cast<float>(data.substep_seconds), contact);
      // What stopped an arrival says nothing of the load to come.
      if (contact.manifold.distance > skin) contact.load.normal = contact.load.tangent = 0;
    }
    group.singles.resize(group.steady_singles);
    group.single_contacts.resize(group.steady_singles);
  }
}

void ContactSolver::begin_substep(SolverData& data) {
  const Points& points = data.points;
  retire_moving(data);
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
    }
  }
  data.meter->spend(Load::contacts, kGlanceWork * moving_.size() + kSelectWork * measured);

  if (any_restitution_) {
    // What has bounced heads for other contacts than before.
    for (const std::uint32_t index : impacts_.bounce(data, list_, narrow_phase_, close_)) {
      if (moving_indices_[index] == kNoIndex) continue;
      Moving& moving = moving_[moving_indices_[index]];
      Contact& contact = list_.contacts[index];
      moving.clearance = contact.manifold.distance;
      if (contact.is_close || moving.clearance > skin + closing_bound(moving) + moving.leeway) continue;
      contact.is_close = true;
      close_.push_back(index);
    }
  }

  for (const std::uint32_t index : close_) {
    Contact& contact = list_.contacts[index];
    contact.is_close = false;
    if (!contact.lone) contact.edit_overlap = std::min(contact.edit_overlap, contact.manifold.depth());
    contact.touched |= contact.manifold.distance <= skin && !contact.is_solid();
    add_single(data, index);
  }
}

void ContactSolver::sweep(SolverData& data, QuadArrays slots, bool with_deformables) {
  for (std::size_t i = 0; i < groups_.size(); ++i) {
    if (!with_deformables && (i == kDeformable || i == kDeformableSolid)) continue;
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
  lone_contacts_.clear();
  any_lone_overlap_ = false;

  const auto seconds = static_cast<float>(kTickSeconds);
  for (const Steady& steady : steady_) {
    note(data, steady.contact,
         read_load(batches_[steady.lane / kBlock], steady.lane % kBlock, steady.form, seconds,
                   list_.contacts[steady.contact]));
  }
  for (const Constraints& group : groups_) {
    for (std::size_t i = 0; i < group.singles.size(); ++i) {
      const std::uint32_t index = group.single_contacts[i];
      note(data, index,
           read_load(group.singles[i].batch, 0, group.singles[i].form, seconds, list_.contacts[index]));
    }
  }
  for (const Moving& moving : moving_)
    note(data, moving.contact, list_.contacts[moving.contact].borne_overlap);
  for (ActiveBody& active : data.bodies) {
    if (active.contact_loads.size() >= ContactLoad::kFewestInOrder) std::ranges::sort(active.contact_loads);
  }
}

[[gnu::always_inline]] inline void ContactSolver::note(SolverData& data, std::uint32_t index, float borne) {
  Points& points = data.points;
  Contact& contact = list_.contacts[index];
  const float depth = contact.manifold.depth();
  if (contact.lone) {
    lone_contacts_.push_back({index, borne});
    any_lone_overlap_ |= depth - borne > least_lone_overlap(contact);
  }
  if (!contact.touched && (contact.is_solid() || contact.manifold.distance > contact_skin(data))) return;
  data.connect(data.owners[contact.a], data.owners[contact.b]);
  if (contact.is_edge() && data.owners[contact.c] != data.owners[contact.b])
    data.connect(data.owners[contact.a], data.owners[contact.c]);
  if (contact.scales)
    data.strain = std::max(data.strain, std::min(depth, borne) / contact.allowed_overlap(data.crowd));
  if (!contact.lone && (contact.part_a != kNoIndex || !contact.is_solid())) {
    narrow_phase_.measure(contact, list_, points, 0);
    const float load_overlap = contact.manifold.depth() - contact.edit_overlap;
    for (const Slot slot : {contact.a, contact.b, contact.is_edge() ? contact.c : contact.b})
      points.load_overlap[slot] = std::max(points.load_overlap[slot], load_overlap);
  }
  if (contact.load.normal <= 0) return;
  const auto newtons = static_cast<float>(1 / (data.substep_seconds * data.substep_seconds));
  ContactLoad& load = keeper_of(contact, data).contact_loads.emplace_back(contact.load);
  load.normal *= newtons;
  load.tangent *= newtons;
}

}  // namespace weft::physics
