#include "physics/air/compact_drag.hpp"

#include <numbers>

namespace weft::physics {
namespace {

// In m/s². Envelopes grow with `Points::external`, and drag soon cancels any more than this.
constexpr double kMostSteadyLift = 300;
// Of telling whether a part covers an edge; see TickMeter.
constexpr std::uint64_t kCoverWork = 5;

// Whether a part lies against the whole of an edge's outer side, as where a polygon was split into parts.
bool is_seam(const RigidShape& shape, Vec2f from, Vec2f to) {
  // Of the edge's length.
  constexpr float kProbeShare = 1e-3F;
  const Vec2f outward = perpendicular(from - to) * kProbeShare;
  const Vec2f inset = (to - from) * (10 * kProbeShare);
  const auto holds = [&](const RigidShape::Part& part, Vec2f place) {
    for (std::uint32_t i = part.first; i < part.first + part.count; ++i) {
      if (dot(shape.normals[i], place - shape.corners[i]) > 0) return false;
    }
    return part.count > 2;
  };
  return std::ranges::any_of(shape.parts, [&](const RigidShape::Part& part) {
    return holds(part, from + inset + outward) && holds(part, to - inset + outward);
  });
}

Profile profile_of(const RigidShape& shape, TickMeter& meter) {
  Profile profile;
  for (const RigidShape::Part& part : shape.parts) {
    meter.pace(kCoverWork * part.count * shape.parts.size());
    const std::span<const Vec2f> corners = shape.corners_of(part);
    const float girth = 2 * part.radius / static_cast<float>(part.count);
    Vec2f from = corners.back();
    for (const Vec2f to : corners) {
      if (part.radius > 0 || !is_seam(shape, from, to))
        profile.panels.push_back({(from + to) / 2.0F, to - from, part.radius, girth});
      from = to;
    }
  }
  return profile;
}

}  // namespace

void CompactDrag::lay_out(const SolverData& data, std::span<double> areas) {
  for (std::uint32_t owner = 0; owner < data.bodies.size(); ++owner) {
    const ActiveBody& active = data.bodies[owner];
    if (!active.is_compact() || !data.points.yields(active.first_slot)) continue;
    const double radius = active.material.radius;
    const RigidShape* shape = active.body->shape.get();
    areas[owner] = shape != nullptr ? area_of(*shape) : std::numbers::pi * radius * radius;
    Compact compact{.owner = owner,
                    .slot = active.first_slot,
                    .radius = static_cast<float>(radius),
                    .area = static_cast<float>(areas[owner])};
    if (shape != nullptr)
      compact.radius = std::ranges::max(shape->parts, {}, &RigidShape::Part::radius).radius;
    if (shape != nullptr && shape->corners.size() > 1) {
      compact.profile = static_cast<std::uint32_t>(profiles_.size());
      profiles_.push_back(profile_of(*shape, *data.meter));
    }
    compacts_.push_back(compact);
  }
}

void CompactDrag::begin_tick(SolverData& data, const Flow& flow, std::span<Vec2f> lifts) {
  Points& points = data.points;
  const auto most = static_cast<float>(kMostSteadyLift * data.substep_seconds * data.substep_seconds);
  for (Compact& compact : compacts_) {
    const Slot slot = compact.slot;
    const bool is_held = points.inverse_inertia[slot] == 0 && data.is_grabbed(slot);
    const Vec2f lift = is_held ? Vec2f{} : flow.buoyancy * (compact.area * points.inverse_mass[slot]);
    lifts[compact.owner] = capped(lift, most);
    compact.more_lift = lift - lifts[compact.owner];
    points.external.add(slot, lifts[compact.owner]);
    if (compact.profile != Compact::kDisc)
      profiles_[compact.profile].face(unrotated(flow.step_of(points, slot), points.axis[slot]));
  }
}

Profile::Drag CompactDrag::drag_on(const Compact& compact, const Points& points, const Flow& flow) const {
  const Vec2f step = flow.step_of(points, compact.slot);
  const float spin = points.spin[compact.slot];
  Profile::Drag drag;
  if (compact.profile == Compact::kDisc) {
    const float resistance = flow.half_density * 2 * compact.radius * length(step);
    drag = {.force = step * -resistance, .braking = 2 * resistance};
  } else {
    const Vec2f axis = points.axis[compact.slot];
    drag = profiles_[compact.profile].drag(flow.half_density, unrotated(step, axis), spin);
    drag.force = rotated(drag.force, axis);
  }
  const float skin = skin_braking(flow.half_density, compact.radius, spin);
  drag.torque -= skin * spin;
  drag.spin_braking += 2 * skin;
  return drag;
}

void CompactDrag::apply(Points& points, const Flow& flow, AirGains& gains) const {
  for (const Compact& compact : compacts_) {
    const Slot slot = compact.slot;
    const Profile::Drag drag = drag_on(compact, points, flow);
    const float inverse_mass = points.inverse_mass[slot];
    const float inverse_inertia = points.inverse_inertia[slot];
    const float breadth =
        compact.profile == Compact::kDisc ? 2 * compact.radius : profiles_[compact.profile].breadth();
    const Vec2f steady = points.external[slot] + compact.more_lift;
    const float share =
        1 / implicit_divisor(drag.braking * inverse_mass, flow.half_density * breadth * inverse_mass, steady);
    const Vec2f turn = turning(flow.step_of(points, slot), drag.circulation * inverse_mass * share);
    gains.set(points, compact.owner, slot, (steady + drag.force * inverse_mass) * share + turn);
    points.spin[slot] += drag.torque * inverse_inertia / greater(drag.spin_braking * inverse_inertia, 1);
  }
}

}  // namespace weft::physics
