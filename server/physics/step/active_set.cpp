#include "physics/step/active_set.hpp"

namespace weft::physics {

std::span<Body* const> ActiveSet::choose(Model& model, std::span<const Acceleration> accelerations,
                                         TickMeter& meter) {
  constexpr std::uint64_t kBodyWork = 20;
  for (const auto& [id, grab] : model.grabs) model.wake(model.bodies.at(grab.point.id));
  // A field may change at any moment, so nothing in one sleeps.
  for (const Acceleration& field : accelerations) {
    meter.pace(kBodyWork * model.bodies.size());
    for (auto& [id, body] : model.bodies) {
      if (overlap(body.box, field.area)) model.wake(body);
    }
  }
  for (const Rect& path : model.solids.mover_paths()) model.wake_near(path);
  if (model.sleepers_changed) partition(model);
  // Nothing bears on a fixed body, so the islands would not tell whom it moves.
  for (Body* body : fixed_) {
    if (body->top_speed == 0 && body->spin == 0) continue;
    model.wake_around(*body);
    model.wake_near(grown(body->box, body->top_speed * kTickSeconds));
  }
  if (model.sleepers_changed) partition(model);
  if (awake_.empty() || asleep_.empty()) return awake_;
  add_sleepers(model, meter);
  return chosen_;
}

void ActiveSet::partition(Model& model) {
  model.sleepers_changed = false;
  awake_.clear();
  asleep_.clear();
  fixed_.clear();
  std::vector<Rect> boxes;
  for (auto& [id, body] : model.bodies) {
    (body.asleep ? asleep_ : awake_).push_back(&body);
    if (body.material.fixed) fixed_.push_back(&body);
    if (body.asleep) boxes.push_back(model.reach_of(body));
  }
  sleeper_tree_.build(boxes);
}

void ActiveSet::add_sleepers(Model& model, TickMeter& meter) {
  // What is struck can fly off at twice the striker's speed, so sleepers inherit their finder's reach.
  constexpr double kStruckSpeedRatio = 2;
  // For what a body at rest gains within the tick, and its envelope.
  constexpr double kLeastReachMetres = 0.05;
  std::vector<double> reaches;
  reaches.reserve(awake_.size());
  for (const Body* body : awake_)
    reaches.push_back(kStruckSpeedRatio * body->top_speed * kTickSeconds + kLeastReachMetres);
  chosen_ = awake_;
  std::vector<bool> is_chosen(asleep_.size());
  BoxTree::Harvest sleepers(sleeper_tree_);
  for (std::size_t i = 0; i < chosen_.size() && chosen_.size() < model.bodies.size(); ++i) {
    const Body& body = *chosen_[i];
    const double reach = reaches[i];
    const auto add = [&](std::size_t sleeper) {
      if (is_chosen[sleeper]) return;
      is_chosen[sleeper] = true;
      chosen_.push_back(asleep_[sleeper]);
      reaches.push_back(reach);
    };
    meter.spend(Load::contacts, sleepers.query(grown(model.reach_of(body), reach), add));
    for (const ObjectId id : body.joints) {
      const JointDef& joint = model.joints.at(id).definition;
      const ObjectId other = joint.a.id == body.id ? joint.b.id : joint.a.id;
      const auto found = std::ranges::lower_bound(asleep_, other, {}, &Body::id);
      if (found != asleep_.end() && (*found)->id == other)
        add(static_cast<std::size_t>(found - asleep_.begin()));
    }
  }
  std::ranges::sort(chosen_, {}, &Body::id);
}

}  // namespace weft::physics
