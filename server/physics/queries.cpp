#include "physics/queries.hpp"

#include <limits>
#include <set>

#include "core/exact_math.hpp"
#include "physics/state/topology.hpp"
#include "physics/water.hpp"

namespace weft::physics {
namespace {

// Points and links that are neighbours in a body's lists lie near each other, so a search passes over whole
// runs.
constexpr std::uint32_t kRunLength = 128;
// Far more than rounding can move the edge of an area.
constexpr double kSearchMarginMetres = 1e-6;

// Calls `visit(index)` for those of `count` items whose run is near the area. `runs` keeps the runs' boxes.
template <class BoxOf, class Visit>
void search_runs(std::vector<Rect>& runs, std::size_t count, const BoxOf& box_of, const Rect& area,
                 const Visit& visit) {
  if (runs.empty() && count > kRunLength) {
    runs.assign((count + kRunLength - 1) / kRunLength, kNowhere);
    for (std::uint32_t i = 0; i < count; ++i) runs[i / kRunLength] = joined(runs[i / kRunLength], box_of(i));
  }
  const Rect near = grown(area, kSearchMarginMetres);
  for (std::uint32_t first = 0; first < count; first += kRunLength) {
    if (!runs.empty() && !overlap(runs[first / kRunLength], near)) continue;
    for (std::uint32_t i = first; i < std::min<std::size_t>(first + kRunLength, count); ++i) visit(i);
  }
}

// In id order.
std::vector<const Body*> bodies_near(const Model& model, const Rect& area) {
  std::vector<const Body*> found;
  model.body_index.search(
      model.bodies, [](const Body& body) { return std::optional(body.box); }, area,
      [&](ObjectId /*id*/, const Body& body) { found.push_back(&body); });
  if (!std::ranges::is_sorted(found, {}, &Body::id)) std::ranges::sort(found, {}, &Body::id);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

// Adds the body's intact links near `area` for which `test(link)` holds.
template <class Test>
void add_links(const Body& body, const Rect& area, const Test& test, std::vector<LinkRef>& found) {
  const std::vector<LinkDef>& links = body.form->links;
  const auto box_of_link = [&](std::uint32_t i) {
    return spanning(body.points[links[i].a].position, body.points[links[i].b].position);
  };
  search_runs(body.link_runs, links.size(), box_of_link, area, [&](std::uint32_t i) {
    if (body.intact[i] != 0 && test(links[i])) found.push_back({body.id, i});
  });
}

// The intact links near `area` for which `test(a, b)` holds of their ends.
template <class Test>
std::vector<LinkRef> links_where(const Model& model, const Rect& area, const Test& test) {
  std::vector<LinkRef> found;
  for (const Body* body : bodies_near(model, area)) {
    const auto holds = [&](const LinkDef& link) {
      return test(body->points[link.a].position, body->points[link.b].position);
    };
    add_links(*body, area, holds, found);
  }
  return found;
}

// Likewise the joints that are whole, in id order.
template <class Test>
std::vector<ObjectId> joints_where(const Model& model, const Rect& area, const Test& test) {
  std::set<ObjectId> found;
  const auto box_of_joint = [&](const Joint& joint) { return std::optional(model.box_of(joint.definition)); };
  model.joint_index.search(
      model.joints, box_of_joint, grown(area, kSearchMarginMetres), [&](ObjectId id, const Joint& joint) {
        const JointDef& ends = joint.definition;
        if (!joint.broken && ends.is_link() && test(model.position(ends.a), model.position(ends.b)))
          found.insert(id);
      });
  return {found.begin(), found.end()};
}

// Touching counts, so that a slice made of many short strokes cannot slip through at their joins.
bool segments_meet(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  const double turn = cross(b - a, d - c);
  if (turn == 0) return false;
  const double along_first = cross(c - a, d - c) / turn;
  const double along_second = cross(c - a, b - a) / turn;
  return along_first >= 0 && along_first <= 1 && along_second >= 0 && along_second <= 1;
}

double distance_to_rigid(const Body& body, Vec2 at) {
  return body.shape->distance_to(unrotated(at - body.points[0].position, body.axis));
}

// Calls `visit(from, to, radius)` for each edge of each part, in the world.
template <class Visit>
void each_rigid_edge(const Body& body, const Visit& visit) {
  for (const ConvexPart& part : body.as<RigidDef>()->parts) {
    Vec2 from = body.points[0].position + body.arm(part.corners.back());
    for (const Vec2 corner : part.corners) {
      const Vec2 to = body.points[0].position + body.arm(corner);
      visit(std::exchange(from, to), to, part.radius);
    }
  }
}

// A pin within reach, or else the body's nearest point.
PointRef point_on_rigid(const Engine& engine, const Body& body, Vec2 at, double reach) {
  // Beyond this share of the body's size a pin would leave no room to take hold beside it.
  constexpr double kPinShare = 0.2;
  const auto away = [&](const RigidPin& pin) { return distance(pin.place, at); };
  const auto pin = std::ranges::min_element(body.rigid_pins, {}, away);
  if (pin != body.rigid_pins.end() && away(*pin) <= std::min(reach, kPinShare * length(body.box.size())))
    return {body.id, 0, pin->offset};
  Vec2 nearest = at;
  double least = distance_to_rigid(body, at) > 0 ? std::numeric_limits<double>::infinity() : 0;
  each_rigid_edge(body, [&](Vec2 from, Vec2 to, double radius) {
    const Vec2 foot = from + (to - from) * std::clamp(along(at - from, to - from), 0.0, 1.0);
    if (least == 0 || distance(foot, at) - radius >= least) return;
    least = distance(foot, at) - radius;
    nearest = foot + unit_or(at - foot, {}) * radius;
  });
  return engine.point_at(body.id, nearest);
}

bool rigid_overlaps(const Body& body, const Rect& area) {
  bool any = distance_to_rigid(body, area.min) == 0;
  each_rigid_edge(body, [&](Vec2 from, Vec2 to, double radius) {
    any = any || overlaps(ShapeDef::segment(from, to, radius, 0), area);
  });
  return any;
}

bool body_overlaps(const Body& body, const Rect& area) {
  if (body.shape) return rigid_overlaps(body, area);
  const std::vector<Vec2> positions = body.positions();
  const auto touches = [&](Vec2 a, Vec2 b) {
    return overlap(grown(spanning(a, b), body.material.radius), area) &&
           overlaps(ShapeDef::segment(a, b, body.material.radius, 0), area);
  };
  const auto lies_there = [&](const Point& p) { return !p.erased && touches(p.position, p.position); };
  if (std::ranges::any_of(body.points, lies_there)) return true;
  for (std::size_t i = 0; i < body.intact.size(); ++i) {
    const LinkDef& link = body.form->links[i];
    if (body.intact[i] != 0 && touches(positions[link.a], positions[link.b])) return true;
  }
  // What is left is an area that lies wholly within the body.
  bool within_outline = false;
  for (const Contour& contour : contours_of(body)) {
    std::vector<Vec2> line(contour.points.size());
    std::ranges::transform(contour.points, line.begin(), [&](std::uint32_t i) { return positions[i]; });
    if (contour.closed && encloses(line, area.min)) return true;
    for (std::size_t i = 1; i < line.size(); ++i) {
      within_outline ^= crosses(line[i - 1], line[i], area.min, {body.box.max.x + 1, area.min.y});
    }
  }
  return within_outline && body.traits().is_surface;
}

}  // namespace

std::optional<PointRef> nearest_point(const Engine& engine, Vec2 at, double radius) {
  std::optional<PointRef> nearest;
  double least = radius;
  const Rect area = around(at, radius);
  for (const Body* body : bodies_near(engine.model(), area)) {
    if (body->shape) {
      // Anywhere on a rigid body counts as just within reach, so that a point which lies on it comes first.
      if (distance_to_rigid(*body, at) > 0 || (nearest && least < radius)) continue;
      nearest = point_on_rigid(engine, *body, at, radius);
      continue;
    }
    const bool is_disc = body->traits().is_disc;
    const auto box_of_point = [&](std::uint32_t i) { return around(body->points[i].position, 0); };
    search_runs(body->point_runs, body->points.size(), box_of_point, area, [&](std::uint32_t i) {
      if (body->points[i].erased) return;
      const double away = distance(at, body->points[i].position);
      // A ball can be picked anywhere on its disc, however far that is from its centre.
      const double rank = is_disc && away <= body->material.radius ? std::min(away, radius) : away;
      if (rank > least || (nearest && rank == least)) return;
      least = rank;
      nearest = PointRef{body->id, i};
    });
  }
  if (nearest) return nearest;
  for (const Body* body : bodies_near(engine.model(), area)) {
    if (!body->shape || distance_to_rigid(*body, at) > least) continue;
    least = distance_to_rigid(*body, at);
    nearest = point_on_rigid(engine, *body, at, radius);
  }
  return nearest;
}

std::vector<LinkRef> links_crossing(const Engine& engine, Vec2 from, Vec2 to) {
  return links_where(engine.model(), spanning(from, to),
                     [&](Vec2 a, Vec2 b) { return crosses(a, b, from, to); });
}

std::vector<LinkRef> links_near(const Engine& engine, Vec2 at, double radius) {
  return links_where(engine.model(), around(at, radius),
                     [&](Vec2 a, Vec2 b) { return length_squared((a + b) / 2 - at) <= radius * radius; });
}

std::vector<LinkRef> links_between(const Engine& engine, ObjectId id, std::uint32_t a, std::uint32_t b) {
  const Body& body = engine.model().bodies.at(id);
  const auto joins_them = [&](const LinkDef& link) {
    return std::minmax(link.a, link.b) == std::minmax(a, b);
  };
  std::vector<LinkRef> found;
  add_links(body, around(body.points[a].position, 0), joins_them, found);
  return found;
}

std::vector<ObjectId> joints_crossing(const Engine& engine, Vec2 from, Vec2 to) {
  return joints_where(engine.model(), spanning(from, to),
                      [&](Vec2 a, Vec2 b) { return segments_meet(a, b, from, to); });
}

std::vector<ObjectId> joints_near(const Engine& engine, Vec2 at, double radius) {
  return joints_where(engine.model(), around(at, radius),
                      [&](Vec2 a, Vec2 b) { return distance((a + b) / 2, at) <= radius; });
}

std::vector<ObjectId> overlapping(const Engine& engine, const Rect& area) {
  std::vector<ObjectId> ids = engine.model().solids.overlapping(area);
  for (const Body* body : bodies_near(engine.model(), area)) {
    if (body_overlaps(*body, area)) ids.push_back(body->id);
  }
  std::ranges::sort(ids);
  return ids;
}

double longest_sweep(const Engine& engine, std::optional<ObjectId> id) {
  return engine.model().solids.longest_sweep(id);
}

std::vector<ObjectId> linked_bodies(const Engine& engine, ObjectId id) {
  const Model& model = engine.model();
  std::set<ObjectId> reached{id};
  std::vector<ObjectId> waiting{id};
  while (!waiting.empty()) {
    const Body& body = model.bodies.at(waiting.back());
    waiting.pop_back();
    for (const ObjectId each : body.joints) {
      const Joint& joint = model.joints.at(each);
      const PointRef far = joint.definition.a.id == body.id ? joint.definition.b : joint.definition.a;
      // No pull passes a pin.
      if (!joint.broken && !model.point(far).pinned && reached.insert(far.id).second)
        waiting.push_back(far.id);
    }
  }
  return {reached.begin(), reached.end()};
}

std::optional<Centre> water_centre(const Engine& engine, ObjectId id) {
  const std::span<const WaterParticle> particles = particles_of(engine, id);
  if (particles.empty()) return std::nullopt;
  Centre centre;
  for (const WaterParticle& particle : particles) {
    centre.at += particle.position;
    centre.velocity += wide(particle.velocity);
  }
  centre.at = centre.at / static_cast<double>(particles.size());
  centre.velocity = centre.velocity / static_cast<double>(particles.size());
  double turning = 0;
  double inertia = 0;
  for (const WaterParticle& particle : particles) {
    turning += cross(particle.position - centre.at, wide(particle.velocity));
    inertia += length_squared(particle.position - centre.at);
  }
  if (inertia > 0) centre.angular_velocity = turning / inertia / exact::radians(1);
  return centre;
}

double tap_rate(const Engine& engine, std::optional<ObjectId> id) {
  const auto& taps = engine.model().water.taps;
  if (id) return taps.at(*id).definition.rate;
  double rate = 0;
  for (const auto& [each, tap] : taps) rate += tap.definition.rate;
  return rate;
}

}  // namespace weft::physics
