#include "physics/engine.hpp"

#include "physics/engine_state.hpp"
#include "physics/placement.hpp"

namespace weft::physics {
namespace {

// Faster than a hand can really throw, but slow enough that a jump of the pointer is harmless.
constexpr double kMaxThrowSpeed = 50;

Vec2 pointer_velocity(const Grab& grab) {
  std::vector<Vec2> trail = grab.trail;
  if (trail.back() != grab.target) trail.push_back(grab.target);
  const double seconds = static_cast<double>(std::max<std::size_t>(trail.size() - 1, 1)) * kTickSeconds;
  return capped((trail.back() - trail.front()) / seconds, kMaxThrowSpeed);
}

void set_member(std::set<std::uint32_t>& set, std::uint32_t index, bool member) {
  if (member) {
    set.insert(index);
  } else {
    set.erase(index);
  }
}

void set_point_erased(Model& model, Body& body, std::uint32_t index, bool erased) {
  Point& point = body.points[index];
  if (point.erased == erased) return;
  if (point.pinned) body.erased_pins.insert(index);
  point = {
      .position = point.position, .pinned = !erased && body.erased_pins.erase(index) > 0, .erased = erased};
  model.totals.points = erased ? model.totals.points - 1 : model.totals.points + 1;
}

// Takes out the links and joints that have an erased end, and puts back those that no longer have one.
void follow_erasure(Model& model, Body& body) {
  std::vector<std::uint32_t> mended;
  for (std::uint32_t link = 0; link < body.intact.size(); ++link) {
    if (body.has_erased_end(link)) {
      if (body.intact[link] != 0) body.erased_links.insert(link);
      model.set_intact(body, link, false);
    } else if (body.erased_links.erase(link) > 0) {
      model.set_intact(body, link, true);
      mended.push_back(link);
    }
  }
  body.reel_in(mended);
  for (const ObjectId id : body.joints) {
    Joint& joint = model.joints.at(id);
    const bool was_detached = joint.detached;
    model.request_broken(joint, joint.broken && !was_detached);
    if (was_detached) model.reel_in(joint);
  }
}

void remove_body(Model& model, Body& body) {
  const ObjectId id = body.id;
  model.wake_near(body.box);
  std::erase_if(model.grabs, [&](const auto& entry) { return entry.second.point.id == id; });
  model.totals.points -= body.points.size() - body.erased().size();
  model.totals.links -= body.intact.size();
  model.totals.intact_links -= static_cast<std::size_t>(std::ranges::count(body.intact, 1));
  model.bodies.erase(id);
  model.roster_changed = true;
}

void remove_joint(Model& model, ObjectId id) {
  Joint& joint = model.joints.at(id);
  model.wake_ends(joint.definition);
  model.set_broken(joint, true);
  for (const PointRef end : {joint.definition.a, joint.definition.b})
    std::erase(model.bodies.at(end.id).joints, id);
  --model.totals.links;
  model.joints.erase(id);
}

template <class Definition>
void set_solid(Model& model, ObjectId id, const Definition& definition) {
  if (const auto before = model.solids.box(id)) model.wake_near(*before);
  model.solids.set(id, definition);
  if (const auto after = model.solids.box(id)) model.wake_near(*after);
}

}  // namespace

Engine::Engine() : state_(std::make_unique<State>()) {}
Engine::Engine(const Engine& other) : Engine() {
  state_->model = other.state_->model;
  state_->model.restructured = state_->model.roster_changed = true;
}
Engine::Engine(Engine&& other) noexcept = default;
Engine& Engine::operator=(const Engine& other) { return *this = Engine(other); }
Engine& Engine::operator=(Engine&& other) noexcept = default;
Engine::~Engine() = default;

void Engine::configure(const Parameters& parameters) {
  Model& model = state_->model;
  if (parameters == model.parameters) return;
  model.parameters = parameters;
  model.solids.set_bounds(parameters.bounds, parameters.friction);
  model.restructured = true;
  for (auto& [id, body] : model.bodies) model.wake(body);
  model.any_asleep = false;
  for (auto& [id, body] : model.bodies) fit_in_bounds(model, body);
}

Breakage Engine::step(double time, std::span<const Acceleration> accelerations) {
  return state_->solver.step(state_->model, time, accelerations);
}

void Engine::add_body(ObjectId id, const BodyDef& body) {
  Model& model = state_->model;
  Body& added = model.bodies[id];
  added.id = id;
  added.form = std::make_shared<const Form>(body.form);
  added.material = body.material;
  added.intact.assign(body.form.links.size(), 1);
  added.points.reserve(body.form.points.size());
  for (const Vec2 position : body.form.points) added.points.push_back({position, narrow(body.velocity)});
  for (const std::uint32_t pin : body.pins)
    added.points[pin] = {.position = body.form.points[pin], .pinned = true};
  added.measure();

  model.totals.points += added.points.size();
  model.totals.links += added.intact.size();
  model.totals.intact_links += added.intact.size();
  model.restructured = model.roster_changed = true;
  model.wake_near(added.box);
}

void Engine::set_shape(ObjectId id, const ShapeDef& shape) { set_solid(state_->model, id, shape); }

void Engine::set_terrain(ObjectId id, const HeightMap& terrain) { set_solid(state_->model, id, terrain); }

void Engine::set_joint(ObjectId id, const JointDef& joint) {
  Model& model = state_->model;
  Joint fresh{joint};
  model.reel_in(fresh);
  bool broken = false;
  if (const auto old = model.joints.find(id); old != model.joints.end()) {
    broken = old->second.broken && !old->second.detached;
    fresh.tension = old->second.tension;
    remove_joint(model, id);
  }
  for (const PointRef end : {joint.a, joint.b}) {
    std::vector<ObjectId>& joints = model.bodies.at(end.id).joints;
    const auto place = std::ranges::lower_bound(joints, id);
    if (place == joints.end() || *place != id) joints.insert(place, id);
  }
  ++model.totals.links;
  ++model.totals.intact_links;
  model.request_broken(model.joints[id] = fresh, broken);
  model.restructured = true;
  model.wake_ends(joint);
}

void Engine::remove(ObjectId id) {
  Model& model = state_->model;
  if (const auto body = model.bodies.find(id); body != model.bodies.end()) {
    remove_body(model, body->second);
    model.restructured = true;
  } else if (model.joints.contains(id)) {
    remove_joint(model, id);
  } else if (const auto box = model.solids.box(id)) {
    model.wake_near(*box);
    model.solids.remove(id);
  }
}

void Engine::set_intact(std::span<const LinkRef> links, bool intact) {
  Model& model = state_->model;
  std::map<ObjectId, std::vector<std::uint32_t>> changed;
  for (const LinkRef link : links) {
    Body& body = model.bodies.at(link.id);
    if (body.has_erased_end(link.index)) {
      set_member(body.erased_links, link.index, intact);
      continue;
    }
    if ((body.intact[link.index] != 0) != intact) changed[link.id].push_back(link.index);
    model.set_intact(body, link.index, intact);
  }
  for (auto& [id, indices] : changed) {
    Body& body = model.bodies.at(id);
    std::ranges::sort(indices);
    body.reel_in(indices);
    model.disturb(body);
  }
}

void Engine::set_joint_broken(ObjectId id, bool broken) {
  Model& model = state_->model;
  Joint& joint = model.joints.at(id);
  const bool was_broken = joint.broken;
  model.request_broken(joint, broken);
  if (joint.broken == was_broken) return;
  model.reel_in(joint);
  model.wake_ends(joint.definition);
}

void Engine::set_pinned(PointRef point, bool pinned) {
  Model& model = state_->model;
  Body& body = model.bodies.at(point.id);
  if (body.points[point.index].erased) return set_member(body.erased_pins, point.index, pinned);
  if (body.points[point.index].pinned == pinned) return;
  body.points[point.index].pinned = pinned;
  body.points[point.index].velocity = {};
  body.measure();
  ++body.revision;
  model.restructured = true;
  model.disturb(body);
}

void Engine::set_erased(ObjectId id, std::span<const std::uint32_t> points, bool erased) {
  Model& model = state_->model;
  Body& body = model.bodies.at(id);
  model.disturb(body);
  for (const std::uint32_t index : points) set_point_erased(model, body, index, erased);
  follow_erasure(model, body);
  std::erase_if(model.grabs, [&](const auto& entry) { return model.point(entry.second.point).erased; });
  body.measure();
  ++body.revision;
  model.restructured = true;
  fit_in_bounds(model, body);
  model.wake_near(body.box);
}

void Engine::set_material(ObjectId id, const Material& material) {
  Model& model = state_->model;
  Body& body = model.bodies.at(id);
  if (body.material == material) return;
  model.disturb(body);
  body.bulk_owed = std::max(0.0, body.bulk_owed + material.bulk - body.material.bulk);
  body.material = material;
  body.measure();
  model.wake_near(body.box);
  model.restructured = true;
}

void Engine::set_velocity(ObjectId id, Vec2 velocity) {
  Body& body = state_->model.bodies.at(id);
  for (Point& point : body.points) point.velocity = point.fixed() ? Vec2f{} : narrow(velocity);
  body.measure();
  state_->model.disturb(body);
}

void Engine::place(PointRef point, Vec2 at) {
  Model& model = state_->model;
  Body& body = model.bodies.at(point.id);
  std::vector<Vec2> places = body.places();
  places[point.index] = model.parameters.bounds.clamp(at);
  relocate(model, body, places);
}

void Engine::grab(GrabId id, PointRef point) {
  Model& model = state_->model;
  std::erase_if(model.grabs, [&](const auto& entry) { return entry.second.point == point; });
  const Vec2 position = model.point(point).position;
  model.grabs[id] = {point, position, {position}};
  model.restructured = true;
}

void Engine::drag(GrabId id, Vec2 to, bool at_once) {
  Grab& grab = state_->model.grabs.at(id);
  grab.target = to;
  if (at_once && !erased(grab.point)) carry(state_->model, grab.point, to);
}

void Engine::release(GrabId id, std::optional<Vec2> velocity) {
  Model& model = state_->model;
  const Grab& grab = model.grabs.at(id);
  Body& body = model.bodies.at(grab.point.id);
  const Vec2f thrown = narrow(velocity.value_or(pointer_velocity(grab)));
  if (!body.points[grab.point.index].fixed()) {
    for (const std::uint32_t i : carried_with(body, grab.point.index)) body.points[i].velocity = thrown;
  }
  body.measure();
  if (body.top_speed > 0) model.wake(body);
  model.grabs.erase(id);
  model.restructured = true;
}

void Engine::drop_grabs() {
  state_->model.grabs.clear();
  state_->model.restructured = true;
}

}  // namespace weft::physics
