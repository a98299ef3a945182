#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "physics/body_readings.hpp"
#include "snapshot/codec/snapshot.hpp"
#include "world/world.hpp"

namespace weft::snapshot {

// Follows the pose of a rigid body, of a ball that rolls, or of a shape that moves or has moved.
class PosedObject {
 public:
  // Nothing for any other object. `step` is the space's.
  static std::optional<PosedObject> of(const world::World& world, ObjectId id, double step);

  void describe(world::Appearance& appearance) const;
  bool has_same_pins(const physics::Engine& engine) const;
  bool has_pins() const { return !pins_.empty(); }
  // Each takes the pose, and tells whether it moves.
  bool follow_shape(const physics::Engine& engine);
  bool follow_body(const physics::BodyReading& body);

  const PoseSnapshot& pose() const { return pose_; }
  bool only_turns() const { return type_ == Type::ball; }

 private:
  enum class Type : std::uint8_t { rigid, ball, shape };

  // `reach` is from its centre to its farthest point.
  PosedObject(Type type, ObjectId id, double reach, double step);

  Type type_;
  PoseSnapshot pose_;
  // In its own frame.
  Vec2 centre_;
  std::vector<PointRef> pins_;
};

}  // namespace weft::snapshot
