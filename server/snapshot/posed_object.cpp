#include "snapshot/posed_object.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "core/rotation.hpp"

namespace weft::snapshot {
namespace {

// The centre and the angle each get half of the error that a point may have, so a corner has no more.
constexpr std::uint8_t kPoseFineness = 1;
// Even what is tiny turns smoothly for someone who zooms in.
constexpr double kFewestAngleBits = 8;
// It leaves a word room for the turns of one frame.
constexpr double kMostAngleBits = 24;

double reach_of(const physics::RigidDef& rigid) {
  double reach = 0;
  for (const physics::ConvexPart& part : rigid.parts) {
    for (const Vec2 corner : part.corners)
      reach = std::max(reach, distance(corner, rigid.centre) + part.radius);
  }
  return reach;
}

}  // namespace

PosedObject::PosedObject(Type type, ObjectId id, double reach, double step) : type_(type) {
  const double steps_round = 2 * std::numbers::pi * reach / step * (1U << kPoseFineness);
  const double bits = std::clamp(std::ceil(std::log2(1 + steps_round)), kFewestAngleBits, kMostAngleBits);
  pose_ = {.id = id, .grid = {kPoseFineness, static_cast<std::uint8_t>(bits)}};
}

std::optional<PosedObject> PosedObject::of(const world::World& world, ObjectId id, double step) {
  const physics::Engine& engine = world.engine();
  if (const auto shape = world::shape_of(world.object(id).definition)) {
    const bool moves = shape->velocity != Vec2{} || shape->spin != 0;
    if (!moves && engine.centre(id).at == shape->centre && engine.pose(id).angle == 0) return std::nullopt;
    return PosedObject(Type::shape, id, length(shape->half_size) + shape->radius, step);
  }
  if (!engine.has_body(id)) return std::nullopt;
  if (const physics::RigidDef* rigid = engine.rigid(id)) {
    PosedObject body(Type::rigid, id, reach_of(*rigid), step);
    body.centre_ = rigid->centre;
    body.pins_ = engine.rigid_pins(id);
    return body;
  }
  if (engine.material(id).inertia == 0) return std::nullopt;
  return PosedObject(Type::ball, id, engine.thickness(id), step);
}

void PosedObject::describe(world::Appearance& appearance) const {
  appearance.pose = pose_.grid;
  appearance.rigid = type_ == Type::rigid;
  appearance.centre = centre_;
  appearance.rigid_pins = pins_;
}

bool PosedObject::has_same_pins(const physics::Engine& engine) const {
  return type_ != Type::rigid || engine.rigid_pins(pose_.id) == pins_;
}

bool PosedObject::follow_shape(const physics::Engine& engine) {
  const physics::Centre centre = engine.centre(pose_.id);
  const bool shifted = std::exchange(pose_.centre, centre.at) != centre.at;
  pose_.angle = engine.pose(pose_.id).angle;
  return shifted || centre.velocity != Vec2{} || centre.angular_velocity != 0;
}

bool PosedObject::follow_body(const physics::BodyReading& body) {
  pose_.centre = body.pose.origin + rotated(centre_, body.pose.axis);
  pose_.angle = body.pose.angle;
  return !body.asleep;
}

}  // namespace weft::snapshot
