#pragma once

#include <cstdint>
#include <optional>
#include <vector>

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
  // Reads the pose, unless it is known to be the same, and tells whether it moves.
  bool follow(const physics::Engine& engine, bool disturbed);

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
  bool asleep_ = false;
};

}  // namespace weft::snapshot
