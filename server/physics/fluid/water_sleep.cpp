#include "physics/fluid/water_sleep.hpp"

#include "physics/step/sleep.hpp"

namespace weft::physics {
namespace {

// In m/s. As for bodies, a small swing where nothing damps is meant to go on.
double still_water_speed(const Parameters& parameters) { return parameters.damping == 1 ? 0.0005 : 0.005; }

bool is_still(const Parameters& parameters, const WaterMotion& motion) {
  constexpr double kMostShiftingShare = 0.002;
  constexpr double kTopRatio = 20;
  const double speed = still_water_speed(parameters);
  return motion.mean_speed < speed && motion.shifting_share < kMostShiftingShare &&
         motion.top_speed < kTopRatio * speed;
}

// What it crushes can tremble for ever, and keep it astir without taking it anywhere.
bool only_trembles(WaterState& water, const Parameters& parameters, const WaterMotion& motion) {
  constexpr double kMostSpeed = 0.1;
  constexpr double kMostStrayMetres = 0.01;
  if (motion.mean_speed > kMostSpeed || distance(motion.centre, water.trembling_centre) > kMostStrayMetres) {
    water.trembling_centre = motion.centre;
    water.trembling_ticks = 0;
  }
  return parameters.damping < 1 && ++water.trembling_ticks > trembling_ticks(parameters);
}

}  // namespace

double shifting_speed(const Parameters& parameters) { return 4 * still_water_speed(parameters); }

void count_still_ticks(WaterState& water, const Parameters& parameters, const WaterMotion& motion) {
  const bool trembles = only_trembles(water, parameters, motion);
  const bool still = parameters.sleep && parameters.gust == 0 && (trembles || is_still(parameters, motion));
  water.still_ticks = still ? std::min<std::uint8_t>(water.still_ticks + 1, kTicksToSleep) : 0;
}

}  // namespace weft::physics
