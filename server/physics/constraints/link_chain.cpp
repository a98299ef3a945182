#include "physics/constraints/link_chain.hpp"

#include "physics/constraints/tridiagonal.hpp"

namespace weft::physics {

std::unique_ptr<Chain> Chain::of(std::span<Link> links, double guarded_mass, const Points& points) {
  const auto gives = [&](Slot slot) { return points.inverse_mass[slot] > 0; };
  // The links at each column.
  std::vector<std::array<Link*, 2>> meetings(links.size() + 1);
  for (Link& link : links) {
    for (std::size_t end = 0; end < 2; ++end) {
      if (!gives(link.slots[end])) continue;
      auto& [first, second] = meetings[link.columns[end]];
      if (second != nullptr) return nullptr;
      (first == nullptr ? first : second) = &link;
    }
  }
  const auto beyond = [&](const Link& link, std::size_t end) -> Link* {
    if (!gives(link.slots[end])) return nullptr;
    const auto [first, second] = meetings[link.columns[end]];
    return first == &link ? second : first;
  };
  const auto outermost = std::ranges::find_if(
      links, [&](const Link& link) { return beyond(link, 0) == nullptr || beyond(link, 1) == nullptr; });
  if (outermost == links.end()) return nullptr;

  std::vector<Link*> order;
  std::vector<Slot> slots{outermost->slots[beyond(*outermost, 0) == nullptr ? 0 : 1]};
  std::size_t rising = 0;
  for (Link* link = &*outermost; link != nullptr;) {
    const std::size_t far = link->slots[0] == slots.back() ? 1 : 0;
    rising += static_cast<std::size_t>(link->slots[far] > slots.back());
    order.push_back(link);
    slots.push_back(link->slots[far]);
    link = beyond(*link, far);
  }
  // Rising slots are copied in vectors.
  if (2 * rising < order.size()) {
    std::ranges::reverse(order);
    std::ranges::reverse(slots);
  }
  return std::make_unique<Chain>(std::move(order), std::move(slots), guarded_mass, points);
}

Chain::Chain(std::vector<Link*> links, std::vector<Slot> slots, double guarded_mass, const Points& points)
    : links_(std::move(links)),
      slots_(std::move(slots)),
      is_short_(links_.size() <= ChainArrays::kLanes && guarded_mass == 0 &&
                std::ranges::all_of(links_, [](const Link* link) { return link->joint != nullptr; })),
      arrays_(links_.size(), !is_short_),
      guarded_mass_(guarded_mass) {
  for (std::uint32_t i = 0; i < slots_.size(); ++i) {
    if (i == 0 || slots_[i] != slots_[i - 1] + 1) arrays_.runs.push_back({i, slots_[i]});
    ++arrays_.runs.back().count;
    arrays_[Array::kInverseMass][i] = points.inverse_mass[slots_[i]];
  }
  for (std::size_t i = 0; i < links_.size(); ++i) {
    Link& link = *links_[i];
    link.chain = this;
    if (link.joint != nullptr) {
      joints_.push_back({&link, i, link.slots[0] == slots_[i] ? 1.0 : -1.0});
      continue;
    }
    arrays_[Array::kRest][i] = link.rest;
    arrays_[Array::kReducedMass][i] = link.reduced_mass;
    arrays_[Array::kElasticity][i] = link.obeys_hooke ? link.elasticity : 0;
    arrays_[Array::kLean][i] = link.buckling_lean();
  }
}

void Chain::begin_tick() {
  is_plain_ = true;
  for (std::size_t i = 0; i < links_.size(); ++i) {
    const Link& link = *links_[i];
    arrays_[Array::kImpulse][i] = 0;
    if (link.joint != nullptr) continue;
    is_plain_ &= !link.broken && !link.is_string && link.rest_offset == 0 && link.rest >= Link::kPivotMetres;
    arrays_[Array::kCreep][i] = link.creep;
    arrays_[Array::kCompliance][i] = link.compliance;
    bend_damping_ = link.bend_damping;
  }
}

void Chain::give_up() {
  if (!std::exchange(is_plain_, false)) return;
  for (std::size_t i = 0; i < links_.size(); ++i) {
    Link& link = *links_[i];
    if (link.joint != nullptr) continue;
    link.substep_impulse = arrays_[Array::kSubstepImpulse][i];
    // Its `direction` is older than the tick, so it must not be damped along that.
    link.direction = {};
    link.length = link.rest;
  }
}

[[gnu::flatten]] bool Chain::solve(SolverData& data, bool is_first_pass) {
  // See TickMeter.
  constexpr std::uint64_t kChainLinkWork = 35;
  data.meter->pace(kChainLinkWork * links_.size());
  double* const borne = arrays_[Array::kSubstepImpulse];
  if (is_first_pass && !is_short_) std::fill_n(borne, links_.size(), 0);
  if (!find_impulses(data)) {
    give_up();
    return false;
  }
  const double* const impulses = arrays_[Array::kImpulse];
  for (std::size_t i = 0; i < links_.size(); ++i) links_[i]->impulse = impulses[i];
  if (is_short_) {
    for (std::size_t i = 0; i < slots_.size(); ++i) data.points.step.add(slots_[i], narrow(move_of(i)));
  } else {
    kernels::apply_impulses(arrays_, data.points);
    for (std::size_t i = 0; i < links_.size(); ++i) borne[i] += impulses[i];
  }
  if (data.ledger != nullptr) {
    for (const JointPlace& joint : joints_)
      joint.link->report(data, joint.link->direction * joint.link->impulse);
  }
  return true;
}

bool Chain::find_impulses(const SolverData& data) {
  if (!is_short_ && !kernels::linearise_chain(arrays_, data.points, bend_damping_)) return false;
  for (const JointPlace& joint : joints_) {
    if (!linearise(joint, data.points)) return false;
  }
  if (!solve_system()) return false;
  bool refined = false;
  for (const JointPlace& joint : joints_) {
    Link& link = *joint.link;
    const Vec2 change = (move_of(joint.index + 1) - move_of(joint.index)) * joint.way;
    link.impulse = arrays_[Array::kImpulse][joint.index];
    if (link.revise(dot(link.direction, change), data.points)) return false;
    if (link.is_slack() || !link.refine(change, {})) continue;
    arrays_[Array::kError][joint.index] = link.error;
    refined = true;
  }
  if (refined && !solve_system()) return false;
  const double spare_step = Link::kSpareSpeed * data.substep_seconds;
  return guarded_mass_ == 0 ||
         kernels::energy_of_impulses(arrays_) <= guarded_mass_ * spare_step * spare_step;
}

// Tells whether it is plain.
bool Chain::linearise(const JointPlace& joint, const Points& points) {
  const std::size_t i = joint.index;
  Link& link = *joint.link;
  const auto [a, b] = link.slots;
  // The kernel's copy of the steps has the damping of the ropes.
  const Vec2 step = is_short_
                        ? wide(points.step[b]) - wide(points.step[a])
                        : (arrays_.pair(Array::kStepX, i + 1) - arrays_.pair(Array::kStepX, i)) * joint.way;
  link.linearise(points.position(b) - points.position(a), step);
  const Vec2 direction = link.is_slack() ? Vec2{} : link.direction * joint.way;
  arrays_[Array::kDirectionX][i] = direction.x;
  arrays_[Array::kDirectionY][i] = direction.y;
  arrays_[Array::kError][i] = link.is_slack() ? 0 : link.error;
  arrays_[Array::kCompliance][i] = link.compliance;
  return link.is_slack() || (!link.yielding && link.lateral_stiffness() == 0);
}

// Tells whether the ropes' links are still plain.
bool Chain::solve_system() {
  if (!is_short_) return kernels::solve_chain(arrays_);
  const double* const inverse_masses = arrays_[Array::kInverseMass];
  std::array<double, ChainArrays::kLanes> diagonal{};
  std::array<double, ChainArrays::kLanes> couplings{};
  Vec2 before;
  for (std::size_t i = 0; i < links_.size(); ++i) {
    const Vec2 direction = arrays_.pair(Array::kDirectionX, i);
    diagonal[i] = inverse_masses[i] + inverse_masses[i + 1] + links_[i]->compliance;
    couplings[i] = inverse_masses[i] * dot(direction, std::exchange(before, direction));
  }
  solve_tridiagonal(links_.size(), diagonal.data(), couplings.data(), arrays_[Array::kError],
                    arrays_[Array::kImpulse]);
  return true;
}

Vec2 Chain::move_of(std::size_t point) {
  const auto pull = [&](std::size_t link) {
    return arrays_.pair(Array::kDirectionX, link) * arrays_[Array::kImpulse][link];
  };
  return (pull(point) - (point > 0 ? pull(point - 1) : Vec2{})) * arrays_[Array::kInverseMass][point];
}

}  // namespace weft::physics
