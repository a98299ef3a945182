#pragma once

#include <cstdint>

#include "core/ids.hpp"
#include "core/vec2.hpp"

namespace weft::world {

enum class Integrator : std::uint8_t { euler, rk4 };
enum class UpAxis : std::uint8_t { y, z };

struct Settings {
  double gravity = 9.81;
  bool gravity_enabled = true;
  double wind = 0;
  double gust = 0;
  bool wind_enabled = true;
  double damping = 0.995;
  int substeps = 32;
  int iterations = 1;
  double stiffness = 1;
  double tear_ratio = 2;
  Rect bounds{{-8, 0}, {8, 9}};
  double friction = 0.5;
  bool sleep = true;
  std::uint64_t seed = 1;
  Integrator particle_integrator = Integrator::euler;
  double particle_dt = kTickSeconds;
  UpAxis particle_up = UpAxis::y;
  bool particle_ground = true;
  double particle_friction = 0.2;

  double acting_gravity() const { return gravity_enabled ? gravity : 0; }
  double acting_wind() const { return wind_enabled ? wind : 0; }
  double acting_gust() const { return wind_enabled ? gust : 0; }

  WEFT_FIELDS(gravity, gravity_enabled, wind, gust, wind_enabled, damping, substeps, iterations, stiffness,
              tear_ratio, bounds, friction, sleep, seed, particle_integrator, particle_dt, particle_up,
              particle_ground, particle_friction)
  friend bool operator==(const Settings&, const Settings&) = default;
};

// Refuses a setting that is out of range.
void check(const Settings& settings);

}  // namespace weft::world
