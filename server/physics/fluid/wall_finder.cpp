#include "physics/fluid/wall_finder.hpp"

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

// Goes through all that water may meet in one step.
class WallFinder::Search {
 public:
  Search(WallFinder& finder, const SolverData& data, const ParticleArrays& particles,
         const ParticleColumns& columns, int substeps, float spacing, float longest_step)
      : finder_(finder),
        data_(data),
        points_(data.points),
        particles_(particles),
        columns_(columns),
        substeps_(static_cast<float>(substeps)),
        spacing_(spacing),
        longest_step_(longest_step),
        reach_(smoothing::kWallReach * spacing + longest_step),
        area_(grown(columns.box(particles), reach_)) {}

  void add_solids() {
    data_.meter->spend(Load::water, data_.model->solids.near(area_, [&](const SolidPiece& solid) {
      const Slot slot = data_.slot(solid);
      add(Obstacle::of(solid),
          {slot, slot, solid.id, solid.id == 0 ? std::nullopt : std::optional(solid.layers)});
    }));
  }

  void add_body(std::uint32_t owner) {
    const ActiveBody& active = data_.bodies[owner];
    const Body& body = *active.body;
    Surface surface{active.first_slot, active.first_slot, body.id, active.material.layers};
    if (active.is_compact()) {
      const Vec2 centre = points_.position(surface.a);
      if (body.points[0].erased || !may_be_wet(around(centre, active.extent + travel(surface)))) return;
      if (!body.shape) return add(Obstacle::disc(centre, active.material.radius), surface);
      for (const RigidShape::Part& part : body.shape->parts)
        add(Obstacle::of(*body.shape, part, centre, wide(points_.axis[surface.a])), surface);
      return;
    }
    const std::span<const Slot> slots = data_.slots_of(active);
    for (const Contour& contour : *finder_.contours_[owner]) {
      Rect box = kNowhere;
      for (const std::uint32_t point : contour.points) {
        const Slot slot = slots[point];
        box = joined(box, around(points_.position(slot), substeps_ * points_.speed_bound(slot)));
      }
      data_.meter->pace(kTestWork * contour.points.size());
      if (!may_be_wet(grown(box, active.material.radius))) continue;
      surface.is_closed = contour.closed;
      for_each_edge(contour, [&](std::uint32_t from, std::uint32_t to) {
        surface.a = slots[from];
        surface.b = slots[to];
        add(Obstacle::segment(points_.position(surface.a), points_.position(surface.b), wetted_radius(body)),
            surface);
      });
    }
  }

  void add_beam(ObjectId id, const JointDef& link) {
    const Anchor a = data_.anchor(link.a);
    const Anchor b = data_.anchor(link.b);
    add(Obstacle::segment(points_.position(a), points_.position(b), kBeamRadius),
        {a.slot, b.slot, id, link.layers});
  }

 private:
  static constexpr std::uint64_t kTestWork = 12;

  struct Surface {
    Slot a = 0;
    Slot b = 0;
    ObjectId id = 0;
    // The bounds have none, and meet all.
    std::optional<Layers> layers;
    bool is_closed = false;
  };

  // How far off a particle meets it. Nothing is behind the bounds, and only a body can leave a gap on them.
  float spacings_of(const Surface& surface) const {
    return surface.id == 0 && data_.compact_bodies == 0 ? smoothing::kMirrorReach : smoothing::kWallReach;
  }

  // More than it is expected to move in the step.
  float travel(const Surface& surface) const {
    constexpr float kSpeedingUp = 1.5F;
    return kSpeedingUp * substeps_ * std::max(points_.speed_bound(surface.a), points_.speed_bound(surface.b));
  }

  bool may_be_wet(const Rect& box) const {
    bool any = false;
    if (overlap(box, area_)) {
      data_.meter->spend(
          Load::water,
          columns_.query(ParticleColumns::local_box(particles_, grown(box, reach_)),
                         [&](std::uint32_t, const ParticleColumns::Box&) { return !(any = true); }));
    }
    return any;
  }

