#include "physics/constraints/link.hpp"

#include "physics/constraints/geometric_stiffness.hpp"
#include "physics/measuring/ledger.hpp"
#include "physics/state/rest_offsets.hpp"

namespace weft::physics {
namespace {

// The share of its turning that a substep takes away: this much for each radian beyond kFreeSwing, up to the
// most.
constexpr double kBrakePerRadian = 0.25;
constexpr double kMostBrake = 0.05;
// A smaller error is lost in the rounding of a step.
constexpr double kLeastRefinementMetres = 1e-10;

}  // namespace

// A link pulls along the direction that it had at the start of the substep (SHAKE; Ryckaert et al. 1977).
// Along its new direction, as in plain projection, it would bleed a pendulum's energy.
void Link::linearise(Vec2 start, Vec2 step) {
  const double size = rest_length();
  const Vec2 end = start + step;
  const double start_length = std::sqrt(length_squared(start));
  is_pivot = size < kPivotMetres;
  direction = start * (1 / (start_length + kTinyMetres));
  swing = cross(direction, step);
  const double ahead = dot(direction, end);
  keeps_direction = !is_pivot && ahead > size / 2 && std::abs(swing) < kMostSwing * size;
  if (keeps_direction) {
    error = ahead - std::sqrt(size * size - swing * swing);
  } else {
    direction = unit_or(end, {1, 0});
    swing = is_pivot ? 0 : cross(direction, step);
    error = std::sqrt(length_squared(end)) - size;
  }
  const double excess_swing = std::abs(swing) - kFreeSwing * size;
  brake = excess_swing > 0
              ? reduced_mass * std::min(kBrakePerRadian * excess_swing / (size + kTinyMetres), kMostBrake)
              : 0;
  if (is_pivot && joint != nullptr) {
    error -= creep * (dot(direction, start) - start_length);
    swing = -creep * cross(direction, start);
  }
  find_error(start_length);
}

void Link::linearise_wrapped(const SolverData& data) {
  error = wrapped->linearise(data, reduced_mass) - rest_length();
  direction = unit_or(wide(data.points.span(slots[0], slots[1])), {1, 0});
  driven_step = wrapped->travel();
  find_error(wrapped->start_length());
}

void Link::find_error(double start_length) {
  const double size = rest_length();
  length = std::max(start_length, size);
  stretch = start_length - size;
  error -= obeys_hooke ? creep * stretch + elasticity * substep_impulse
                       : creep * std::clamp(stretch, 0.0, kSlightStrain * size);
  const bool is_short = error < kYieldStrain * size;
  yielding =
      !is_pivot && (is_member ? is_string && (is_short || yielding)
                              : is_short && (is_string || start_length < kTautShare * (size + driven_step)));
  if (body != nullptr && impulse < 0) direction += perpendicular(direction) * buckling_lean();
}

bool Link::revise(double lengthening, const Points& points) {
  if (broken) return false;
  if (std::abs(total_impulse + impulse) > breaking_impulse) return broken = true;

  if (yielding) {
    const double taut = (is_member ? kTautMemberStrain : kTautStrain) * length;
    yielding = error + lengthening <= taut;
    return !yielding;
  }
  const bool pushes_too_hard =
      is_string ? impulse < 0 : !is_member && impulse < -kMostPush * reduced_mass * length;
  if (pushes_too_hard) {
    geometric_stiffness = 0;
    return yielding = true;
  }
  if (wrapped != nullptr) return wrapped->stiffen_ends(impulse, reduced_mass);

  // A member cannot give way, or its truss would. Where it is not braced, this slows its buckling instead.
  const double load =
      is_member ? std::max(impulse, -impulse / kMostPush) : impulse + (body != nullptr ? substep_impulse : 0);
  bool unstable = !is_pivot && update_geometric_stiffness(geometric_stiffness, load / length, reduced_mass);
  for (LinkArm& arm : arms) {
    if (arm.lever == Vec2{}) continue;
    unstable |= update_geometric_stiffness(arm.geometric_stiffness,
                                           std::abs(impulse) * std::sqrt(length_squared(arm.arm)),
                                           1 / points.inverse_inertia[arm.end.slot]);
  }
  return unstable;
}

bool Link::refine(Vec2 change, Vec2 missed) {
  if (!keeps_direction && !is_pivot) return false;
  double shortfall = dot(direction, missed);
  if (is_pivot) {
    swing += cross(direction, missed);
  } else {
    const double size = rest + rest_offset;
    const double new_swing = swing + cross(direction, change + missed);
    if (std::abs(new_swing) >= kMostSwing * size) return false;
    shortfall += std::sqrt(size * size - swing * swing) - std::sqrt(size * size - new_swing * new_swing);
  }
  error += shortfall;
  return std::abs(shortfall) + std::abs(cross(direction, missed)) > kLeastRefinementMetres;
}

void Link::report(const SolverData& data, Vec2 pull) const {
  std::array places{data.points.position(slots[0]), data.points.position(slots[1])};
  for (std::size_t end = 0; end < arms.size(); ++end) places[end] += arms[end].arm;
  data.ledger->add_joint(joint_id, slots, ForceType::tension, pull, places);
}

}  // namespace weft::physics
