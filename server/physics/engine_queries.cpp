#include <numeric>

#include "core/exact_math.hpp"
#include "physics/engine_state.hpp"
#include "physics/topology.hpp"

namespace weft::physics {
namespace {

// The intact links near `area` for which `test(a, b)` holds of their ends.
template <class Test>
std::vector<LinkRef> links_where(const Model& model, const Rect& area, const Test& test) {
  std::vector<LinkRef> found;
  for (const auto& [id, body] : model.bodies) {
    if (!overlap(body.box, area)) continue;
    for (std::uint32_t i = 0; i < body.intact.size(); ++i) {
      const LinkDef& link = body.form->links[i];
      if (body.intact[i] != 0 && test(body.points[link.a].position, body.points[link.b].position)) {
        found.push_back({id, i});
      }
    }
  }
  return found;
}

bool body_overlaps(const Body& body, const Rect& area) {
  const std::vector<Vec2> places = body.places();
  const auto touches = [&](Vec2 a, Vec2 b) {
    return overlap(grown(spanning(a, b), body.material.radius), area) &&
           overlaps(ShapeDef::segment(a, b, body.material.radius, 0), area);
  };
  const auto lies_there = [&](const Point& p) { return !p.erased && touches(p.position, p.position); };
  if (std::ranges::any_of(body.points, lies_there)) return true;
  for (std::size_t i = 0; i < body.intact.size(); ++i) {
    const LinkDef& link = body.form->links[i];
    if (body.intact[i] != 0 && touches(places[link.a], places[link.b])) return true;
  }
  // What is left is an area that lies wholly within the body.
  bool within_sheet = false;
  for (const Contour& contour : contours_of(body)) {
    std::vector<Vec2> line(contour.points.size());
    std::ranges::transform(contour.points, line.begin(), [&](std::uint32_t i) { return places[i]; });
    if (contour.closed && encloses(line, area.min)) return true;
    for (std::size_t i = 1; i < line.size(); ++i) {
      within_sheet ^= crosses(line[i - 1], line[i], area.min, {body.box.max.x + 1, area.min.y});
    }
  }
  return within_sheet && body.as<Sheet>() != nullptr;
}

}  // namespace

std::vector<GrabState> Engine::grabs() const {
  std::vector<GrabState> all;
  all.reserve(state_->model.grabs.size());
  for (const auto& [id, grab] : state_->model.grabs) all.push_back({id, grab.point, grab.target});
  return all;
}

bool Engine::has_body(ObjectId id) const { return state_->model.bodies.contains(id); }

std::uint32_t Engine::point_count(ObjectId id) const {
  return static_cast<std::uint32_t>(state_->model.bodies.at(id).points.size());
}

std::uint32_t Engine::link_count(ObjectId id) const {
  return static_cast<std::uint32_t>(state_->model.bodies.at(id).intact.size());
}

Vec2 Engine::position(PointRef point) const { return state_->model.point(point).position; }

Vec2 Engine::velocity(PointRef point) const { return wide(state_->model.point(point).velocity); }

bool Engine::pinned(PointRef point) const { return state_->model.point(point).pinned; }

void Engine::positions(ObjectId id, std::span<Vec2f> out) const {
  std::ranges::transform(state_->model.bodies.at(id).points, out.begin(),
                         [](const Point& point) { return narrow(point.position); });
}

void Engine::velocities(ObjectId id, std::span<Vec2f> out) const {
  std::ranges::transform(state_->model.bodies.at(id).points, out.begin(), &Point::velocity);
}

std::vector<std::uint32_t> Engine::pins(ObjectId id) const { return state_->model.bodies.at(id).pins(); }

bool Engine::erased(PointRef point) const { return state_->model.point(point).erased; }

std::vector<std::uint32_t> Engine::erased(ObjectId id) const { return state_->model.bodies.at(id).erased(); }

std::vector<std::uint32_t> Engine::piece(PointRef point) const {
  for (const std::vector<std::uint32_t>& points : pieces_of(state_->model.bodies.at(point.id))) {
    if (std::ranges::binary_search(points, point.index)) return points;
  }
  return {};
}

Centre Engine::centre(ObjectId id) const {
  const Body& body = state_->model.bodies.at(id);
  Centre centre;
  double count = 0;
  for (const Point& point : body.points) {
    if (point.erased) continue;
    centre.at += point.position;
    centre.velocity += wide(point.velocity);
    ++count;
  }
  if (count == 0) return {.at = body.points[0].position};
  centre.at = centre.at / count;
  centre.velocity = centre.velocity / count;

  double momentum = 0;
  double inertia = 0;
  for (const Point& point : body.points) {
    if (point.erased) continue;
    const Vec2 arm = point.position - centre.at;
    momentum += cross(arm, wide(point.velocity) - centre.velocity);
    inertia += length_squared(arm);
  }
  centre.angle = body.angle / exact::radians(1) + 360.0 * body.turns;
  centre.angular_velocity = inertia > 1e-18 ? momentum / inertia / exact::radians(1) : 0;
  return centre;
}

std::vector<LinkState> Engine::links(ObjectId id) const {
  const Body& body = state_->model.bodies.at(id);
  std::vector<LinkState> all(body.intact.size());
  std::ranges::transform(body.form->links, body.intact, all.begin(),
                         [](const LinkDef& link, std::uint8_t intact) {
                           return LinkState{link.a, link.b, link.rest, intact != 0};
                         });
  return all;
}

std::vector<std::uint32_t> Engine::outline(ObjectId id) const {
  const Body& body = state_->model.bodies.at(id);
  std::vector<std::uint32_t> ring(body.as<Shell>() != nullptr ? body.points.size() - 1 : 0);
  std::iota(ring.begin(), ring.end(), 0U);
  return ring;
}

std::uint32_t Engine::pieces(ObjectId id) const {
  return static_cast<std::uint32_t>(pieces_of(state_->model.bodies.at(id)).size());
}

double Engine::thickness(ObjectId id) const { return state_->model.bodies.at(id).material.radius; }

bool Engine::asleep(ObjectId id) const { return state_->model.bodies.at(id).asleep; }

std::uint32_t Engine::topology_revision(ObjectId id) const { return state_->model.bodies.at(id).revision; }

JointState Engine::joint(ObjectId id) const {
  const Joint& found = state_->model.joints.at(id);
  return {found.tension, found.broken};
}

Totals Engine::totals() const { return state_->model.totals; }

Energy Engine::energy() const {
  const Model& model = state_->model;
  Energy total;
  for (const auto& [id, body] : model.bodies) {
    const double mass = body.point_mass();
    for (const Point& point : body.points) {
      if (point.fixed()) continue;
      total.kinetic += mass * length_squared(wide(point.velocity)) / 2;
      total.potential += mass * model.parameters.gravity * point.position.y;
    }
  }
  for (const auto& [id, joint] : model.joints) {
    const JointDef& spring = joint.definition;
    if (spring.type != JointType::spring || joint.broken) continue;
    const double stretch = distance(position(spring.a), position(spring.b)) - spring.length;
    // A fast spring gives way where the solver cannot hold it, and then holds only what it really pulls with.
    const double newtons = model.is_slow(spring) ? spring.newtons_per_metre * stretch : joint.tension;
    total.potential += std::abs(newtons * stretch) / 2;
  }
  return total;
}

std::optional<PointRef> Engine::nearest_point(Vec2 at, double radius) const {
  std::optional<PointRef> nearest;
  double least = radius;
  for (const auto& [id, body] : state_->model.bodies) {
    if (!overlap(body.box, around(at, radius))) continue;
    for (std::uint32_t i = 0; i < body.points.size(); ++i) {
      if (body.points[i].erased) continue;
      const double away = distance(at, body.points[i].position);
      // A bead can be picked anywhere on its disc, however far that is from its centre.
      const double rank =
          body.as<Bead>() != nullptr && away <= body.material.radius ? std::min(away, radius) : away;
      if (rank > least || (nearest && rank == least)) continue;
      least = rank;
      nearest = PointRef{id, i};
    }
  }
  return nearest;
}

std::vector<LinkRef> Engine::links_crossing(Vec2 from, Vec2 to) const {
  return links_where(state_->model, spanning(from, to),
                     [&](Vec2 a, Vec2 b) { return crosses(a, b, from, to); });
}

std::vector<LinkRef> Engine::links_near(Vec2 at, double radius) const {
  return links_where(state_->model, around(at, radius),
                     [&](Vec2 a, Vec2 b) { return length_squared((a + b) / 2 - at) <= radius * radius; });
}

std::vector<ObjectId> Engine::overlapping(const Rect& area) const {
  std::vector<ObjectId> ids = state_->model.solids.overlapping(area);
  for (const auto& [id, body] : state_->model.bodies) {
    if (overlap(body.box, area) && body_overlaps(body, area)) ids.push_back(id);
  }
  std::ranges::sort(ids);
  return ids;
}

}  // namespace weft::physics
