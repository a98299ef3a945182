#pragma once

// How things stood before someone moved them, so that undo can put them back.

#include <span>
#include <vector>

#include "commands/context.hpp"

namespace weft::commands {

struct Pose {
  // Without points for a formula particle or a shape, which have `state` instead.
  world::BodyMotion motion;
  std::vector<std::uint32_t> pins;
  Bytes state;
  std::vector<PointRef> rigid_pins;

  friend bool operator==(const Pose&, const Pose&) = default;
};

using Poses = std::vector<Pose>;

// Of the bodies, shapes and formula particles among these ids.
Poses poses_of(const world::World& world, std::span<const ObjectId> ids);
// Of the same objects as they are now.
Poses present_poses(const world::World& world, const Poses& earlier);
// Passes over an object that has gone, and a point or a rigid body that has been pinned since.
void put_back(Context& context, const Poses& poses);
std::size_t pose_bytes(const Poses& poses);

}  // namespace weft::commands
