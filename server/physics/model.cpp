#include "physics/model.hpp"

namespace weft::physics {
namespace {

// Less than this, the solver corrects unnoticed.
constexpr double kLeastReelMetres = 1e-5;

}  // namespace

std::vector<Vec2> Body::places() const {
  std::vector<Vec2> all(points.size());
  std::ranges::transform(points, all.begin(), &Point::position);
  return all;
}

std::vector<std::uint32_t> Body::pins() const {
  std::vector<std::uint32_t> indices;
  for (std::uint32_t i = 0; i < points.size(); ++i) {
    if (points[i].pinned) indices.push_back(i);
  }
  return indices;
}

void Body::measure() {
  Rect extent = kNowhere;
  float fastest = 0;
  for (const Point& point : points) {
    extent = joined(extent, {point.position, point.position});
    fastest = std::max(fastest, length_squared(point.velocity));
  }
  box = grown(extent, material.radius);
  top_speed = std::sqrt(fastest);
}

void Body::reel_in(std::span<const std::uint32_t> links) {
  // A shell's links are soft enough as they are.
  if (as<Shell>() != nullptr) return;
  std::erase_if(reels, [&](const Reel& reel) { return std::ranges::binary_search(links, reel.link); });
  const bool goes_slack = as<Sheet>() != nullptr;
  for (const std::uint32_t link : links) {
    const double extra = link_length(link) - form->links[link].rest;
    if (intact[link] == 0 || (goes_slack ? extra : std::abs(extra)) < kLeastReelMetres) continue;
    reels.push_back({link, static_cast<float>(extra)});
  }
  std::ranges::sort(reels, {}, &Reel::link);
}

void Body::finish_reels() {
  for (Reel& reel : reels) {
    if (reel.extra >= 0) continue;
    const double lack = 0.999 * form->links[reel.link].rest - link_length(reel.link);
    reel.extra = static_cast<float>(std::min(-lack, 0.0));
  }
  std::erase_if(reels, [&](const Reel& reel) { return reel.extra == 0 || intact[reel.link] == 0; });
}

void Model::wake(Body& body) {
  roster_changed |= body.asleep;
  body.asleep = false;
  body.still_ticks = 0;
}

void Model::wake_near(const Rect& area) {
  constexpr double kTouchingMetres = 0.02;
  if (!any_asleep) return;
  const Rect reach = grown(area, kTouchingMetres);
  any_asleep = false;
  for (auto& [id, body] : bodies) {
    if (body.asleep && overlap(body.box, reach)) wake(body);
    any_asleep |= body.asleep;
  }
}

void Model::disturb(Body& body) {
  wake(body);
  wake_near(body.box);
  for (const ObjectId id : body.joints) wake_ends(joints.at(id).definition);
}

void Model::wake_ends(const JointDef& joint) {
  wake(bodies.at(joint.a.id));
  wake(bodies.at(joint.b.id));
}

void Model::set_intact(Body& body, std::uint32_t link, bool intact) {
  if ((body.intact[link] != 0) == intact) return;
  body.intact[link] = intact ? 1 : 0;
  totals.intact_links = intact ? totals.intact_links + 1 : totals.intact_links - 1;
  ++body.revision;
  restructured = true;
}

void Model::set_broken(Joint& joint, bool broken) {
  if (joint.broken == broken) return;
  joint.broken = broken;
  joint.tension = 0;
  totals.intact_links = broken ? totals.intact_links - 1 : totals.intact_links + 1;
  restructured = true;
}

bool Model::is_slow(const JointDef& spring) const {
  // The square of its frequency, in radians a substep.
  constexpr double kFastest = 0.05;
  double give = 0;
  for (const PointRef end : {spring.a, spring.b}) {
    const auto holds = [&](const auto& entry) { return entry.second.point == end; };
    if (!point(end).pinned || std::ranges::any_of(grabs, holds)) give += 1 / bodies.at(end.id).point_mass();
  }
  const double seconds = kTickSeconds / parameters.substeps;
  return spring.newtons_per_metre * give * seconds * seconds <= kFastest;
}

void Model::reel_in(Joint& joint) const {
  const JointDef& definition = joint.definition;
  const double extra =
      distance(point(definition.a).position, point(definition.b).position) - definition.length;
  const double wrong_by = definition.type == JointType::string ? extra : std::abs(extra);
  joint.extra = definition.type == JointType::spring || wrong_by < kLeastReelMetres ? 0 : extra;
}

}  // namespace weft::physics
