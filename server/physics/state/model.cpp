#include "physics/state/model.hpp"

#include <utility>

#include "core/exact_math.hpp"

namespace weft::physics {
namespace {

template <class Flag>
std::vector<std::uint32_t> points_with(const Body& body, Flag flag) {
  std::vector<std::uint32_t> indices;
  for (std::uint32_t i = 0; i < body.points.size(); ++i) {
    if (body.points[i].*flag) indices.push_back(i);
  }
  return indices;
}

// The least-squares rotation, as in shape matching (Müller et al. 2005). Positions are taken from the first
// point's, so that a body far from the origin loses no digits.
double best_fit_angle(const Body& body) {
  const std::vector<Vec2>& form = body.form->points;
  // This runs in every tick, and more points would only cost time. What erasing left may be too small to
  // sample.
  constexpr std::size_t kEnoughPoints = 1024;
  const std::size_t stride =
      body.erased_links.empty() ? std::max<std::size_t>(form.size() / kEnoughPoints, 1) : 1;
  Vec2 rotation;
  Vec2 rest_sum;
  Vec2 position_sum;
  double count = 0;
  for (std::size_t i = 0; i < form.size(); i += stride) {
    if (body.points[i].erased) continue;
    const Vec2 rest = form[i] - form[0];
    const Vec2 position = body.points[i].position - body.points[0].position;
    rotation += Vec2{dot(rest, position), cross(rest, position)};
    rest_sum += rest;
    position_sum += position;
    ++count;
  }
  if (count < 2) return 0;
  rotation -= Vec2{dot(rest_sum, position_sum), cross(rest_sum, position_sum)} / count;
  return rotation == Vec2{} ? 0 : exact::atan2(rotation.y, rotation.x);
}

}  // namespace

std::vector<Vec2> Body::positions() const {
  std::vector<Vec2> all(points.size());
  std::ranges::transform(points, all.begin(), &Point::position);
  return all;
}

std::vector<std::uint32_t> Body::pins() const { return points_with(*this, &Point::pinned); }

std::vector<std::uint32_t> Body::erased() const { return points_with(*this, &Point::erased); }

void Body::measure() {
  if (shape) {
    const Rect about = shape->box(axis);
    box = {points[0].position + about.min, points[0].position + about.max};
    top_speed = length(points[0].velocity) + std::abs(spin) * shape->lever;
    return;
  }
  Rect extent = kNowhere;
  float fastest = 0;
  for (const Point& point : points) {
    if (point.erased) continue;
    extent = joined(extent, {point.position, point.position});
    fastest = std::max(fastest, length_squared(point.velocity));
  }
  measure(extent, fastest);
}

void Body::measure(const Rect& extent, float fastest) {
  const bool all_erased = extent.min.x > extent.max.x;
  box = grown(all_erased ? around(points[0].position, 0) : extent, material.radius);
  top_speed = std::sqrt(fastest);
  if (points.size() == 1) return;
  point_runs.clear();
  link_runs.clear();
  const double before = std::exchange(angle, best_fit_angle(*this));
  if (std::abs(angle - before) > std::numbers::pi) turns += angle < before ? 1 : -1;
}

void Body::set_velocity(std::uint32_t point, Vec2f velocity) {
  const float before = std::sqrt(length_squared(std::exchange(points[point].velocity, velocity)));
  const float after = std::sqrt(length_squared(velocity));
  if (after >= top_speed) {
    top_speed = after;
  } else if (before >= top_speed) {
    measure();
  }
}

Rect Model::reach_of(const Body& body) const {
  Rect box = body.box;
  for (const ObjectId id : body.joints) {
    const Joint& joint = joints.at(id);
    if (joint.definition.solid && !joint.broken)
      box = joined(box, grown(box_of(joint.definition), kBeamRadius));
  }
  return box;
}

double Model::position_of(const JointDef& joint) const {
  const Coupling& coupling = joint.coupling;
  const Body& other = bodies.at(joint.b.id);
  if (joint.type == JointType::pulley) return distance(position(joint.a), coupling.over[0]) - coupling.origin;
  if (joint.type == JointType::slider) {
    const Vec2 axis = coupling.ground ? coupling.axis : rotated(coupling.axis, other.axis);
    return dot(axis, position(joint.a) - coupling.ground.value_or(position(joint.b)));
  }
  if (joint.type == JointType::gear) {
    const auto hinge = joints.find(coupling.hinges[0]);
    const bool is_hinge = hinge != joints.end() && hinge->second.definition.type == JointType::hinge;
    return is_hinge ? position_of(hinge->second.definition) : 0;
  }
  // A point of a rope, a cloth or a soft body has no angle of its own.
  const auto angle_of = [](const Body& body) { return body.points.size() == 1 ? body.angle : 0; };
  return angle_of(bodies.at(joint.a.id)) - (coupling.ground ? 0 : angle_of(other)) - coupling.angle;
}

void Model::moved(Body& body) {
  body.measure();
  body_index.note(body.id, body.box);
  water.note_placed(body.id, body.box);
  if (body.asleep) sleeper_index.note(body.id, body.box);
  for (const ObjectId id : body.joints) joint_index.note(id, box_of(joints.at(id).definition));
}

void Model::wake(Body& body) {
  sleepers_changed |= body.asleep;
  body.asleep = false;
  body.still_ticks = 0;
  body.tremble = {};
}

void Model::wake_near(const Rect& area) {
  // Wider than the gap between bodies that rest on each other.
  constexpr double kTouchingMetres = 0.02;
  const auto box_if_asleep = [](const Body& body) {
    return body.asleep ? std::optional(body.box) : std::nullopt;
  };
  if (water.is_near(area)) water.wake();
  sleeper_index.search(bodies, box_if_asleep, grown(area, kTouchingMetres),
                       [this](ObjectId /*id*/, Body& body) { wake(body); });
}

void Model::wake_around(Body& body) {
  wake(body);
  wake_near(reach_of(body));
  for (const ObjectId id : body.joints) wake_ends(joints.at(id).definition);
}

void Model::wake_ends(const JointDef& joint) {
  wake(bodies.at(joint.a.id));
  wake(bodies.at(joint.b.id));
  if (joint.solid) wake_near(grown(box_of(joint), kBeamRadius));
}

void Model::set_intact(Body& body, std::uint32_t link, bool intact) {
  if ((body.intact[link] != 0) == intact) return;
  body.intact[link] = intact ? 1 : 0;
  if (intact) body.cut_places.erase(link);
  body.landings.clear();
  totals.intact_links = intact ? totals.intact_links + 1 : totals.intact_links - 1;
  ++body.revision;
  layout_stale = true;
}

void Model::set_broken(Joint& joint, bool broken) {
  if (joint.broken == broken) return;
  joint.broken = broken;
  joint.tension = joint.torque = 0;
  joint.force = {};
  joint.load = {};
  if (joint.definition.is_link())
    totals.intact_links = broken ? totals.intact_links - 1 : totals.intact_links + 1;
  layout_stale = true;
}

void Model::request_broken(Joint& joint, bool broken) {
  joint.detached = !broken && (point(joint.definition.a).erased || point(joint.definition.b).erased);
  set_broken(joint, broken || joint.detached);
}

std::vector<PointRef> Model::grabbed_points() const {
  std::vector<PointRef> points;
  points.reserve(grabs.size());
  for (const auto& [id, grab] : grabs) points.push_back(grab.point);
  std::ranges::sort(points);
  return points;
}

bool Model::is_slow(const JointDef& spring, std::span<const PointRef> grabbed) const {
  // The square of its frequency, in radians a substep. Symplectic Euler is stable up to 4 for one spring, but
  // several may share a point.
  constexpr double kFastest = 0.05;
  double inverse_mass = 0;
  for (const PointRef end : {spring.a, spring.b}) {
    const Body& body = bodies.at(end.id);
    if (body.material.fixed) continue;
    if (!point(end).pinned || std::ranges::binary_search(grabbed, end))
      inverse_mass += 1 / body.point_mass(end.index);
    if (end.offset) inverse_mass += length_squared(body.local_arm(end.offset)) / body.inertia();
  }
  const double seconds = kTickSeconds / parameters.substeps;
  return spring.newtons_per_metre * inverse_mass * seconds * seconds <= kFastest;
}

}  // namespace weft::physics
