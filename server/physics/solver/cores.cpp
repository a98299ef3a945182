#include "physics/solver/cores.hpp"

#include <utility>

#include "physics/solver/contact_geometry.hpp"

namespace weft::physics {

void Cores::clear() {
  cores_.clear();
  cornered_.clear();
}

void Cores::offer(const PointEnds& ends, Vec2f normal, float room, float distance, const Frame& frame) {
  const float rind = kOverlapShare * kRind * distance;
  if (room > -rind / 2) return;
  cores_.push_back({ends, normal, room + rind});
  for (const Slot slot : {ends.a, ends.b}) {
    const Member& member = frame.members[frame.owners[slot]];
    if (member.lone && member.near_solid) cornered_.push_back(frame.owners[slot]);
  }
}

void Cores::solve(Frame& frame, const Walls& walls) {
  constexpr int kSweeps = 12;
  Vec2Array& steps = frame.points.step;
  // A core that is not pushing has nothing to pass on, and most that are offered are not.
  bool any_pushes = !cores_.empty();
  for (int sweep = 0; sweep < kSweeps && any_pushes; ++sweep) {
    any_pushes = false;
    walls.solve_members(frame, cornered_);
    for (Core& core : cores_) {
      const float pushed =
          positive_part(core.pushed - core.room - dot(core.normal, relative(core.ends, steps)));
      separate(core.ends, steps, core.normal * (pushed - std::exchange(core.pushed, pushed)));
      any_pushes |= pushed > 0;
    }
  }
}

}  // namespace weft::physics
