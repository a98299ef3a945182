#include "world/particles/ejecta.hpp"

#include <cmath>

#include "core/exact_math.hpp"
#include "physics/geometry.hpp"
#include "world/particles/terrain.hpp"
#include "world/particles/ticks.hpp"

namespace weft::world {
namespace {

constexpr float kEjectaTick = 1.0F / kTicksPerSecond;
constexpr double kVentHalfWidth = 0.16;
constexpr double kSideMargin = 0.5;

constexpr double kLavaSpreadDegrees = 35;
constexpr float kLavaWindShare = 0.25F;
constexpr float kSlideAcceleration = 3;
constexpr float kSlideDrag = 1.5F;
// Lava brakes where the slope is less than this.
constexpr float kFlatSlope = 0.05F;
// The share of its sideways speed that lava keeps as it lands.
constexpr float kSplashShare = 0.3F;
// Sliding lava takes off again over a drop of more than this.
constexpr float kLedgeHeight = 0.15F;
// Past where it burns and glows, and short of where it fades.
constexpr float kQuenchedCooling = 0.8F;
constexpr float kSinkingSpeed = 0.3F;

constexpr float kAshSteadyRise = 0.35F;
// Each is a share a second.
constexpr float kAshEasing = 0.6F;
constexpr float kAshDrag = 0.4F;
constexpr float kSwirlAcceleration = 0.3F;
constexpr std::uint32_t kSwirlPeriodTicks = 200;

float wind_at(float height, const Surroundings& surroundings) {
  const double gust = surroundings.settings.acting_gust();
  const double blast = gust == 0 ? 0 : gust * exact::sin(surroundings.time - height);
  return static_cast<float>(surroundings.settings.acting_wind() + blast);
}

bool within_sides(float x, const Surroundings& surroundings) {
  const Rect& bounds = surroundings.settings.bounds;
  return x >= bounds.min.x - kSideMargin && x <= bounds.max.x + kSideMargin;
}

// What is under lava that comes from `height`: the floor, or the highest cone whose base it is not beneath.
terrain::Surface ground_under(float x, float height, const Surroundings& surroundings) {
  terrain::Surface ground{static_cast<float>(surroundings.settings.bounds.min.y), 0};
  for (const Vec2 cone : surroundings.cones) {
    const auto base = static_cast<float>(cone.y);
    if (std::abs(x - cone.x) >= terrain::kHalfWidth || height < base) continue;
    const terrain::Surface surface = terrain::surface(x - cone.x);
    if (base + surface.height > ground.height) ground = {base + surface.height, surface.slope};
  }
  return ground;
}

Vec2f in_vent(Vec2 at, Random& random) {
  const double offset = random.between(-kVentHalfWidth, kVentHalfWidth);
  return static_cast<Vec2f>(at + Vec2{offset, terrain::surface(offset).height + 0.05});
}

void fly(Lava& lava, const Surroundings& surroundings) {
  const Vec2f acceleration{kLavaWindShare * wind_at(lava.position.y, surroundings),
                           static_cast<float>(-surroundings.settings.acting_gravity())};
  const float height = lava.position.y;
  lava.velocity += acceleration * kEjectaTick;
  lava.position += lava.velocity * kEjectaTick;

  const terrain::Surface ground = ground_under(lava.position.x, height, surroundings);
  if (lava.position.y > ground.height) return;
  lava.position.y = ground.height;
  lava.velocity = {lava.velocity.x * kSplashShare, 0};
  lava.landed = true;
}

float slide_velocity(float velocity, float slope) {
  constexpr float kGain = kSlideAcceleration * kEjectaTick;
  velocity *= 1 - kSlideDrag * kEjectaTick;
  if (std::abs(slope) < kFlatSlope)
    return std::copysign(std::max(0.0F, std::abs(velocity) - kGain), velocity);
  // Lava is too sticky to run uphill.
  return slope > 0 ? std::min(velocity, 0.0F) - kGain : std::max(velocity, 0.0F) + kGain;
}

void slide(Lava& lava, const Surroundings& surroundings) {
  const Vec2f from = lava.position;
  const terrain::Surface here = ground_under(from.x, from.y, surroundings);
  const float velocity = slide_velocity(lava.velocity.x, here.slope);
  const float x = from.x + velocity * kEjectaTick;
  const float ground = ground_under(x, from.y, surroundings).height;

  if (from.y - ground > kLedgeHeight) {
    lava.position.x = x;
    lava.landed = false;
  } else if (ground > here.height) {
    // It is at the bottom of a hollow.
    lava.position.y = here.height;
    lava.velocity = {};
  } else {
    lava.position = {x, ground};
    lava.velocity = {velocity, (ground - here.height) / kEjectaTick};
  }
}

// A triangle wave from -1 to 1, with a phase of its own for each flake.
float swirl(const Ash& ash) {
  const std::uint32_t phase = (ash.serial * 77U + ash.age_ticks) % kSwirlPeriodTicks;
  return std::abs(static_cast<float>(phase) * (4.0F / kSwirlPeriodTicks) - 2) - 1;
}

}  // namespace

Lava new_lava(std::uint32_t serial, Vec2 at, double power, Random& random) {
  const Vec2f position = in_vent(at, random);
  const double degrees = 90 + random.between(-kLavaSpreadDegrees, kLavaSpreadDegrees);
  const double speed = random.between(2.4, 5) * (0.7 + 0.3 * power);
  return {serial, position, static_cast<Vec2f>(exact::direction(exact::radians(degrees)) * speed)};
}

Ash new_ash(std::uint32_t serial, Vec2 at, Random& random) {
  const Vec2f position = in_vent(at, random);
  const Vec2 velocity{random.between(-0.2, 0.2), random.between(0.4, 1)};
  return {serial, position, static_cast<Vec2f>(velocity), 0,
          ticks_lasting(random.between(Ash::kMinSeconds, Ash::kMaxSeconds))};
}

bool advance(Lava& lava, const Surroundings& surroundings) {
  if (lava.landed) {
    slide(lava, surroundings);
  } else {
    fly(lava, surroundings);
  }
  lava.cooled += (lava.landed ? Lava::kGroundCooling : 1) * (kEjectaTick / Lava::kSeconds);
  return lava.cooled < 1 && within_sides(lava.position.x, surroundings);
}

bool advance(Ash& ash, const Surroundings& surroundings) {
  const Vec2f acceleration{
      wind_at(ash.position.y, surroundings) + kSwirlAcceleration * swirl(ash) - kAshDrag * ash.velocity.x,
      kAshEasing * (kAshSteadyRise - ash.velocity.y)};
  ash.velocity += acceleration * kEjectaTick;
  ash.position += ash.velocity * kEjectaTick;
  return ++ash.age_ticks < ash.lifetime_ticks && within_sides(ash.position.x, surroundings);
}

void quench_drop(Lava& lava) {
  lava.cooled = std::max(lava.cooled, kQuenchedCooling);
  lava.velocity = physics::capped(lava.velocity, kSinkingSpeed);
}

}  // namespace weft::world
