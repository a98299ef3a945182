#include "world/settings.hpp"

#include "core/limits/world.hpp"

namespace weft::world {
namespace {

void check_bounds(const Rect& bounds) {
  limits::kCoordinate.check("bounds", bounds.min);
  limits::kCoordinate.check("bounds", bounds.max);
  const Vec2 size = bounds.size();
  if (size.x < limits::kBoundsSide.min || size.y < limits::kBoundsSide.min) {
    refuse(ErrorCode::invalid_params,
           "bounds is {} m wide and {} m high; it must be [xmin, ymin, xmax, ymax], at least {} m each way",
           size.x, size.y, limits::kBoundsSide.min);
  }
}

}  // namespace

void check(const Settings& settings) {
  limits::kGravity.check("gravity", settings.gravity);
  limits::kWind.check("wind", settings.wind);
  limits::kWind.check("gust", settings.gust);
  limits::kDamping.check("damping", settings.damping);
  limits::kSubsteps.check("substeps", settings.substeps);
  limits::kIterations.check("iterations", settings.iterations);
  limits::kStiffness.check("stiffness", settings.stiffness);
  if (settings.tear_ratio != 0 && !limits::kTearRatio.contains(settings.tear_ratio)) {
    refuse(ErrorCode::invalid_params, "tear_ratio is {}; it must be 0 (no tearing) or from {} to {}",
           settings.tear_ratio, limits::kTearRatio.min, limits::kTearRatio.max);
  }
  check_bounds(settings.bounds);
  limits::kFriction.check("friction", settings.friction);
  limits::kSeed.check("seed", static_cast<double>(settings.seed));
  limits::kParticleDt.check("particle_dt", settings.particle_dt);
  limits::kFriction.check("particle_friction", settings.particle_friction);
  if (settings.particle_integrator > Integrator::rk4) {
    refuse(ErrorCode::invalid_params, "particle_integrator must be euler or rk4");
  }
  if (settings.particle_up > UpAxis::z) refuse(ErrorCode::invalid_params, "particle_up must be y or z");
}

}  // namespace weft::world
