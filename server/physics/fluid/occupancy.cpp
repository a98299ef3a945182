#include "physics/fluid/occupancy.hpp"

#include "physics/state/topology.hpp"

namespace weft::physics {

Occupancy::Occupancy(const Model& model, const Rect& area, TickMeter* meter)
    : model_(model), area_(area), meter_(meter) {
  model.solids.before_sweeps(
      area, [&](ObjectId id, const ShapeDef& shape) { add(Obstacle::of(shape), id, shape.layers); });
  for (const auto& [id, terrain] : model.solids.terrains()) {
    const Rect box = *model.solids.box(id);
    add({{id}, terrain.layers, true}, std::array{box.min, box.max});
  }
  for (const auto& [id, body] : model.bodies) {
    if (overlap(body.box, area)) add_body(body);
  }
  for (const auto& [id, joint] : model.joints) {
    const JointDef& link = joint.definition;
    if (link.solid && !joint.broken)
      add(Obstacle::segment(model.position(link.a), model.position(link.b), kBeamRadius), id, link.layers);
  }
  tree_.build(boxes_);
}

void Occupancy::add(Item item, std::span<const Vec2> corners) {
  constexpr std::uint64_t kItemWork = 200;
  Rect box = kNowhere;
  for (const Vec2 corner : corners) box = joined(box, around(corner, item.radius));
  if (!overlap(box, area_)) return;
  if (meter_ != nullptr) meter_->pace(kItemWork);
  item.first = static_cast<std::uint32_t>(corners_.size());
  item.count = static_cast<std::uint32_t>(corners.size());
  corners_.insert(corners_.end(), corners.begin(), corners.end());
  items_.push_back(item);
  boxes_.push_back(box);
}

void Occupancy::add(const Obstacle& obstacle, ObjectId id, Layers layers) {
  add({.taker = {id}, .layers = layers, .radius = obstacle.radius},
      std::span(obstacle.corners).first(obstacle.count));
}

void Occupancy::add_body(const Body& body) {
  const Layers layers = body.material.layers;
  const auto at = [&](std::uint32_t point) { return body.points[point].position; };
  if (body.shape && !body.points[0].erased) {
    for (const RigidShape::Part& part : body.shape->parts)
      add(Obstacle::of(*body.shape, part, at(0), body.axis), body.id, layers);
  }
  for (const Contour& contour : contours_of(body)) {
    if (contour.closed) {
      std::vector<Vec2> ring(contour.points.size());
      std::ranges::transform(contour.points, ring.begin(), at);
      add({{body.id}, layers}, ring);
      continue;
    }
    for_each_edge(contour, [&](std::uint32_t a, std::uint32_t b) {
      add(Obstacle::segment(at(a), at(b), wetted_radius(body)), body.id, layers);
    });
  }
  if (body.as<ClothDef>() == nullptr) return;
  const IntactGrid grid(body);
  for (std::uint32_t i = 0; i < body.points.size(); ++i) {
    if (grid.whole(i))
      add({{body.id, true}, layers},
          std::array{at(i), at(i + 1), at(i + grid.columns + 1), at(i + grid.columns)});
  }
}

bool Occupancy::takes(const Item& item, Vec2 place, double margin) const {
  if (meter_ != nullptr) meter_->spend(Load::water, Solids::kShapeWork * item.count);
  if (item.is_terrain) return model_.solids.ground_over(place, item.layers).has_value();
  const auto ring = std::span(corners_).subspan(item.first, item.count);
  if (ring.size() > 2 && encloses(ring, place)) return true;
  Vec2 previous = ring.back();
  return std::ranges::any_of(ring, [&](Vec2 corner) {
    return distance_to_segment(place, std::exchange(previous, corner), corner) < item.radius + margin;
  });
}

bool Occupancy::is_clear(Vec2 place, double margin, Layers layers, ObjectId ignored) const {
  bool clear = grown(model_.parameters.bounds, -margin).contains(place);
  if (clear) takers(place, margin, layers, [&](const Taker& taker) { return clear = taker.id == ignored; });
  return clear;
}

}  // namespace weft::physics
