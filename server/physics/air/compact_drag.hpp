#pragma once

#include <span>

#include "physics/air/profile.hpp"

namespace weft::physics {

// The air's forces on balls and rigid bodies.
class CompactDrag {
 public:
  // Comes once. Puts the area that each displaces in `areas`, by owner.
  void lay_out(const SolverData& data, std::span<double> areas);
  // Adds buoyancy to `Points::external`, where it decides what is too slow to bounce, and notes it in
  // `lifts`, by owner.
  void begin_tick(SolverData& data, const Flow& flow, std::span<Vec2f> lifts);
  // Changes their spin itself.
  void apply(Points& points, const Flow& flow, AirGains& gains) const;

 private:
  struct Compact {
    static constexpr std::uint32_t kDisc = std::numeric_limits<std::uint32_t>::max();

    std::uint32_t owner = 0;
    Slot slot = 0;
    // Into `profiles_`.
    std::uint32_t profile = kDisc;
    // Of a disc, or of the largest rounding.
    float radius = 0;
    float area = 0;
    // What buoyancy adds to its step beyond the part that is in `Points::external`.
    Vec2f more_lift;
  };

  Profile::Drag drag_on(const Compact& compact, const Points& points, const Flow& flow) const;

  std::vector<Compact> compacts_;
  // In their bodies' axes.
  std::vector<Profile> profiles_;
};

}  // namespace weft::physics
