// What Engine tells of its bodies and joints.

#include <numeric>

#include "core/exact_math.hpp"
#include "core/parallel.hpp"
#include "physics/body_readings.hpp"
#include "physics/engine.hpp"
#include "physics/state/topology.hpp"

namespace weft::physics {
namespace {

Pose pose_of_body(const Body& body) {
  if (body.points.size() > 1) return {};
  return {body.points[0].position + body.arm(Vec2{}), body.angle, body.axis};
}

}  // namespace

void read_bodies(const Engine& engine, std::vector<BodyReading>& out) {
  out.clear();
  for (const auto& [id, body] : engine.model().bodies)
    out.push_back({id, pose_of_body(body), body.revision, body.asleep, !body.rigid_pins.empty()});
}

bool Engine::has_body(ObjectId id) const { return model_->bodies.contains(id); }

std::uint32_t Engine::point_count(ObjectId id) const {
  return static_cast<std::uint32_t>(model_->bodies.at(id).points.size());
}

std::uint32_t Engine::link_count(ObjectId id) const {
  return static_cast<std::uint32_t>(model_->bodies.at(id).intact.size());
}

std::vector<Vec2> Engine::places(ObjectId id) const { return model_->bodies.at(id).positions(); }

Vec2 Engine::position(PointRef point) const { return model_->position(point); }

Vec2 Engine::velocity(PointRef point) const {
  const Body& body = model_->bodies.at(point.id);
  return wide(body.points[point.index].velocity) + perpendicular(body.arm(point.offset)) * double{body.spin};
}

bool Engine::pinned(PointRef point) const {
  const Body& body = model_->bodies.at(point.id);
  return body.points[point.index].pinned ||
         std::ranges::find(body.rigid_pins, point.offset, &RigidPin::offset) != body.rigid_pins.end();
}

const RigidDef* Engine::rigid(ObjectId id) const { return model_->bodies.at(id).as<RigidDef>(); }

const Material& Engine::material(ObjectId id) const { return model_->bodies.at(id).material; }

std::vector<PointRef> Engine::rigid_pins(ObjectId id) const {
  std::vector<PointRef> points;
  for (const RigidPin& pin : model_->bodies.at(id).rigid_pins) points.push_back({id, 0, pin.offset});
  return points;
}

Pose Engine::pose(ObjectId id) const {
  return has_body(id) ? pose_of_body(model_->bodies.at(id)) : model_->solids.pose(id);
}

double Engine::spin(ObjectId id) const { return model_->bodies.at(id).spin; }

PointRef Engine::point_at(ObjectId id, Vec2 place) const {
  const Pose frame = pose(id);
  return {id, 0, unrotated(place - frame.origin, frame.axis)};
}

void Engine::positions(ObjectId id, std::span<Vec2f> out) const {
  constexpr std::size_t kPointsPerBlock = 8192;
  const std::vector<Point>& points = model_->bodies.at(id).points;
  parallel_for(points.size(), kPointsPerBlock, [&](Block block) {
    for (std::size_t i = block.begin; i < block.end; ++i) out[i] = narrow(points[i].position);
  });
}

void Engine::velocities(ObjectId id, std::span<Vec2f> out) const {
  std::ranges::transform(model_->bodies.at(id).points, out.begin(), &Point::velocity);
}

std::vector<std::uint32_t> Engine::pins(ObjectId id) const { return model_->bodies.at(id).pins(); }

bool Engine::erased(PointRef point) const { return model_->point(point).erased; }

std::vector<std::uint32_t> Engine::erased(ObjectId id) const { return model_->bodies.at(id).erased(); }

std::vector<std::uint32_t> Engine::piece(PointRef point) const {
  for (const std::vector<std::uint32_t>& points : pieces_of(model_->bodies.at(point.id))) {
    if (std::ranges::binary_search(points, point.index)) return points;
  }
  return {};
}

Rect Engine::box(ObjectId id) const { return model_->bodies.at(id).box; }

Centre Engine::centre(ObjectId id) const {
  constexpr double kDegree = exact::radians(1);
  if (!has_body(id)) {
    const ShapeDef& shape = model_->solids.shape(id);
    return {shape.centre, shape.velocity, pose(id).angle / kDegree, shape.spin / kDegree};
  }
  const Body& body = model_->bodies.at(id);
  if (body.points.size() == 1)
    return {body.points[0].position, wide(body.points[0].velocity), body.angle / kDegree,
            body.spin / kDegree};
  Centre centre;
  double total = 0;
  const auto weight_of = [&](std::size_t i) { return body.points[i].erased ? 0 : body.weight(i); };
  for (std::size_t i = 0; i < body.points.size(); ++i) {
    centre.at += body.points[i].position * weight_of(i);
    centre.velocity += wide(body.points[i].velocity) * weight_of(i);
    total += weight_of(i);
  }
  if (total == 0) return {.at = body.points[0].position};
  centre.at = centre.at / total;
  centre.velocity = centre.velocity / total;

  double momentum = 0;
  double inertia = 0;
  for (std::size_t i = 0; i < body.points.size(); ++i) {
    const Vec2 arm = body.points[i].position - centre.at;
    momentum += cross(arm, wide(body.points[i].velocity) - centre.velocity) * weight_of(i);
    inertia += length_squared(arm) * weight_of(i);
  }
  centre.angle = body.angle / exact::radians(1) + 360.0 * body.turns;
  if (const auto* soft_body = body.as<SoftBodyDef>()) centre.angle += soft_body->angle;
  centre.angular_velocity = inertia > 1e-18 ? momentum / inertia / exact::radians(1) : 0;
  return centre;
}

std::vector<LinkState> Engine::links(ObjectId id) const {
  const Body& body = model_->bodies.at(id);
  std::vector<LinkState> all(body.intact.size());
  std::ranges::transform(body.form->links, body.intact, all.begin(),
                         [](const LinkDef& link, std::uint8_t intact) {
                           return LinkState{link.a, link.b, link.rest, intact != 0};
                         });
  for (const auto& [link, along] : body.cut_places) all[link].cut_along = along;
  return all;
}

LinkState Engine::link(LinkRef link) const {
  const Body& body = model_->bodies.at(link.id);
  const LinkDef& definition = body.form->links[link.index];
  const auto cut = body.cut_places.find(link.index);
  return {definition.a, definition.b, definition.rest, body.intact[link.index] != 0,
          cut == body.cut_places.end() ? std::uint8_t{0} : cut->second};
}

std::vector<std::uint32_t> Engine::outline(ObjectId id) const {
  const Body& body = model_->bodies.at(id);
  std::vector<std::uint32_t> ring(body.hub().value_or(0));
  std::iota(ring.begin(), ring.end(), 0U);
  return ring;
}

std::vector<std::vector<std::uint32_t>> Engine::piece_outlines(ObjectId id) const {
  const Body& body = model_->bodies.at(id);
  const std::optional<std::uint32_t> hub = body.hub();
  if (!hub) return {};
  std::vector<std::vector<std::uint32_t>> outlines;
  for (Contour& contour : contours_of(body)) {
    if (contour.points != std::vector{*hub}) outlines.push_back(std::move(contour.points));
  }
  return outlines;
}

std::uint32_t Engine::pieces(ObjectId id) const {
  return static_cast<std::uint32_t>(pieces_of(model_->bodies.at(id)).size());
}

double Engine::thickness(ObjectId id) const { return model_->bodies.at(id).material.radius; }

bool Engine::asleep(ObjectId id) const { return model_->bodies.at(id).asleep; }

std::uint32_t Engine::topology_revision(ObjectId id) const { return model_->bodies.at(id).revision; }

JointState Engine::joint(ObjectId id) const {
  const Joint& found = model_->joints.at(id);
  if (found.definition.is_link()) return {found.tension, found.broken};
  return {length(found.force), found.broken, model_->position_of(found.definition), found.force,
          found.torque};
}

Totals Engine::totals() const { return model_->totals; }

}  // namespace weft::physics
