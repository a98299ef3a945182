#include "physics/state/rigid_placement.hpp"

#include "physics/collision/manifold.hpp"
#include "physics/state/placement.hpp"

namespace weft::physics {
namespace {

// The shortest move out of the solid that the body would be deepest in; zero if it would be in none.
Vec2 deepest_way_out(const Solids& solids, const Body& body, Vec2 moved, TickMeter& meter) {
  constexpr std::uint64_t kPolygonWork = 100;
  const RigidShape& shape = *body.shape;
  const Vec2 centre = body.points[0].position + moved;
  Vec2 way;
  for (const RigidShape::Part& part : shape.parts) {
    const Vec2 middle = centre + rotated(wide(part.middle), body.axis);
    if (const auto ground = solids.ground_over(middle, body.material.layers))
      return {0, *ground + part.inner_radius - middle.y};
    Polygon polygon{.count = part.count, .radius = part.radius};
    Rect box = kNowhere;
    for (std::uint32_t i = 0; i < part.count; ++i) {
      polygon.corners[i] = rotated(shape.corners[part.first + i], narrow(body.axis));
      polygon.normals[i] = rotated(shape.normals[part.first + i], narrow(body.axis));
      box = joined(box, around(centre + wide(polygon.corners[i]), part.radius));
    }
    const std::size_t work = solids.near(box, [&](const SolidPiece& solid) {
      if (!solid.meets(body.material.layers)) return;
      meter.spend(Load::solids, kPolygonWork);
      const double reach = 4 * (shape.lever + part.radius) + 2 * std::abs(separation(solid, centre, 0).gap);
      const Manifold manifold =
          kernels::collide(polygon.view(), polygon_near(solid, centre, reach).view(), {}, {}, 0);
      const double depth = -manifold.distance;
      if (depth > std::max(length(way), kSolidSlopMetres)) way = wide(manifold.normal) * depth;
    });
    meter.spend(Load::solids, work);
  }
  return way;
}

}  // namespace

Vec2 rigid_way_out(const Solids& solids, const Body& body, TickMeter& meter) {
  Vec2 moved;
  for (int push = 0; push < kMostPushesOut; ++push) {
    const Vec2 out = deepest_way_out(solids, body, moved, meter);
    if (out == Vec2{}) return moved;
    moved += out;
  }
  return search_outwards(length(body.box.size()) / 2,
                         [&](Vec2 move) { return deepest_way_out(solids, body, move, meter) == Vec2{}; });
}

// Each corner and each part's inner disc in turn shortens the move. A peg can still end up in an edge, and is
// eased out.
Vec2 rigid_slide(const Model& model, const Body& body, Vec2 wanted) {
  // Nothing is in the way of what goes through solids anyway, or takes its pins along.
  if (body.material.fixed || !body.rigid_pins.empty()) return wanted;
  Vec2 move = wanted;
  const auto shorten = [&](Vec2f arm, double radius) {
    const Vec2 from = body.points[0].position + rotated(wide(arm), body.axis);
    move = model.solids.slide(from, from + move, radius, body.material.layers) - from;
  };
  for (const RigidShape::Part& part : body.shape->parts) {
    for (const Vec2f corner : body.shape->corners_of(part)) shorten(corner, part.radius);
    shorten(part.middle, part.inner_radius);
  }
  return move;
}

}  // namespace weft::physics
