#include "world/kinds/soft_body.hpp"

#include <numbers>

#include "core/rotation.hpp"
#include "physics/geometry.hpp"
#include "world/soft/form.hpp"
#include "world/soft/recut.hpp"
#include "world/soft/skins.hpp"

namespace weft::world {
namespace {

Skin skin_of(const SoftBody& body) {
  if (body.shape == SoftShape::blob) return blob_skin(body.radius);
  return body.shape == SoftShape::box ? box_skin(body.size) : polygon_skin(body.points);
}

double soft_area(const SoftBody& body) {
  if (body.shape == SoftShape::blob) return std::numbers::pi * body.radius * body.radius;
  return body.shape == SoftShape::box ? body.size.x * body.size.y : std::abs(moments_of(body.points).area);
}

std::size_t shared_cuts(const SoftBody& a, const SoftBody& b) {
  return static_cast<std::size_t>(std::ranges::mismatch(a.cuts, b.cuts).in1 - a.cuts.begin());
}

void check_soft_polygon(const SoftBody& body) {
  if (body.shape == SoftShape::polygon) return check_outline(tidy_outline(body.points, {}), "");
  if (!body.points.empty()) refuse(ErrorCode::invalid_params, R"(points needs "shape": "polygon")");
}

}  // namespace

SoftMesh SoftBody::mesh(std::size_t cut_count) const {
  SoftMesh made(skin_of(*this));
  for (std::size_t i = 0; i < std::min(cut_count, cuts.size()); ++i) {
    if (cuts[i].size() != 2) refuse(ErrorCode::invalid_params, "cuts[{}] must be [from, to]", i);
    if (!made.cut(cuts[i][0], cuts[i][1])) {
      refuse(ErrorCode::invalid_params,
             "cuts[{}] divides nothing; it must go through a piece, and leave more than a sliver of it", i);
    }
  }
  return made;
}

void SoftBody::complete(const physics::Engine& /*engine*/) {
  check_speed(velocity);
  check_soft_polygon(*this);
  // Refuses a bad cut, and too many points.
  mesh();
  complete_mass(mass, soft_area(*this) * kKilogramsPerSquareMetre);
}

std::optional<IdleField> SoftBody::idle_field(const GivenFields& given) const {
  if (shape != SoftShape::box && given("size") && !given("radius"))
    return IdleField{"size", R"("shape": "box")"};
  if (shape != SoftShape::blob && given("radius") && !given("size"))
    return IdleField{"radius", R"("shape": "blob")"};
  return std::nullopt;
}

void SoftBody::check_placement(const Rect& bounds) const {
  if (shape == SoftShape::blob) {
    check_inside("at", at, bounds);
    return check_fits("radius", {2 * radius, 2 * radius}, bounds);
  }
  Ring turned = skin_of(*this).ring;
  const Vec2 axis = exact::direction(exact::radians(angle));
  for (Vec2& point : turned) point = rotated(point, axis);
  if (shape == SoftShape::box) {
    check_inside("at", at, bounds);
  } else {
    check_inside("at, with its shape's centre added,", at + moments_of(turned).centre(), bounds);
  }
  check_fits(shape == SoftShape::box ? "size" : "points", box_of(turned).size(), bounds);
}

// A piece has at most two links a point.
Cost SoftBody::cost() const {
  const std::size_t count = mesh().points().size();
  constexpr std::size_t kCutBytes = 400;
  return {
      .points = count,
      .links = 2 * (count - 1),
      .bytes = physics::footprint::soft_body(count) + points.size() * sizeof(Vec2) + cuts.size() * kCutBytes};
}

physics::Material SoftBody::material() const {
  return {.mass = mass.value(),
          .radius = kPointRadius,
          .friction = friction,
          .static_friction = static_friction,
          .layers = layers,
          .softness = softness,
          .rebound = restitution};
}

physics::BodyDef SoftBody::build() const {
  const bool has_spokes = shape != SoftShape::polygon && cuts.empty();
  return {soft_form(mesh(), at, angle, has_spokes), material(), {}, velocity};
}

void SoftBody::change(const SoftBody& before, physics::Engine& engine, ObjectId id) const {
  if (cuts != before.cuts) {
    const std::size_t shared = shared_cuts(*this, before);
    recut(engine, id, {.shared = mesh(shared), .mends = shared < before.cuts.size(), .after = mesh()},
          build().form);
  }
  repeat(engine, id, {.velocity = velocity != before.velocity});
}

std::map<std::uint32_t, std::uint32_t> SoftBody::heirs_of_points(const SoftBody& before) const {
  const std::size_t shared = shared_cuts(*this, before);
  if (shared == before.cuts.size()) return {};
  const std::vector<Vec2> kept = mesh(shared).points();
  const std::vector<Vec2> all = before.mesh().points();
  std::map<std::uint32_t, std::uint32_t> heirs;
  for (std::size_t i = kept.size(); i < all.size(); ++i) {
    const auto nearest =
        std::ranges::min_element(kept, {}, [&](Vec2 point) { return distance(point, all[i]); });
    heirs[static_cast<std::uint32_t>(i)] = static_cast<std::uint32_t>(nearest - kept.begin());
  }
  return heirs;
}

void SoftBody::repeat(physics::Engine& engine, ObjectId id, const Repeated& which) const {
  if (which.velocity) engine.set_velocity(id, velocity);
}

void SoftBody::describe(Packer& out, const Appearance& /*appearance*/) const {
  const std::vector<std::uint32_t> corners = mesh().corners();
  if (corners.empty()) return;
  out.varint(corners.size());
  for (const std::uint32_t point : corners) out.varint(point);
}

}  // namespace weft::world
