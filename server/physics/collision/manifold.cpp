#include "physics/collision/manifold.hpp"

#include "core/rotation.hpp"

namespace weft::physics {

Polygon polygon_near(const ShapeDef& shape, Vec2 origin, double reach) {
  const Vec2 local = unrotated(origin - shape.centre, shape.axis);
  const Rect whole{-shape.half_size, shape.half_size};
  const Vec2 nearest = whole.clamp(local);
  const Vec2 low = whole.clamp(nearest - Vec2{reach, reach}) - local;
  const Vec2 high = whole.clamp(nearest + Vec2{reach, reach}) - local;
  Polygon polygon{.count = 0, .radius = static_cast<float>(shape.radius)};
  const auto add = [&](Vec2 corner, Vec2 normal) {
    polygon.corners[polygon.count] = narrow(rotated(corner, shape.axis));
    polygon.normals[polygon.count++] = narrow(rotated(normal, shape.axis));
  };
  if (high.x > low.x || high.y == low.y) add(low, {0, -1});
  if (high.y > low.y) add({high.x, low.y}, {1, 0});
  if (high.x > low.x) add(high, {0, 1});
  if (high.y > low.y) add({low.x, high.y}, {-1, 0});
  return polygon;
}

}  // namespace weft::physics