  void add(const Obstacle& obstacle, const Surface& surface) {
    const float moved = travel(surface);
    const float reach = spacings_of(surface) * spacing_ + longest_step_ + moved;
    const Rect box = grown(obstacle.box(), reach);
    std::uint64_t tests = 0;
    const std::size_t work = columns_.query(
        ParticleColumns::local_box(particles_, box),
        [&](std::uint32_t cluster, const ParticleColumns::Box& own) {
          const Vec2f half = (own.max - own.min) / 2.0F;
          ++tests;
          if (obstacle.nearest(particles_.origin + wide(own.min + half)).gap > reach + length(half))
            return true;
          for (std::uint32_t i = cluster * kCluster; i < (cluster + 1) * kCluster; ++i) {
            if (!box.contains(particles_.place(i)) ||
                (surface.layers && (*surface.layers & particles_.layers_of(i)) == 0))
              continue;
            ++tests;
            meet(i, obstacle, surface, moved);
          }
          return true;
        });
    data_.meter->suspect(Load::water, tests, surface.id);
    data_.meter->spend(Load::water, work + kTestWork * tests);
    data_.meter->hold(Load::water,
                      columns_.list_bytes() + 3 * sizeof(Candidate) * finder_.candidates_.size());
  }

  void meet(std::uint32_t i, const Obstacle& obstacle, const Surface& surface, float moved) {
    const Vec2 place = particles_.place(i);
    const Obstacle::Nearest nearest = obstacle.nearest(place);
    const float spacing = particles_.spacing_of(i);
    const Vec2f normal = narrow(nearest.normal);
    if (nearest.gap >
        spacings_of(surface) * spacing + moved + positive_part(-dot(normal, particles_.step[i])))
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
    std::uint32_t& last = finder_.last_candidates_[i];
    if (last == kNone) finder_.touched_.push_back(i);
    finder_.candidates_.push_back({wall, last});
    last = static_cast<std::uint32_t>(finder_.candidates_.size() - 1);
  }

  WallFinder& finder_;
  const SolverData& data_;
  const Points& points_;
  const ParticleArrays& particles_;
  const ParticleColumns& columns_;
  float substeps_;
  float spacing_;
  float longest_step_;
  float reach_;
  Rect area_;
};

void WallFinder::lay_out(const SolverData& data) { contours_.assign(data.bodies.size(), std::nullopt); }

// Links tear within a tick, so no contour is traced later than this.
void WallFinder::begin_tick(const SolverData& data) {
  for (std::size_t i = 0; i < contours_.size(); ++i) {
    if (!contours_[i] && !data.bodies[i].is_compact()) contours_[i] = contours_of(*data.bodies[i].body);
  }
}

void WallFinder::find(const SolverData& data, const ParticleArrays& particles, const ParticleColumns& columns,
                      int substeps, float spacing, float longest_step) {
  for (const std::uint32_t i : touched_) ranges_[i] = {};
  touched_.clear();
  candidates_.clear();
  walls_.clear();
  ranges_.resize(particles.size());
  last_candidates_.resize(particles.size(), kNone);

  Search search(*this, data, particles, columns, substeps, spacing, longest_step);
  search.add_solids();
  for (std::uint32_t owner = 0; owner < data.bodies.size(); ++owner) search.add_body(owner);
  for (const auto& [id, joint] : data.joints) {
    if (joint->definition.solid && !joint->broken) search.add_beam(id, joint->definition);
  }
  for (const std::uint32_t i : touched_) choose(i, particles.spacing_of(i));
}

void WallFinder::choose(std::uint32_t particle, float spacing) {
  constexpr std::uint32_t kMostWalls = 4;
  constexpr float kLeastShare = 1e-4F;
  open_.clear();
  for (std::uint32_t i = std::exchange(last_candidates_[particle], kNone); i != kNone;
       i = candidates_[i].earlier)
    open_.push_back(candidates_[i].wall);
  Range& range = ranges_[particle] = {static_cast<std::uint32_t>(walls_.size())};
  while (!open_.empty() && range.count < kMostWalls) {
    const auto nearest = std::ranges::min_element(open_, {}, &Wall::gap);
    const Wall& chosen = walls_.emplace_back(*nearest);
    ++range.count;
    *nearest = open_.back();
    open_.pop_back();
    for (Wall& wall : open_) wall.share *= Standing(wall, chosen, spacing).share;
    std::erase_if(open_, [](const Wall& wall) { return wall.share < kLeastShare; });
  }
  weigh(std::span(walls_).subspan(range.first), spacing);
}

}  // namespace weft::physics
