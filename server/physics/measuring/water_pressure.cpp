// The pressure of water at a place, from the strain of the particles round it.

#include <algorithm>
#include <numeric>

#include "physics/fluid/smoothing.hpp"
#include "physics/fluid/stiffness.hpp"
#include "physics/gauges.hpp"
#include "physics/state/disjoint_sets.hpp"

namespace weft::physics {
namespace {

// In spacings. Single particles are off by a tenth and more, so a plane is fitted to those this near.
constexpr double kFittedSpacings = 7;
// Finer water nearby may have many more, which would only cost time.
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

// Those of the same body of water as the first, each with its fullness. Pairs are found by a sweep along x.
std::vector<Sounding> connected_to_first(std::vector<Sounding> soundings) {
  const double reach = smoothing::kReach * std::ranges::max(soundings, {}, &Sounding::spacing).spacing;
  std::vector<std::uint32_t> by_x(soundings.size());
  std::iota(by_x.begin(), by_x.end(), 0U);
  std::ranges::stable_sort(by_x, {}, [&](std::uint32_t i) { return soundings[i].offset.x; });
  DisjointSets bodies(soundings.size());
  for (auto i = by_x.begin(); i != by_x.end(); ++i) {
    Sounding& a = soundings[*i];
    a.fullness += smoothing::weight(0);
    for (auto j = std::next(i); j != by_x.end() && soundings[*j].offset.x - a.offset.x < reach; ++j) {
      Sounding& b = soundings[*j];
      const double squared_metres = length_squared(a.offset - b.offset);
      if (squared_metres >= reach * reach) continue;
      const double per_area = 4 / ((a.spacing + b.spacing) * (a.spacing + b.spacing));
      const double squared = squared_metres * per_area;
      const double weight = per_area * smoothing::weight(static_cast<float>(squared));
      a.fullness += b.spacing * b.spacing * weight;
      b.fullness += a.spacing * a.spacing * weight;
      if (squared < kNeighbourSpacings * kNeighbourSpacings) bodies.join(*i, *j);
    }
  }
  std::vector<Sounding> connected;
  for (std::uint32_t i = 0; i < soundings.size(); ++i) {
    if (bodies.find(i) == 0) connected.push_back(soundings[i]);
  }
  return connected;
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
