#include "physics/collision/manifold.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/collision/manifold_kernels.cpp"
#include <hwy/foreach_target.h>

#include "physics/collision/manifold-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace weft::physics::kernels::HWY_NAMESPACE {
namespace {

struct OneOutline {
  WEFT_INLINE Pair<float> corner(std::uint32_t i) const { return {convex.corners[i].x, convex.corners[i].y}; }
  WEFT_INLINE Pair<float> normal(std::uint32_t i) const { return {convex.normals[i].x, convex.normals[i].y}; }

  const Convex& convex;
  std::uint32_t count = convex.count;
  float radius = convex.radius;
};

Manifold collide_one(const Convex& a, const Convex& b, Vec2f offset, Vec2f travel, float size) {
  const bool flips = a.count > 1 && b.count == 1;
  const OneOutline first{flips ? b : a};
  const OneOutline second{flips ? a : b};
  const float sign = flips ? -1 : 1;
  const Pair<float> way{offset.x * sign, offset.y * sign};
  const Pair<float> move{travel.x * sign, travel.y * sign};
  Touch<float> touch = first.count == 1 ? collide_disc(first.corner(0), first.radius, second, way, move)
                                        : collide_polygons(first, second, way, move, seam_tolerance(size));
  if (flips) std::swap(touch.arm_a, touch.arm_b);
  return {.normal = {touch.normal.x * sign, touch.normal.y * sign},
          .arm_a = {touch.arm_a.x, touch.arm_a.y},
          .arm_b = {touch.arm_b.x, touch.arm_b.y},
          .width = touch.width,
          .gaps = {touch.first_gap, touch.second_gap},
          .distance = touch.distance};
}

}  // namespace
}  // namespace weft::physics::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace weft::physics::kernels {

HWY_EXPORT(collide_one);

Manifold collide(const Convex& a, const Convex& b, Vec2f offset, Vec2f travel, float size) {
  return HWY_DYNAMIC_DISPATCH(collide_one)(a, b, offset, travel, size);
}

}  // namespace weft::physics::kernels
#endif
