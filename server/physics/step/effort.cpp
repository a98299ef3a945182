#include "physics/step/effort.hpp"

namespace weft::physics {
namespace {

// At this level a tick has the substeps of the settings, with one sweep each.
constexpr int kPlainLevel = 4;
// Up to so many balls and rigid bodies, a world has at least this level.
constexpr std::array<std::pair<std::size_t, int>, 3> kLeastLevels{{{128, 6}, {512, 4}, {1024, 2}}};
// The first of those has this many sweeps, which let friction find its hold within a substep.
constexpr int kSmallWorldSweeps = 4;
constexpr int kMostSweeps = 16;
// The most that effort raises balls and rigid bodies times substeps times sweeps to.
constexpr double kMostBodySweeps = 1.5e6;

// A crowd begins with the first number of balls and rigid bodies, and is whole with the second.
constexpr float kSmallestCrowd = 300;
constexpr float kWholeCrowd = 1000;

// With one sweep, stored impulses lag behind the load by about 1 / give substeps, and a tall stack sways for
// ever if `push` is not well under `give`. Their ratio is the stiffness, and what it falls short of 1 by is
// the damping.
constexpr Softness kOneSweep{.push = 0.04F, .give = 0.08F};

// Links take back in full what a joint does to their ends, which makes its impulse ring unless it gives much
// more.
constexpr Softness kWithLinks{.push = 0.3F, .give = 0.4F};

// A level goes after this many ticks in which its half would have done.
constexpr std::uint8_t kCalmTicks = 30;
// A whole crowd puts up with this many strained contacts and joints for each body, and for each two joints.
constexpr float kStrainedShare = 0.1F;

}  // namespace

void plan_effort(SolverData& data) {
  const std::size_t bodies = data.compact_bodies;
  const auto least =
      std::ranges::find_if(kLeastLevels, [&](const auto& each) { return bodies <= each.first; });
  const bool is_small = least == kLeastLevels.begin();
  const int setting = data.parameters().substeps;
  // Links are as stiff as the substeps make them, so with any of those the count is the setting's.
  const bool has_links = bodies < data.bodies.size() || !data.joints.empty();

  const auto plan = [&](int level) {
    const double stiffness = std::ldexp(1.0, level - kPlainLevel);
    data.effort_level = level;
    data.sweeps = has_links ? std::clamp(static_cast<int>(stiffness), 1, kMostSweeps)
                            : (is_small ? kSmallWorldSweeps : 1);
    data.substeps =
        has_links ? setting : static_cast<int>(std::ceil(setting * std::sqrt(stiffness / data.sweeps)));
  };
  const int least_level =
      std::max(least == kLeastLevels.end() ? 0 : least->second, has_links ? kPlainLevel : 0);
  plan(std::max<int>(data.model->effort.level, least_level));
  while (data.effort_level > least_level &&
         static_cast<double>(bodies) * data.substeps * data.sweeps > kMostBodySweeps)
    plan(data.effort_level - 1);

  if (const int steps = data.water_steps; steps > 0)
    data.substeps = (data.substeps + steps - 1) / steps * steps;
  data.substep_seconds = kTickSeconds / data.substeps;
  data.crowd =
      std::clamp((static_cast<float>(bodies) - kSmallestCrowd) / (kWholeCrowd - kSmallestCrowd), 0.0F, 1.0F);
  const float root = std::sqrt(static_cast<float>(data.sweeps));
  data.softness = {kOneSweep.push * root, kOneSweep.give / root};
  data.link_softness = kWithLinks;
  data.stiffness = std::ldexp(1.0F, data.effort_level);
  data.strain = {};
}

void adapt_effort(const SolverData& data) {
  Effort& effort = data.model->effort;
  const std::size_t members = data.compact_bodies + data.couplings.size() / 2;
  const auto tolerated = static_cast<std::size_t>(kStrainedShare * data.crowd * static_cast<float>(members));
  if (data.strain.past > tolerated) {
    const int level = data.effort_level + (data.strain.twice > tolerated ? 2 : 1);
    effort = {static_cast<std::uint8_t>(std::min<int>(level, Effort::kTopLevel))};
  } else if (data.strain.near > tolerated || effort.level == 0) {
    effort.calm_ticks = 0;
  } else if (++effort.calm_ticks >= kCalmTicks) {
    effort = {static_cast<std::uint8_t>(std::max(std::min<int>(effort.level, data.effort_level) - 1, 0))};
  }
}

}  // namespace weft::physics
