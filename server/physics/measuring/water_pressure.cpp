// The pressure of water at a place, from the strain of the particles round it.

#include <algorithm>

#include "physics/fluid/smoothing.hpp"
#include "physics/fluid/stiffness.hpp"
#include "physics/gauges.hpp"

namespace weft::physics {
namespace {

// In spacings. Single particles are off by a tenth and more, so a plane is fitted to those this near.
constexpr double kFittedSpacings = 7;
// Finer water nearby may have many more, and each pair of them is looked at.
constexpr std::size_t kMostFitted = 400;
// In spacings. Particles that are further apart have a wall or air between them.
constexpr double kNeighbourSpacings = 1.5;
// One whose neighbours fill less of its surroundings is at a wall or the surface, and reads off-true.
constexpr double kInnerFullness = 0.99;

struct Sounding {
  // From the place.
  Vec2 offset;
  double spacing = 0;
  double pressure = 0;
  double fullness = 0;
};

// The nearest first.
std::vector<Sounding> soundings_round(const WaterState& water, Vec2 at) {
  double least_density = std::numeric_limits<double>::infinity();
  for (const auto& [id, liquid] : water.liquids) {
    if (!liquid.particles.empty()) least_density = std::min(least_density, liquid.definition.density);
  }
  const double sound = kSoundSpeed * water.finest_spacing * water.steps / kTickSeconds;
  const double modulus = least_density * sound * sound * (1 - kRelaxingShare);
  std::vector<Sounding> soundings;
  for (const auto& [id, liquid] : water.liquids) {
    const double spacing = liquid.definition.spacing;
    const double reach = (kFittedSpacings + smoothing::kReach) * spacing;
    for (const WaterParticle& particle : liquid.particles) {
      if (length_squared(particle.position - at) > reach * reach) continue;
      // The solver's pressure is for a unit of volume at rest, and the force goes with the packing squared.
      const double packing = 1 + particle.strain;
      soundings.push_back({particle.position - at, spacing, modulus * particle.strain * packing * packing});
    }
  }
  std::ranges::stable_sort(soundings, {}, [](const Sounding& each) { return length_squared(each.offset); });
  if (soundings.size() > kMostFitted) soundings.resize(kMostFitted);
  return soundings;
}

// Those of the same body of water as the first, each with its fullness.
std::vector<Sounding> connected_to_first(std::vector<Sounding> soundings) {
  const double coarsest = std::ranges::max(soundings, {}, &Sounding::spacing).spacing;
  const double reach = std::max<double>(smoothing::kReach, kNeighbourSpacings) * coarsest;
  std::size_t reached = 1;
  for (std::size_t i = 0; i < reached; ++i) {
    for (std::size_t j = 0; j < soundings.size(); ++j) {
      if (length_squared(soundings[i].offset - soundings[j].offset) > reach * reach) continue;
      const double spacing = (soundings[i].spacing + soundings[j].spacing) / 2;
      const double apart = distance(soundings[i].offset, soundings[j].offset) / spacing;
      const double share = soundings[j].spacing / spacing;
      soundings[i].fullness += share * share * smoothing::weight(static_cast<float>(apart * apart));
      if (j >= reached && apart < kNeighbourSpacings) std::swap(soundings[j], soundings[reached++]);
    }
  }
  soundings.resize(reached);
  return soundings;
}

// Those that have no particle at a wall or the surface within so many spacings.
std::vector<Sounding> inner_of(const std::vector<Sounding>& soundings, double spacings) {
  std::vector<Vec2> outer;
  for (const Sounding& each : soundings) {
    if (each.fullness < kInnerFullness) outer.push_back(each.offset);
  }
  std::vector<Sounding> inner;
  std::ranges::copy_if(soundings, std::back_inserter(inner), [&](const Sounding& each) {
    const double reach = spacings * each.spacing;
    return std::ranges::none_of(
        outer, [&](Vec2 other) { return length_squared(each.offset - other) <= reach * reach; });
  });
  return inner;
}

// At the place, of the plane that fits them by least squares.
double fitted_pressure(const std::vector<Sounding>& soundings) {
  // In spacings squared. It keeps the plane level across a single row.
  constexpr double kLeastSpread = 0.01;
  const auto count = static_cast<double>(soundings.size());
  Vec2 middle;
  double mean = 0;
  for (const Sounding& each : soundings) {
    middle += each.offset / count;
    mean += each.pressure / count;
  }
  const double least = kLeastSpread * soundings.front().spacing * soundings.front().spacing * count;
  Vec2 along_x{least, 0};
  Vec2 along_y{0, least};
  Vec2 rise;
  for (const Sounding& each : soundings) {
    const Vec2 away = each.offset - middle;
    along_x += away * away.x;
    along_y += away * away.y;
    rise += away * (each.pressure - mean);
  }
  const Vec2 gradient = Vec2{cross(rise, along_y), cross(along_x, rise)} / cross(along_x, along_y);
  return std::max(mean - dot(gradient, middle), 0.0);
}

}  // namespace

double water_pressure(const Engine& engine, Vec2 at) {
  std::vector<Sounding> near = soundings_round(engine.model().water, at);
  if (near.empty() || length(near.front().offset) > near.front().spacing) return 0;
  near = connected_to_first(std::move(near));
  // The second row from a wall is still a little off, but shallow water has nothing better.
  constexpr std::size_t kFewestFitted = 12;
  for (const double spacings : {kNeighbourSpacings, 0.0}) {
    if (const std::vector<Sounding> inner = inner_of(near, spacings); inner.size() >= kFewestFitted)
      return fitted_pressure(inner);
  }
  return fitted_pressure(near);
}

}  // namespace weft::physics
