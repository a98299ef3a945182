#include "physics/fluid/wall_finder.hpp"

#include <bit>

#include "physics/fluid/smoothing.hpp"

namespace weft::physics {
namespace {

// How much a wall counts beside a nearer one. Lengths are in spacings.
struct Standing {
  Standing(const Wall& wall, const Wall& nearer, float spacing) {
    // It counts in full once it stands this far out of the other.
    constexpr float kFullHeight = 0.5F;
    // Where two at a slight angle are equally near, this makes their normals blend. A particle would chatter
    // in the crease between them.
    constexpr float kBlend = 1.2F;
    const float alike = dot(wall.normal, nearer.normal);
    // One that faces the other is taken to be further off, so that it counts in any crevice.
    away = wall.gap + (alike < 0 ? spacing : 0);
    const float height = (nearer.gap - away * alike) / spacing;
    if (height <= 0) return;
    const float ratio = height / (height + (wall.gap - nearer.gap) / spacing);
    const float full = smoothing::fade(height / kFullHeight);
    const float blend = kBlend * height * ratio;
    share = full + (1 - full) * blend;
    by_height = (1 - blend) * smoothing::fade_slope(height / kFullHeight) / kFullHeight +
                (1 - full) * kBlend * ratio * (2 - ratio);
    by_gap = -(1 - full) * kBlend * ratio * ratio;
  }

  float share = 0;
  // How that grows with its height over the other, and with the difference of their gaps.
  float by_height = 0;
  float by_gap = 0;
  // In metres.
  float away = 0;
};

// The slopes must be the whole gradient of the weights, that of the shares too. Any other force would drive a
// current round a corner for ever.
void weigh(std::span<Wall> walls, float spacing) {
  for (std::size_t i = 0; i < walls.size(); ++i) {
    Wall& wall = walls[i];
    // One that is inside is on its way out, and must not be shot out.
    const float gap = greater(wall.gap + wall.bulge, 0) / spacing;
    wall.weight = wall.share * smoothing::wall_weight(gap);
    wall.slope = wall.share * smoothing::wall_slope(gap) / spacing;
    for (Wall& nearer : walls.first(wall.weight > 0 ? i : 0)) {
      const Standing standing(wall, nearer, spacing);
      const float scale = wall.weight / (standing.share * spacing);
      const float rise = scale * standing.by_height;
      wall.slope -= scale * standing.by_gap;
      nearer.slope += scale * standing.by_gap;
      wall.tangent_slope -= rise * dot(wall.tangent(), nearer.normal) * (1 - standing.away * wall.curvature);
      nearer.tangent_slope += rise * dot(nearer.tangent(), wall.normal) * standing.away * nearer.curvature;
    }
  }
}

}  // namespace

// One band's part of the search.
class WallFinder::Search {
 public:
  Search(WallFinder& finder, const Band& band, const Points& points, const ParticleArrays& particles,
         const ParticleColumns& columns)
      : finder_(finder),
        band_(band),
        own_(finder.bands_[band.index]),
        points_(points),
        particles_(particles),
        columns_(columns) {}

  void begin() {
    own_.next_surface = 0;
    own_.candidates.clear();
    own_.walls.clear();
    std::fill(finder_.touched_.begin() + band_.first_cluster, finder_.touched_.begin() + band_.end_cluster,
              0);
  }

  // For one round. The walls are chosen in that which has the last surface.
  void go_on(const WetSurfaces& surfaces) {
    own_.work = 0;
    if (own_.next_surface == surfaces.size()) return;
    for (std::size_t& i = own_.next_surface; i < surfaces.size(); ++i) {
      if (own_.work >= kBandWorkPerRound) return;
      add(surfaces.obstacle(i), surfaces.surface(i), surfaces.box(i));
    }
    for (std::uint32_t cluster = band_.first_cluster; cluster < band_.end_cluster; ++cluster) {
      for (std::uint32_t lanes = finder_.touched_[cluster]; lanes != 0; lanes &= lanes - 1)
        choose(cluster * kCluster + static_cast<std::uint32_t>(std::countr_zero(lanes)));
    }
  }

 private:
  void add(const Obstacle& obstacle, const WetSurface& surface, const Rect& box) {
    constexpr std::uint64_t kTestWork = 12;
    std::uint64_t tests = 0;
    const std::size_t work = columns_.query(
        band_, ParticleColumns::local_box(particles_, box),
        [&](std::uint32_t cluster, const ParticleColumns::Box& near) {
          const Vec2f half = (near.max - near.min) / 2.0F;
          ++tests;
          if (obstacle.nearest(particles_.origin + wide(near.min + half)).gap > surface.reach + length(half))
            return true;
          for (std::uint32_t i = cluster * kCluster; i < (cluster + 1) * kCluster; ++i) {
            if (!box.contains(particles_.place(i)) ||
                (surface.layers && (*surface.layers & particles_.layers_of(i)) == 0))
              continue;
            ++tests;
            meet(i, obstacle, surface);
          }
          return true;
        });
    own_.work += work + kTestWork * tests;
  }

