#include "world/kinds/body_part.hpp"

#include <numbers>

#include "core/rotation.hpp"
#include "world/outlines/convex_parts.hpp"

namespace weft::world {
namespace {

// A disc is a capsule with no straight sides.
struct Capsule {
  // From its middle to the centre of one end.
  Vec2 half;
  double radius = 0;

  double side_area() const { return 4 * length(half) * radius; }
  double end_area() const { return std::numbers::pi * radius * radius; }
};

Capsule capsule_of(const BodyPart& part) {
  if (part.shape == BodyShape::disc) return {{}, part.radius};
  const double width = std::min(part.size.x, part.size.y);
  return {(part.size - Vec2{width, width}) / 2, width / 2};
}

bool is_round(const BodyPart& part) {
  return part.shape == BodyShape::disc || part.shape == BodyShape::capsule;
}

Ring fine_polygon(const Capsule& capsule) {
  // It then strays from the circle by 0.15% of the radius.
  constexpr int kCorners = 48;
  const double step = 2 * std::numbers::pi / kCorners;
  // Its area is quadratic in the radius of its corners.
  const double square = kCorners * exact::sin(step) / 2;
  const double linear = 4 * length(capsule.half) * exact::cos(step / 2);
  const double area = capsule.side_area() + capsule.end_area();
  const double radius = 2 * area / (linear + std::sqrt(linear * linear + 4 * square * area));
  Ring ring;
  for (int i = 0; i < kCorners; ++i) {
    const Vec2 outward = exact::direction((i + 0.5) * step);
    ring.push_back((dot(outward, capsule.half) > 0 ? capsule.half : -capsule.half) + outward * radius);
  }
  return ring;
}

// In the part's own frame.
Outline own_outline(const BodyPart& part) {
  if (part.shape == BodyShape::polygon) return tidy_outline(part.points, part.holes);
  if (is_round(part)) return {fine_polygon(capsule_of(part))};
  const Vec2 half = part.size / 2;
  return {{-half, {half.x, -half.y}, half, {-half.x, half.y}}};
}

Moments own_moments(const BodyPart& part) {
  if (part.shape == BodyShape::polygon) return moments_of(own_outline(part));
  if (part.shape == BodyShape::box) {
    const double area = part.size.x * part.size.y;
    return {area, {}, area * length_squared(part.size) / 12};
  }
  const Capsule capsule = capsule_of(part);
  const double half = length(capsule.half);
  const double radius = capsule.radius;
  // Each end is half a disc, whose centroid lies this far beyond the end of the straight sides.
  const double beyond = 4 * radius / (3 * std::numbers::pi);
  return {capsule.side_area() + capsule.end_area(),
          {},
          capsule.side_area() * (half * half + radius * radius) / 3 +
              capsule.end_area() * (radius * radius / 2 + half * half + 2 * half * beyond)};
}

Vec2 axis_of(const BodyPart& part) { return exact::direction(exact::radians(part.angle)); }

void put_in_body(const BodyPart& part, Ring& ring) {
  const Vec2 axis = axis_of(part);
  for (Vec2& corner : ring) corner = part.at + rotated(corner, axis);
}

}  // namespace

void BodyPart::check(std::string_view prefix) const {
  const auto refuse_idle = [&](std::string_view name, std::string_view needs) {
    refuse(ErrorCode::invalid_params, R"({}{} has no effect here; it must come with "shape": {})", prefix,
           name, needs);
  };
  if (shape == BodyShape::polygon) return check_outline(own_outline(*this), prefix);
  if (corner_count() > 0) refuse_idle(points.empty() ? "holes" : "points", R"("polygon")");
  const bool has_size = size != BodyPart{}.size;
  const bool has_radius = radius != BodyPart{}.radius;
  if (shape == BodyShape::disc && has_size && !has_radius) refuse_idle("size", R"("box" or "capsule")");
  if (shape != BodyShape::disc && has_radius && !has_size) refuse_idle("radius", R"("disc")");
}

std::size_t BodyPart::corner_count() const {
  std::size_t count = points.size();
  for (const Ring& hole : holes) count += hole.size();
  return count;
}

Moments BodyPart::moments() const {
  const Moments own = own_moments(*this);
  const Vec2 first = rotated(own.first, axis_of(*this));
  return {own.area, first + at * own.area, own.second + 2 * dot(first, at) + length_squared(at) * own.area};
}

std::vector<physics::ConvexPart> BodyPart::convex_parts() const {
  std::vector<physics::ConvexPart> convex;
  if (is_round(*this)) {
    const Capsule capsule = capsule_of(*this);
    const bool is_disc = length(capsule.half) < kSamePlaceMetres;
    convex.push_back({is_disc ? Ring{Vec2{}} : Ring{-capsule.half, capsule.half}, capsule.radius});
  } else {
    for (Ring& ring : world::convex_parts(own_outline(*this), physics::ConvexPart::kMostCorners))
      convex.push_back({std::move(ring)});
  }
  for (physics::ConvexPart& each : convex) put_in_body(*this, each.corners);
  return convex;
}

Outline BodyPart::outline() const {
  Outline rings = own_outline(*this);
  for (Ring& ring : rings) put_in_body(*this, ring);
  return rings;
}

}  // namespace weft::world
