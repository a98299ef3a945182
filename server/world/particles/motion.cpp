#include "world/particles/motion.hpp"

#include <algorithm>
#include <cmath>

namespace weft::world {
namespace {

Vec3 plus(const Vec3& a, const Vec3& b, double scale) {
  return {a[0] + b[0] * scale, a[1] + b[1] * scale, a[2] + b[2] * scale};
}
double inner(const Vec3& a, const Vec3& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
double magnitude(const Vec3& a) { return std::sqrt(inner(a, a)); }

Vec3 along_ground(Vec3 vector, std::size_t up) {
  vector[up] = 0;
  return vector;
}

// Takes `amount` off the vector's length, down to nothing.
Vec3 shortened(const Vec3& vector, double amount) {
  if (amount == 0) return vector;
  const double size = magnitude(vector);
  return size <= amount ? Vec3{} : plus(vector, vector, -amount / size);
}

bool rests_on_ground(const Motion& motion, const Settings& settings) {
  return touches_ground(motion, settings) && motion.velocity[up_index(settings)] <= 0;
}

Motion kept_above_ground(Motion motion, const Settings& settings) {
  if (!touches_ground(motion, settings)) return motion;
  const std::size_t up = up_index(settings);
  motion.position[up] = 0;
  motion.velocity[up] = std::max(motion.velocity[up], 0.0);
  return motion;
}

Motion euler_step(Motion motion, const Vec3& acceleration, const Settings& settings) {
  const std::size_t up = up_index(settings);
  const double dt = settings.particle_dt;
  const bool pressed = rests_on_ground(motion, settings) && acceleration[up] < 0;
  motion.velocity = plus(motion.velocity, acceleration, dt);
  if (pressed) {
    const double braking = settings.particle_friction * -acceleration[up] * dt;
    motion.velocity = shortened(along_ground(motion.velocity, up), braking);
  }
  motion.position = plus(motion.position, motion.velocity, dt);
  return motion;
}

Vec3 rk4_sum(const Vec3& start, const std::array<Vec3, 4>& rates, double dt) {
  return plus(start, plus(plus(rates[0], rates[3], 1), plus(rates[1], rates[2], 1), 2), dt / 6);
}

template <class Law>
Motion rk4_step(const Motion& start, double time, double dt, const Law& acceleration) {
  // A rate of change has the form of a Motion too.
  const auto rate_after = [&](const Motion& rate, double span) -> Motion {
    const Motion at{plus(start.position, rate.position, span), plus(start.velocity, rate.velocity, span)};
    return {at.velocity, acceleration(time + span, at)};
  };
  const Motion k1{start.velocity, acceleration(time, start)};
  const Motion k2 = rate_after(k1, dt / 2);
  const Motion k3 = rate_after(k2, dt / 2);
  const Motion k4 = rate_after(k3, dt);
  const auto advanced = [&](Vec3 Motion::*part) {
    return rk4_sum(start.*part, {k1.*part, k2.*part, k3.*part, k4.*part}, dt);
  };
  return {advanced(&Motion::position), advanced(&Motion::velocity)};
}

// Friction flips with the direction of travel, and a Runge-Kutta step across that jump would creep for ever.
// So it keeps to one side within a step, and a step in which the particle stops is split at that moment.
Motion rk4_slide(const Motion& start, double time, double dt, const VectorAt& acceleration,
                 const Settings& settings) {
  const std::size_t up = up_index(settings);
  const Vec3 heading = start.velocity;
  const bool sliding = inner(heading, heading) > 0;
  bool rubbed = false;

  const auto supported = [&](double now, const Motion& motion) {
    const Vec3 free = acceleration(now, motion);
    if (free[up] >= 0) return free;
    const double grip = settings.particle_friction * -free[up];
    rubbed = rubbed || grip > 0;
    if (!sliding) return shortened(along_ground(free, up), grip);
    const Vec3 travel = inner(motion.velocity, heading) > 0 ? along_ground(motion.velocity, up) : heading;
    return plus(along_ground(free, up), travel, -grip / magnitude(travel));
  };

  const Motion end = rk4_step(start, time, dt, supported);
  const double progress = inner(end.velocity, heading);
  if (!sliding || !rubbed || !(progress <= 0)) return end;

  const double until_stop = dt * inner(heading, heading) / (inner(heading, heading) - progress);
  const Motion stopped{plus(start.position, heading, until_stop / 2), {}};
  return rk4_slide(stopped, time + until_stop, dt - until_stop, acceleration, settings);
}

}  // namespace

[[gnu::flatten]] Motion integrate(const Motion& start, double time, const VectorAt& acceleration,
                                  const Settings& settings) {
  const Motion from = kept_above_ground(start, settings);
  if (settings.particle_integrator == Integrator::euler) {
    return kept_above_ground(euler_step(from, acceleration(time, from), settings), settings);
  }
  const double dt = settings.particle_dt;
  return kept_above_ground(rests_on_ground(from, settings) ? rk4_slide(from, time, dt, acceleration, settings)
                                                           : rk4_step(from, time, dt, acceleration),
                           settings);
}

Motion coast(const Motion& start, const Settings& settings) {
  return kept_above_ground({plus(start.position, start.velocity, settings.particle_dt), start.velocity},
                           settings);
}

Motion follow_position(const Motion& start, double time, const VectorAt& position,
                       const std::array<bool, 3>& of_time_alone, const Settings& settings) {
  const double dt = settings.particle_dt;
  // A central difference as wide as the step, so that a jump in the formula is no faster than it looks.
  const Vec3 early = position(time + dt / 2, start);
  const Vec3 late = position(time + 3 * dt / 2, start);
  Motion end{position(time + dt, start), {}};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    end.velocity[axis] =
        (of_time_alone[axis] ? late[axis] - early[axis] : end.position[axis] - start.position[axis]) / dt;
  }
  return kept_above_ground(end, settings);
}

Motion follow_velocity(const Motion& start, double time, const VectorAt& velocity, const Settings& settings) {
  const double dt = settings.particle_dt;
  const Vec3 k1 = velocity(time, start);
  if (settings.particle_integrator == Integrator::euler) return coast({start.position, k1}, settings);
  const auto after = [&](const Vec3& rate, double span) {
    return velocity(time + span, {plus(start.position, rate, span), rate});
  };
  const Vec3 k2 = after(k1, dt / 2);
  const Vec3 k3 = after(k2, dt / 2);
  const Vec3 k4 = after(k3, dt);
  const Vec3 end = rk4_sum(start.position, {k1, k2, k3, k4}, dt);
  return kept_above_ground({end, velocity(time + dt, {end, k4})}, settings);
}

Motion follow_acceleration(const Motion& start, double time, const VectorAt& acceleration,
                           const Settings& settings) {
  Settings slippery = settings;
  slippery.particle_friction = 0;
  return integrate(start, time, acceleration, slippery);
}

}  // namespace weft::world
