#include "snapshot/load_sampler.hpp"

#include <algorithm>
#include <cmath>

#include "physics/joints.hpp"
#include "snapshot/codec/force_levels.hpp"

namespace weft::snapshot {
namespace {

// The mean work and bytes of a tick, until the colours would lag by more than a quarter of a second.
constexpr std::size_t kLoadsPerTick = 32;
constexpr std::size_t kMostUnreadTicks = 15;
// Hysteresis: a force leaves its level once it is this many levels from it.
constexpr double kLevelsToLeave = 0.8;
// The cosine past which a joint counts as pushing. A force that is squarely across it has no sign of its own,
// and would flicker between the two.
constexpr double kLeastPushCosine = 0.1;

// A hinge, a weld or a slider is in compression if it pushes the centres of what it joins apart.
bool pushes_apart(const physics::Engine& engine, const physics::JointDef& joint, Vec2 force_on_a) {
  using enum physics::JointType;
  if (joint.type != hinge && joint.type != weld && joint.type != slider) return false;
  const Vec2 other = engine.position(joint.coupling.ground ? joint.a : PointRef{joint.b.id, joint.b.index});
  const Vec2 apart = engine.position({joint.a.id, joint.a.index}) - other;
  return dot(force_on_a, apart) > kLeastPushCosine * length(force_on_a) * length(apart);
}

void read_load(const physics::Engine& engine, double levels_to_leave, LoadSnapshot& load) {
  const physics::JointState state = engine.joint(load.id);
  if (state.broken) {
    load = {load.id};
    return;
  }
  const physics::JointDef& joint = *physics::find_joint(engine, load.id);
  const double level = force_level(pushes_apart(engine, joint, state.force) ? -state.tension : state.tension);
  if (std::abs(level - load.force) > levels_to_leave)
    load.force = static_cast<std::int32_t>(std::lround(level));
  // Level 0 stands for none.
  load.limit = joint.break_force
                   ? std::max(1, static_cast<std::int32_t>(std::lround(force_level(*joint.break_force))))
                   : 0;
}

}  // namespace

void LoadSampler::sample(const physics::Engine& engine, std::span<LoadSnapshot> loads) {
  unread_ticks_ = 0;
  for (LoadSnapshot& load : loads) read_load(engine, 0, load);
}

void LoadSampler::follow(const physics::Engine& engine, Tick ticks, std::span<LoadSnapshot> loads) {
  unread_ticks_ += ticks;
  if (unread_ticks_ < std::min(loads.size() / kLoadsPerTick, kMostUnreadTicks)) return;
  unread_ticks_ = 0;
  for (LoadSnapshot& load : loads) read_load(engine, kLevelsToLeave, load);
}

}  // namespace weft::snapshot
