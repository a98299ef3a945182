#include "physics/constraints/joint_solver.hpp"

#include <mutex>

#include "core/limits/bodies.hpp"
#include "physics/constraints/breakage.hpp"
#include "physics/measuring/ledger.hpp"
#include "physics/state/shares.hpp"

namespace weft::physics {
namespace {

// A joint that an edit has pulled apart closes at up to this, in metres or radians a second.
constexpr double kMostClosingSpeed = 2;
// For a limit or an impulse that there is none of. Its square still fits a float.
constexpr float kUnlimited = 1e18F;
// A joint is this much less stiff than a contact, since turning can lighten its ends.
constexpr float kJointPushShare = 0.7F;
// Of a joint in a sweep; see TickMeter.
constexpr std::uint64_t kJointWork = 6;
// A joint takes as long as this many contacts.
constexpr std::size_t kContactsPerJoint = 3;
constexpr std::size_t kLeastSharedJoints = kLeastSharedBodies / 2;

// An overloaded joint gives a little more than breaks it, so that rounding cannot save it.
constexpr double kOverload = 1.001;

template <std::size_t N>
void add_applied(const JointBatch<N>& batch, std::size_t i, float sign, const Points& points,
                 SlotQuads& quads) {
  const Vec2f impulse = Vec2f{batch.applied_x[i], batch.applied_y[i]} * sign;
  quads.add_impulse(points, batch.a[i], impulse, batch.applied_turn_a[i] * sign);
  quads.add_impulse(points, batch.b[i], -impulse, -batch.applied_turn_b[i] * sign);
}

}  // namespace

void JointSolver::with_lane(auto& self, const Item& item, const auto& visit) {
  if (item.is_single) {
    visit(self.singles_[item.lane], 0);
  } else {
    visit(self.batches_[item.lane / kBlock], item.lane % kBlock);
  }
}

void JointSolver::add(const SolverData& data, Item item) {
  const Points& points = data.points;
  if (item.a.slot == item.b.slot || (!points.yields(item.a.slot) && !points.yields(item.b.slot))) return;
  item.has_angle = points.inverse_inertia[item.a.slot] + points.inverse_inertia[item.b.slot] > 0;
  item.scales = true;
  // On a point that has no angle, a hinge's motor and limits work against the world's.
  const bool is_hinge = item.joint != nullptr && item.joint->definition.type == JointType::hinge;
  for (const Slot slot : {item.a.slot, item.b.slot}) {
    if (slot == data.ground) continue;
    const ActiveBody& active = data.bodies[data.owners[slot]];
    item.has_angle &= active.is_compact() || is_hinge;
    item.scales &= active.freedom >= Freedom::jointed;
    item.size = item.size == 0 ? active.extent : std::min(item.size, active.extent);
  }
  item.inverse_inertias = {points.inverse_inertia[item.a.slot], points.inverse_inertia[item.b.slot]};
  const JointDef pin{.type = JointType::hinge};
  const JointDef& definition = item.joint != nullptr ? item.joint->definition : pin;
  const Coupling& coupling = definition.coupling;
  item.slides = definition.type == JointType::slider;
  const bool is_free = item.slides || item.has_angle;
  Range range =
      definition.type == JointType::weld ? Range{} : coupling.limits.value_or(Range{-kUnlimited, kUnlimited});
  if (!is_free) range = {-kUnlimited, kUnlimited};
  item.ground = coupling.ground.value_or(Vec2{});
  item.angle = coupling.angle;
  item.axis = narrow(coupling.axis);
  item.limits = {static_cast<float>(range.min), static_cast<float>(range.max)};
  item.motor_max = is_free ? static_cast<float>(coupling.motor_max) : 0;
  item.break_force = definition.break_force.value_or(std::numeric_limits<double>::infinity());
  item.load = item.joint != nullptr ? item.joint->load : item.pin->load;
  items_.push_back(item);
}

void JointSolver::lay_out(const SolverData& data) {
  const Model& model = *data.model;
  items_.clear();
  for (const auto& [id, joint] : data.couplings) {
    const JointDef& definition = joint->definition;
    if (definition.type == JointType::pulley || definition.type == JointType::gear) continue;
    const bool grounded = definition.coupling.ground.has_value();
    add(data, {.id = id,
               .joint = joint,
               .a = data.anchor(definition.a),
               .b = grounded ? Anchor{data.ground} : data.anchor(definition.b)});
  }
  for (const ActiveBody& active : data.bodies) {
    for (RigidPin& pin : active.body->rigid_pins) {
      const PointRef point{active.body->id, 0, pin.offset};
      // A pin that is held goes with the pointer.
      if (active.grabbed &&
          std::ranges::any_of(model.grabs, [&](const auto& grab) { return grab.second.point == point; }))
        continue;
      add(data, {.pin = &pin, .a = data.anchor(point), .b = {data.ground}});
    }
  }

  breakable_.clear();
  blocks_.clear();
  for (std::uint32_t i = 0; i < items_.size(); ++i) {
    const Item& item = items_[i];
    if (item.joint != nullptr && item.joint->definition.break_force) breakable_.push_back(i);
    for (const Slot slot : {item.a.slot, item.b.slot}) blocks_.push_back(slot / kBlock * kBlock);
  }
  std::ranges::sort(blocks_);
  blocks_.erase(std::unique(blocks_.begin(), blocks_.end()), blocks_.end());
  cut_regions(data);
  assign_lanes(data);
}

// Each has about as many.
void JointSolver::cut_regions(const SolverData& data) {
  regions_.clear();
  const std::uint32_t count = Regions::count_for(kContactsPerJoint * items_.size());
  std::vector<Slot> lows;
  lows.reserve(items_.size());
  for (const Item& item : items_) lows.push_back(std::min(item.a.slot, item.b.slot));
  std::ranges::sort(lows);
  for (std::uint32_t next = 1; next <= count; ++next)
    regions_.add(next < count ? lows[lows.size() * next / count] : data.points.count);
  for (Item& item : items_) {
    item.group = kOthers;
    if (count == 0 || item.b.slot == data.ground) continue;
    const std::uint32_t region = regions_.of(std::min(item.a.slot, item.b.slot));
    item.group =
        static_cast<std::uint8_t>(region * Regions::kMost + regions_.round(region, item.a.slot, item.b.slot));
  }
}

// By group, and within that by colour.
void JointSolver::assign_lanes(const SolverData& data) {
  if (items_.empty()) return;
  std::array<std::array<std::uint32_t, Colouring::kColours>, kOthers + 1> counts{};
  std::uint32_t singles = 0;
  Colouring colouring;
  colouring.clear(data.points);
  for (Item& item : items_) {
    item.lane = colouring.take(item.a.slot, item.b.slot);
    item.is_single = item.lane == Colouring::kColours;
    if (!item.is_single) ++counts[item.group][item.lane];
  }
  std::uint32_t lanes = 0;
  for (std::uint32_t group = 0; group < groups_.size(); ++group) {
    const std::uint32_t first = lanes;
    for (std::uint32_t& count : counts[group]) lanes += whole_blocks(std::exchange(count, lanes));
    groups_[group] = {first / kBlock, (lanes - first) / kBlock};
  }
  for (Item& item : items_) item.lane = item.is_single ? singles++ : counts[item.group][item.lane]++;
  batches_.resize(lanes / kBlock);
  singles_.resize(singles);
}

// A joint's force turns a body towards it like a torsion spring: its geometric stiffness. Where that is too
// stiff for the body's inertia it would shake itself apart, so for this tick the body gets more (Andrews et
// al. 2017).
void JointSolver::steady_light_bodies(SolverData& data) const {
  FloatArray& inverse_inertia = data.points.inverse_inertia;
  // A link of a chain has two such springs.
  const auto per_torque = static_cast<float>(2 * data.substep_seconds * data.substep_seconds);
  for (const Item& item : items_) {
    inverse_inertia[item.a.slot] = item.inverse_inertias[0];
    inverse_inertia[item.b.slot] = item.inverse_inertias[1];
  }
  for (const Item& item : items_) {
    const float newtons = std::abs(item.load.locked[0]) + std::abs(item.load.locked[1]);
    for (const Anchor& end : {item.a, item.b}) {
      const float needed = per_torque * newtons * (std::abs(end.arm.x) + std::abs(end.arm.y));
      if (needed * inverse_inertia[end.slot] > 1) inverse_inertia[end.slot] = 1 / needed;
    }
  }
}

void JointSolver::begin_tick(SolverData& data) {
  if (items_.empty()) return;
  steady_light_bodies(data);
  // Threads may then ask for their offsets.
  for (const Slot slot : blocks_) quads_.offset(slot);
  regions_.for_each([&](std::uint32_t region) {
    for (std::uint32_t round = 0; round < regions_.size(); ++round)
      clear_batches(region * Regions::kMost + round);
  });
  clear_batches(kOthers);
  std::ranges::fill(singles_, JointBatch<1>{});
  for_each_share(items_.size(), kLeastSharedJoints, [&](Block share) {
    for (std::size_t i = share.begin; i < share.end; ++i) start(data, items_[i]);
  });
}

// The lanes that are left over join an idle quad to itself.
void JointSolver::clear_batches(std::uint32_t group) {
  JointBatch<kBlock> idle{};
  idle.a.fill(idle_offset(group));
  idle.b = idle.a;
  idle.give.fill(1);
  idle.most_impulse.fill(kUnlimited);
  std::ranges::fill(batches_of(group), idle);
}

void JointSolver::start(const SolverData& data, const Item& item) {
  const Points& points = data.points;
  const double seconds = data.substep_seconds;
  const auto impulse_per_newton = static_cast<float>(seconds * seconds);
  // The world has no angle, and nor has a point of a rope, a cloth or a soft body.
  const auto angle_of = [&](Slot slot) {
    return slot != data.ground && data.bodies[data.owners[slot]].is_compact()
               ? data.bodies[data.owners[slot]].angle
               : 0;
  };
  const JointLoad& load = item.load;
  const Vec2 ground = item.pin != nullptr ? item.pin->place : item.ground;
  const Vec2f base = narrow(wide(points.base[item.a.slot]) - wide(points.base[item.b.slot]) - ground);
  const double angle = angle_of(item.a.slot) - angle_of(item.b.slot) - item.angle;
  const bool slides = item.slides;
  const Softness softness = item.scales ? data.softness : data.link_softness;
  with_lane(*this, item, [&](auto& batch, std::size_t i) {
    batch.a[i] = quads_.offset(item.a.slot);
    batch.b[i] = quads_.offset(item.b.slot);
    batch.arm_a_x[i] = item.a.arm.x;
    batch.arm_a_y[i] = item.a.arm.y;
    batch.arm_b_x[i] = item.b.arm.x;
    batch.arm_b_y[i] = item.b.arm.y;
    batch.axis_x[i] = item.axis.x;
    batch.axis_y[i] = item.axis.y;
    batch.base_x[i] = base.x;
    batch.base_y[i] = base.y;
    batch.base_angle[i] = static_cast<float>(angle);
    batch.slides[i] = slides ? 1 : 0;
    batch.has_angle[i] = item.has_angle ? 1 : 0;
    batch.low[i] = item.limits[0];
    batch.high[i] = item.limits[1];
    batch.motor_speed[i] = item.motor_max > 0 ? static_cast<float>(item.joint->motor_speed * seconds) : 0;
    batch.most_motor_impulse[i] = item.motor_max * impulse_per_newton;
    batch.most_impulse[i] =
        static_cast<float>(std::min<double>(kOverload * tick_impulse(data, item.break_force), kUnlimited));
    batch.push[i] = softness.push * kJointPushShare;
    batch.give[i] = softness.give;
    batch.across_impulse[i] = load.locked[0] * impulse_per_newton;
    batch.locked_impulse[i] = load.locked[1] * impulse_per_newton;
    batch.motor_impulse[i] = load.motor * impulse_per_newton;
    batch.limit_impulse[i] = load.limit * impulse_per_newton;

    // What the kernel will make of those impulses.
    const float free = batch.motor_impulse[i] + batch.limit_impulse[i];
    const Vec2f local{slides ? free : batch.locked_impulse[i], batch.across_impulse[i]};
    const Vec2f impulse = rotated(local, rotated(item.axis, points.axis[item.b.slot]));
    const float torque = item.has_angle ? (slides ? batch.locked_impulse[i] : free) : 0;
    batch.applied_x[i] = impulse.x;
    batch.applied_y[i] = impulse.y;
    batch.applied_turn_a[i] = cross(points.arm(item.a), impulse) + torque;
    batch.applied_turn_b[i] = cross(points.arm(item.a) + base, impulse) + torque;
  });
}

void JointSolver::add_impulses(const Points& points) const {
  for (const Item& item : items_) {
    if (item.broke) continue;
    with_lane(*this, item,
              [&](const auto& batch, std::size_t i) { add_applied(batch, i, 1, points, quads_); });
  }
}

void JointSolver::sweep(const SolverData& data, QuadArrays slots, bool is_last) {
  if (items_.empty()) return;
  data.meter->pace(kJointWork * items_.size());
  const kernels::JointSweep sweep{static_cast<float>(kMostClosingSpeed * data.substep_seconds),
                                  static_cast<float>(limits::kMaxSpeed * data.substep_seconds), is_last};
  regions_.for_each_round(
      [&](std::uint32_t region, std::uint32_t round) {
        return groups_[region * Regions::kMost + round].count > 0;
      },
      [&](std::uint32_t region, std::uint32_t round) {
        kernels::solve_joints(batches_of(region * Regions::kMost + round), slots, sweep);
      });
  kernels::solve_joints(batches_of(kOthers), slots, sweep);
  kernels::solve_joints(singles_, slots, sweep);
}

void JointSolver::break_overloaded(const SolverData& data) {
  for (const std::uint32_t index : breakable_) {
    Item& item = items_[index];
    with_lane(*this, item, [&](auto& batch, std::size_t i) {
      if (item.broke ||
          length(Vec2{batch.total_x[i], batch.total_y[i]}) <= tick_impulse(data, item.break_force))
        return;
      item.broke = true;
      add_applied(batch, i, -1, data.points, quads_);
      // From here on it is idle.
      batch.a[i] = batch.b[i] = idle_offset(item.group);
      for (auto* field :
           {&batch.base_x, &batch.base_y, &batch.arm_a_x, &batch.arm_a_y, &batch.arm_b_x, &batch.arm_b_y,
            &batch.slides, &batch.has_angle, &batch.across_impulse, &batch.locked_impulse})
        (*field)[i] = 0;
    });
  }
}

void JointSolver::report(const SolverData& data, const Item& item) const {
  Ledger& ledger = *data.ledger;
  Vec2 impulse;
  with_lane(*this, item, [&](const auto& batch, std::size_t i) {
    impulse = {batch.total_x[i], batch.total_y[i]};
  });
  // The Ledger has the centres of the last substep's start.
  const Vec2 at = data.points.position(item.a) - wide(data.points.step[item.a.slot]);
  if (item.pin != nullptr) {
    const Party body = ledger.party(item.a.slot);
    const auto index = static_cast<std::uint32_t>(item.pin - data.bodies[body.owner].body->rigid_pins.data());
    return ledger.add(body, body, {ForceType::joint, 0, index}, impulse, at);
  }
  const auto is_rope = [&](Slot slot) {
    return slot != data.ground && data.bodies[data.owners[slot]].body->as<RopeDef>() != nullptr;
  };
  const bool ties_rope = item.b.slot != data.ground && (is_rope(item.a.slot) || is_rope(item.b.slot));
  ledger.add_joint(item.id, {item.a.slot, item.b.slot}, ties_rope ? ForceType::tension : ForceType::joint,
                   impulse, {at, at});
}

void JointSolver::end_tick(SolverData& data) {
  if (items_.empty()) return;
  if (data.ledger != nullptr) {
    for (const Item& item : items_) report(data, item);
  }
  for (const std::uint32_t index : breakable_) {
    if (const Item& item = items_[index]; item.broke) report_joint(data, item.id, *item.joint, 0, true);
  }
  std::mutex strain_mutex;
  for_each_share(items_.size(), kLeastSharedJoints, [&](Block share) {
    // Joints lie scattered over the heap.
    constexpr std::size_t kAhead = 8;
    Strain strain;
    for (std::size_t i = share.begin; i < share.end; ++i) {
      if (i + kAhead < share.end && items_[i + kAhead].joint != nullptr)
        prefetch(&items_[i + kAhead].joint->load, 2);
      if (!items_[i].broke) store(data, items_[i], strain);
    }
    const std::scoped_lock lock(strain_mutex);
    data.strain += strain;
  });
}

void JointSolver::store(const SolverData& data, Item& item, Strain& strain) const {
  // Of the size of the smaller body, as in Contact::allowed_overlap.
  const float allowed_share = 0.004F + 0.1F * data.crowd;
  const float allowed_radians = 5e-4F + 0.1F * data.crowd;
  const auto newtons = static_cast<float>(1 / (data.substep_seconds * data.substep_seconds));
  const double mean_newtons = 1 / tick_impulse(data, 1);
  const auto sleeps = [&](Slot slot) { return slot == data.ground || data.bodies[data.owners[slot]].asleep; };
  with_lane(*this, item, [&](const auto& batch, std::size_t i) {
    if (item.scales) {
      const float inverse_mass =
          data.points.inverse_mass[item.a.slot] + data.points.inverse_mass[item.b.slot];
      const float error = length(Vec2f{batch.applied_x[i], batch.applied_y[i]}) * inverse_mass *
                          batch.give[i] / batch.push[i];
      const float torque = batch.slides[i] > 0 ? batch.locked_impulse[i] : batch.limit_impulse[i];
      const float bend =
          std::abs(torque) * batch.give[i] / batch.push[i] *
          (data.points.inverse_inertia[item.a.slot] + data.points.inverse_inertia[item.b.slot]);
      strain.add(error, allowed_share * item.size);
      strain.add(bend, allowed_radians);
    }
    if (sleeps(item.a.slot) && sleeps(item.b.slot)) return;
    // The sums drop the sign of a zero, on which processors differ.
    (item.joint != nullptr ? item.joint->load : item.pin->load) = item.load =
        JointLoad{{batch.across_impulse[i] * newtons + 0.0F, batch.locked_impulse[i] * newtons + 0.0F},
                  batch.motor_impulse[i] * newtons + 0.0F,
                  batch.limit_impulse[i] * newtons + 0.0F};
    if (item.joint == nullptr) return;
    item.joint->force = Vec2{batch.total_x[i], batch.total_y[i]} * mean_newtons;
    item.joint->torque = batch.total_turn[i] * mean_newtons;
  });
}

}  // namespace weft::physics
