#include "commands/settings.hpp"

#include "commands/scenes.hpp"
#include "core/limits/world.hpp"

namespace weft::commands {
namespace {

Type<double> tear_ratio_type() {
  return types::reworded(
      types::number({0, limits::kTearRatio.max}),
      fmt::format("0 (no tearing) or a number from {} to {}", limits::kTearRatio.min, limits::kTearRatio.max),
      [](double ratio) { return ratio == 0 || limits::kTearRatio.contains(ratio); });
}

std::vector<Field<world::Settings>> settings_fields() {
  using types::boolean;
  using types::number;
  using S = world::Settings;
  return {
      field("gravity", &S::gravity, number(limits::kGravity), "Downward acceleration.").unit("m/s²"),
      field("gravity_enabled", &S::gravity_enabled, boolean(), "The switch for `gravity`."),
      field("wind", &S::wind, number(limits::kWind), "A steady acceleration along x.").unit("m/s²"),
      field("gust", &S::gust, number(limits::kWind), "Adds `gust * sin(t - y)` to the wind.").unit("m/s²"),
      field("wind_enabled", &S::wind_enabled, boolean(), "The switch for `wind` and `gust`."),
      field("damping", &S::damping, number(limits::kDamping),
            "Share of velocity kept each tick, whatever the substeps. 1 gives textbook answers."),
      field("substeps", &S::substeps, types::integer(limits::kSubsteps), "Solver steps a tick."),
      field("iterations", &S::iterations, types::integer(limits::kIterations), "Solver passes a substep."),
      field("stiffness", &S::stiffness, number(limits::kStiffness),
            "Share of a link's error corrected each pass."),
      field("tear_ratio", &S::tear_ratio, tear_ratio_type(),
            fmt::format(
                "Length over rest length at which a link tears, from {}. At 0 nothing gives way by itself "
                "but a `link` with a `break_force`.",
                limits::kTearRatio.min)),
      field("bounds", &S::bounds, types::rect(limits::kCoordinate), "The floor, walls and ceiling.")
          .unit("m"),
      field("friction", &S::friction, number(limits::kFriction), "Friction coefficient of the bounds."),
      field("sleep", &S::sleep, boolean(), "Whether what has come to rest is left out of the solver."),
      field("seed", &S::seed, types::integer<std::uint64_t>(limits::kSeed), "Seeds all randomness."),
      field("particle_integrator", &S::particle_integrator,
            types::choice<world::Integrator>({"euler", "rk4"}),
            "How formula particles are integrated; `rk4` is the accurate one."),
      field("particle_dt", &S::particle_dt, number(limits::kParticleDt),
            "A formula particle's time step a tick.")
          .unit("s"),
      field("particle_up", &S::particle_up, types::choice<world::UpAxis>({"y", "z"}),
            "The axis that is height for formula particles."),
      field("particle_ground", &S::particle_ground, boolean(), "Whether formula particles meet the ground."),
      field("particle_friction", &S::particle_friction, number(limits::kFriction),
            "Friction coefficient of that ground."),
  };
}

}  // namespace

const Record<world::Settings>& settings_record() {
  static const Record<world::Settings> record = [] {
    std::vector<Field<world::Settings>> fields = settings_fields();
    for (Field<world::Settings>& each : fields) each.any.live = true;
    return Record<world::Settings>(std::move(fields));
  }();
  return record;
}

Json settings_json(const world::Settings& settings) { return settings_record().write(settings); }

}  // namespace weft::commands