  void meet(std::uint32_t i, const Obstacle& obstacle, const WetSurface& surface) {
    const Vec2 place = particles_.place(i);
    const Obstacle::Nearest nearest = obstacle.nearest(place);
    const float spacing = particles_.spacing_of(i);
    const Vec2f normal = narrow(nearest.normal);
    if (nearest.gap >
        surface.spacings * spacing + surface.travel + positive_part(-dot(normal, particles_.step[i])))
      return;
    Wall wall{.particle = i,
              .normal = normal,
              .gap = static_cast<float>(nearest.gap),
              .a = surface.a,
              .b = surface.b,
              .id = surface.id};
    wall.curvature = lesser(static_cast<float>(nearest.curvature), 1 / (smoothing::kSkin * spacing));
    if (obstacle.count == 1)
      wall.bulge = smoothing::bulge(static_cast<float>(obstacle.radius) / spacing) * spacing;
    if (surface.a == surface.b) {
      const Vec2f arm = narrow(place - points_.position(surface.a)) - normal * wall.gap;
      wall.lever = cross(arm, normal);
      wall.tangent_lever = dot(arm, normal);
    } else {
      wall.along = static_cast<float>(nearest.along);
      wall.is_behind = surface.is_closed && nearest.along > 0 && nearest.along < 1 &&
                       cross(obstacle.corners[1] - obstacle.corners[0], nearest.normal) > 0;
    }
    Range& range = finder_.ranges_[i];
    own_.candidates.push_back({wall, finder_.has_walls(i) ? range.first : kNoCandidate});
    range.first = static_cast<std::uint32_t>(own_.candidates.size() - 1);
    finder_.touched_[i / kCluster] |= lane_bit(i);
  }

  void choose(std::uint32_t particle) {
    constexpr std::uint32_t kMostWalls = 4;
    constexpr float kLeastShare = 1e-4F;
    const float spacing = particles_.spacing_of(particle);
    std::vector<Wall>& open = own_.open;
    Range& range = finder_.ranges_[particle];
    open.clear();
    for (std::uint32_t i = range.first; i != kNoCandidate; i = own_.candidates[i].earlier)
      open.push_back(own_.candidates[i].wall);
    range = {static_cast<std::uint32_t>(own_.walls.size()), 0, static_cast<std::uint16_t>(band_.index)};
    while (!open.empty() && range.count < kMostWalls) {
      const auto nearest = std::ranges::min_element(open, {}, &Wall::gap);
      const Wall& chosen = own_.walls.emplace_back(*nearest);
      ++range.count;
      *nearest = open.back();
      open.pop_back();
      for (Wall& wall : open) wall.share *= Standing(wall, chosen, spacing).share;
      std::erase_if(open, [](const Wall& wall) { return wall.share < kLeastShare; });
    }
    const std::span<Wall> walls = std::span(own_.walls).subspan(range.first);
    weigh(walls, spacing);
    if (std::ranges::all_of(walls, [&](const Wall& wall) { return wall.id == walls.front().id; })) return;
    for (Wall& wall : walls) wall.is_hemmed_in = true;
  }

  WallFinder& finder_;
  const Band& band_;
  BandWalls& own_;
  const Points& points_;
  const ParticleArrays& particles_;
  const ParticleColumns& columns_;
};

void WallFinder::find(const SolverData& data, const ParticleArrays& particles, const ParticleColumns& columns,
                      const WetSurfaces& surfaces, std::size_t other_bytes) {
  touched_.resize(particles.size() / kCluster);
  ranges_.resize(particles.size());
  bands_.resize(std::max(bands_.size(), columns.bands().size()));
  for (bool is_first = true, is_done = false; !is_done; is_first = false) {
    for_each_band(columns.bands(), [&](const Band& band) {
      Search search(*this, band, data.points, particles, columns);
      if (is_first) search.begin();
      search.go_on(surfaces);
    });
    std::size_t candidates = 0;
    is_done = true;
    for (const Band& band : columns.bands()) {
      const BandWalls& found = bands_[band.index];
      data.meter->spend(Load::water, found.work);
      candidates += found.candidates.size();
      is_done &= found.next_surface == surfaces.size();
    }
    data.meter->hold(Load::water, other_bytes + 3 * sizeof(Candidate) * candidates);
  }
}

}  // namespace weft::physics
