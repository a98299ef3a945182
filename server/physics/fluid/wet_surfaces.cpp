#include "physics/fluid/wet_surfaces.hpp"

#include "physics/fluid/smoothing.hpp"

namespace weft::physics {

class WetSurfaces::Search {
 public:
  Search(WetSurfaces& list, const SolverData& data, const ParticleArrays& particles,
         const ParticleColumns& columns, int substeps, float spacing, std::size_t other_bytes)
      : list_(list),
        data_(data),
        points_(data.points),
        particles_(particles),
        columns_(columns),
        substeps_(static_cast<float>(substeps)),
        spacing_(spacing),
        other_bytes_(other_bytes),
        reach_(smoothing::kWallReach * spacing + columns.longest_step()),
        area_(grown(columns.box(), reach_)) {}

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
    WetSurface surface{active.first_slot, active.first_slot, body.id, active.material.layers};
    if (active.is_compact()) {
      const Vec2 centre = points_.position(surface.a);
      if (body.points[0].erased || !may_be_wet(around(centre, active.extent + travel(surface)))) return;
      if (!body.shape) return add(Obstacle::disc(centre, active.material.radius), surface);
      for (const RigidShape::Part& part : body.shape->parts)
        add(Obstacle::of(*body.shape, part, centre, wide(points_.axis[surface.a])), surface);
      return;
    }
    const std::span<const Slot> slots = data_.slots_of(active);
    for (const Contour& contour : *list_.contours_[owner]) {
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

  // Nothing is behind the bounds, and only a body can leave a gap on them.
  float spacings_of(const WetSurface& surface) const {
    return surface.id == 0 && data_.compact_bodies == 0 ? smoothing::kMirrorReach : smoothing::kWallReach;
  }

  float travel(const WetSurface& surface) const {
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

  void add(const Obstacle& obstacle, WetSurface surface) {
    constexpr std::uint64_t kSurfaceWork = 20;
    data_.meter->spend(Load::water, kSurfaceWork);
    surface.spacings = spacings_of(surface);
    surface.travel = travel(surface);
    surface.reach = surface.spacings * spacing_ + columns_.longest_step() + surface.travel;
    const Rect box = grown(obstacle.box(), surface.reach);
    if (!overlap(box, area_)) return;
    // A refusal names what has the most room for particles round it.
    const Vec2 size = (area_.clamp(box.max) - area_.clamp(box.min)) / static_cast<double>(spacing_);
    data_.meter->suspect(Load::water, static_cast<std::uint64_t>(size.x * size.y), surface.id);
    list_.surfaces_.push_back(surface);
    list_.obstacles_.push_back(obstacle);
    list_.boxes_.push_back(box);
    data_.meter->hold(Load::water, other_bytes_ + list_.bytes());
  }

  WetSurfaces& list_;
  const SolverData& data_;
  const Points& points_;
  const ParticleArrays& particles_;
  const ParticleColumns& columns_;
  float substeps_;
  float spacing_;
  std::size_t other_bytes_;
  float reach_;
  Rect area_;
};

void WetSurfaces::lay_out(const SolverData& data) { contours_.assign(data.bodies.size(), std::nullopt); }

// Links tear within a tick, so no contour is traced later than this.
void WetSurfaces::begin_tick(const SolverData& data) {
  for (std::size_t i = 0; i < contours_.size(); ++i) {
    if (!contours_[i] && !data.bodies[i].is_compact()) contours_[i] = contours_of(*data.bodies[i].body);
  }
}

void WetSurfaces::find(const SolverData& data, const ParticleArrays& particles,
                       const ParticleColumns& columns, int substeps, float spacing, std::size_t other_bytes) {
  surfaces_.clear();
  obstacles_.clear();
  boxes_.clear();
  Search search(*this, data, particles, columns, substeps, spacing, other_bytes);
  search.add_solids();
  for (std::uint32_t owner = 0; owner < data.bodies.size(); ++owner) search.add_body(owner);
  for (const auto& [id, joint] : data.joints) {
    if (joint->definition.solid && !joint->broken) search.add_beam(id, joint->definition);
  }
}

}  // namespace weft::physics
