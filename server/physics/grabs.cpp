#include "physics/grabs.hpp"

#include "physics/state/placement.hpp"

namespace weft::physics {
namespace {

// Faster than a person can really throw, but slow enough that a jump of the pointer is harmless.
constexpr double kMaxThrowSpeed = 50;

Vec2 pointer_velocity(const Grab& grab) {
  std::vector<Vec2> history = grab.history;
  if (history.back() != grab.target) history.push_back(grab.target);
  const double seconds = static_cast<double>(std::max<std::size_t>(history.size() - 1, 1)) * kTickSeconds;
  return capped((history.back() - history.front()) / seconds, kMaxThrowSpeed);
}

}  // namespace

void grab(Engine& engine, GrabId id, PointRef point) {
  Model& model = engine.model();
  std::erase_if(model.grabs, [&](const auto& entry) { return entry.second.point == point; });
  const Vec2 position = model.position(point);
  model.grabs[id] = {point, position, {position}};
  model.layout_stale = true;
}

void drag(Engine& engine, GrabId id, Vec2 to, bool at_once) {
  if (const auto hand = engine.model().water.stirs.find(id); hand != engine.model().water.stirs.end()) {
    hand->second = {at_once ? to : hand->second.at, to};
    return;
  }
  Grab& grab = engine.model().grabs.at(id);
  grab.target = to;
  if (at_once && !engine.erased(grab.point)) carry(engine.model(), grab.point, to);
}

void release(Engine& engine, GrabId id, std::optional<Vec2> velocity) {
  Model& model = engine.model();
  if (model.water.stirs.erase(id) > 0) return;
  const Grab& grab = model.grabs.at(id);
  Body& body = model.bodies.at(grab.point.id);
  const Vec2f thrown = narrow(velocity.value_or(pointer_velocity(grab)));
  if (!body.points[grab.point.index].fixed() && !body.material.fixed && body.rigid_pins.empty()) {
    for (const std::uint32_t i : carried_with(body, grab.point.index)) body.set_velocity(i, thrown);
  }
  if (body.top_speed > 0) model.wake(body);
  model.grabs.erase(id);
  model.layout_stale = true;
}

void drop_grabs(Engine& engine) {
  engine.model().grabs.clear();
  engine.model().water.stirs.clear();
  engine.model().layout_stale = true;
}

bool has_grab(const Engine& engine, GrabId id) {
  return engine.model().grabs.contains(id) || engine.model().water.stirs.contains(id);
}

std::size_t grab_count(const Engine& engine) {
  return engine.model().grabs.size() + engine.model().water.stirs.size();
}

std::vector<GrabState> grabs_of(const Engine& engine) {
  std::vector<GrabState> all;
  all.reserve(engine.model().grabs.size());
  for (const auto& [id, grab] : engine.model().grabs) all.push_back({id, grab.point, grab.target});
  return all;
}

}  // namespace weft::physics
