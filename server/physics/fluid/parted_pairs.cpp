#include "physics/fluid/parted_pairs.hpp"

#include "physics/fluid/smoothing.hpp"

namespace weft::physics {
namespace {

// Two walls hide their particles from each other in full once the cosine of their normals is minus this.
constexpr float kOpposite = 0.7F;

PartedPair::Side side_of(const WallFinder& finder, const Wall& wall) {
  const WallFinder::Range range = finder.range_of(wall.particle);
  return {wall.particle, range.band,
          range.first + static_cast<std::uint32_t>(&wall - finder.walls_of(wall.particle).data())};
}

// Neighbours fade out as their walls turn back to back.
void part_neighbours(const ParticleArrays& particles, std::uint32_t a,
                     std::span<const std::uint32_t> neighbours, const WallFinder& finder,
                     const sph::Material& material, std::vector<PartedPair>& pairs) {
  const std::span<const Wall> walls = finder.walls_of(a);
  for (const std::uint32_t b : std::span(std::ranges::upper_bound(neighbours, a), neighbours.end())) {
    const Vec2f offset = particles.position[b] - particles.position[a];
    const Wall* wall_a = nullptr;
    const Wall* wall_b = nullptr;
    float opposition = 0;
    for (const Wall& own : walls) {
      if (-dot(offset, own.normal) <= own.gap) continue;
      for (const Wall& other : finder.walls_of(b)) {
        const float opposed = -dot(own.normal, other.normal) / kOpposite;
        if (opposed <= opposition || dot(offset, other.normal) <= other.gap) continue;
        std::tie(opposition, wall_a, wall_b) = std::tuple(opposed, &own, &other);
      }
    }
    if (opposition == 0) continue;
    const float spacing = (particles.spacing_of(a) + particles.spacing_of(b)) / 2;
    const float per_area = 1 / (spacing * spacing);
    const float squared = length_squared(offset) * per_area;
    if (squared >= smoothing::kReach * smoothing::kReach || !particles.meet(a, b)) continue;

    const float hidden = smoothing::fade(opposition);
    const float weight = smoothing::weight(squared) * per_area;
    const Vec2f slope = offset * (-hidden * smoothing::slope(squared) * per_area * per_area);
    const Vec2f apart = particles.step[b] - particles.step[a];
    const float viscosity = lesser(particles.viscosity_of(a), particles.viscosity_of(b)) +
                            std::abs(dot(offset, apart)) * material.eddy_viscosity;
    const float drag = dot(slope, apart) * material.shear_viscosity * lesser(viscosity, 1) *
                       lesser(particles.density_of(a), particles.density_of(b));
    pairs.push_back({side_of(finder, *wall_a), side_of(finder, *wall_b), hidden * weight, slope,
                     weight * smoothing::fade_slope(opposition) / kOpposite, drag});
  }
}

}  // namespace

void PartedPair::take_back(ParticleArrays& particles) const {
  const Vec2f offset = particles.position[b.particle] - particles.position[a.particle];
  for (const auto& [own, other, way] :
       {std::tuple(a.particle, b.particle, offset), std::tuple(b.particle, a.particle, -offset)}) {
    const float area = particles.area_of(other);
    particles.fullness[own] -= area * weight;
    particles.push.add(own, way * (area * drag / particles.density_of(own)));
  }
}

void find_parted_pairs(const ParticleArrays& particles, const BandNeighbours& lists, const WallFinder& finder,
                       const sph::Material& material, std::vector<PartedPair>& pairs) {
  pairs.clear();
  std::uint32_t last = ParticleArrays::kUnused;
  for (const Wall& wall : finder.walls(lists.band())) {
    if (wall.id != 0 && std::exchange(last, wall.particle) != wall.particle)
      part_neighbours(particles, last, lists.of(last / kCluster), finder, material, pairs);
  }
}

}  // namespace weft::physics
