// Adding, changing and removing a World's objects.

#include <algorithm>

#include "core/archive.hpp"
#include "physics/saving.hpp"
#include "world/check_fields.hpp"
#include "world/world.hpp"

namespace weft::world {

const Object& World::object(ObjectId id) const {
  const auto found = objects_.find(id);
  if (found == objects_.end()) refuse(ErrorCode::not_found, "there is no object with id {}", id);
  return found->second;
}

bool World::has_joint(ObjectId id) const {
  const auto found = objects_.find(id);
  return found != objects_.end() && kind_of(found->second.definition).part == SolverPart::joint;
}

const std::string& World::shown_color(ObjectId id) const {
  const std::string* from_event = systems_.event_color(id);
  return from_event != nullptr ? *from_event : object(id).color;
}

Object World::complete(const Object& object) const {
  check_value("color", object.color, accepts::Color{});
  check_value("name", object.name, accepts::Text{limits::kObjectNameLength});
  for (const PointRef anchor : anchors(object.definition)) check_point(anchor);
  return {world::complete(object.definition, engine_), object.color, object.name};
}

ObjectId World::spawn(const Object& object, std::optional<ObjectId> id) {
  const ObjectId new_id = id.value_or(next_id_);
  check_free(new_id);
  Object completed = complete(object);

  // The cost comes before the place, so that what is far too large is told so.
  Budget budget = budget_;
  budget.add(completed);
  budget.check(settings_);
  budget.check_formulas(budget_);
  check_placement(completed.definition, settings_.bounds);
  budget.reserve_growth(budget_);

  insert(new_id, std::move(completed));
  return new_id;
}

void World::change(ObjectId id, const Object& object) {
  const Definition& before = this->object(id).definition;
  if (before.index() != object.definition.index()) {
    refuse(ErrorCode::invalid_params, "kind cannot change: object {} is of kind {}", id,
           kind_of(before).name);
  }
  Object after = complete(object);
  const bool recolored = after.color != shown_color(id);
  if (!recolored) after.color = this->object(id).color;
  Budget budget = budget_;
  budget.remove(this->object(id));
  budget.add(after);
  budget.check(settings_);
  budget.check_formulas(budget_);

  if (const auto fixed = changed_fixed_field(before, after.definition)) {
    refuse(ErrorCode::invalid_params, "{} cannot change once the object exists; remove it and spawn another",
           *fixed);
  }

  budget.reserve_growth(budget_);
  change_object(before, after.definition, id, engine_, systems_);
  if (recolored) systems_.forget_event_color(id);
  budget_ = budget;
  objects_.at(id) = std::move(after);
  ++revision_;
}

void World::repeat(ObjectId id, const Repeated& which) {
  world::repeat(object(id).definition, id, engine_, which);
  ++revision_;
}

void World::remove(ObjectId id) {
  for (const ObjectId dependent : dependents_of(id)) erase(dependent);
  erase(id);
}

std::vector<ObjectImage> World::images(ObjectId id) const {
  std::vector<ObjectId> ids = dependents_of(id);
  ids.insert(ids.begin(), id);

  std::vector<ObjectImage> result;
  for (const ObjectId each : ids) {
    Writer state;
    save_state_of(each, state);
    result.push_back({each, objects_.at(each), state.take(), true});
  }
  return result;
}

void World::restore(std::span<const ObjectImage> images) {
  for (const ObjectImage* image : try_out(images)) insert_image(*image, complete(image->object));
}

// An image may be damaged, which shows only once its object is half built. So all are first built in worlds
// of their own. Gives the images that are to come back.
std::vector<const ObjectImage*> World::try_out(std::span<const ObjectImage> images) const {
  World trial(limits());
  trial.use_settings(settings_);
  const auto home_of = [&](PointRef anchor) -> const World& {
    return trial.objects_.contains(anchor.id) ? trial : *this;
  };
  const auto exists = [&](PointRef anchor) { return home_of(anchor).engine_.has_body(anchor.id); };
  Budget budget = budget_;
  std::set<ObjectId> ids;
  std::vector<const ObjectImage*> fitting;
  for (const ObjectImage& image : images) {
    const bool came_along = &image != images.data();
    if (came_along && !std::ranges::all_of(anchors(image.object.definition), exists)) continue;
    check_free(image.id);
    if (!ids.insert(image.id).second) refuse(ErrorCode::already_exists, "id {} is taken", image.id);

    // A ball stands in for each point that it is anchored on, which may be one of a large cloth.
    std::optional<World> stand_ins;
    Object object = image.object;
    std::map<PointRef, ObjectId> balls;
    for (PointRef* anchor : mutable_anchors(object.definition)) {
      const World& home = home_of(*anchor);
      home.check_point(*anchor);
      if (!stand_ins) stand_ins.emplace(limits());
      const auto [ball, is_new] = balls.try_emplace(*anchor, image.id + 1 + balls.size());
      if (is_new) stand_ins->insert(ball->second, {Ball{.at = home.engine_.position(*anchor), .mass = 1}});
      *anchor = {ball->second};
    }

    World& place = stand_ins ? *stand_ins : trial;
    object = place.complete(object);
    make_room_for(object, budget);
    place.insert_image(image, std::move(object));
    fitting.push_back(&image);
  }
  return fitting;
}

void World::insert_image(const ObjectImage& image, Object completed) {
  insert(image.id, std::move(completed));
  Reader state(image.state, image.state_is_chunk ? Layout::chunks : Layout::bare);
  load_state_of(image.id, state);
}

// Adds the object to a copy of the budget, or refuses.
void World::make_room_for(const Object& completed, Budget& budget) const {
  const Budget before = budget;
  budget.add(completed);
  budget.check(settings_);
  budget.reserve_growth(before);
}

void World::check_free(ObjectId id) const {
  if (id == 0 || id > limits::kMaxObjectId) {
    refuse(ErrorCode::invalid_params, "id is {}; it must be from 1 to {}", id, limits::kMaxObjectId);
  }
  if (objects_.contains(id)) refuse(ErrorCode::already_exists, "id {} is taken", id);
}

// Dependents go last, since one may have a lower id than the bodies that it is anchored on.
void World::insert_missing(const std::map<ObjectId, Object>& objects, Source source) {
  for (const bool dependents : {false, true}) {
    for (const auto& [id, object] : objects) {
      if (kind_of(object.definition).is_dependent() == dependents && !objects_.contains(id)) {
        insert_checked(id, object);
        if (source == Source::visitor) budget_.check_formulas(Budget(limits()));
      }
    }
  }
}

// For an object that was here before. The bounds may have moved since, so its place is not checked.
void World::insert_checked(ObjectId id, const Object& object) {
  check_free(id);
  Object completed = complete(object);
  Budget budget = budget_;
  make_room_for(completed, budget);
  insert(id, std::move(completed));
}

void World::insert(ObjectId id, Object object) {
  add_object(object.definition, id, engine_, systems_);
  budget_.add(object);
  for (const PointRef anchor : anchors(object.definition)) dependents_.emplace(anchor.id, id);
  objects_.emplace(id, std::move(object));
  next_id_ = std::max(next_id_, id + 1);
  ++revision_;
}

void World::erase(ObjectId id) {
  const auto node = objects_.extract(id);
  const Definition& definition = node.mapped().definition;
  if (kind_of(definition).is_system) systems_.remove(id);
  if (kind_of(definition).part != SolverPart::none) engine_.remove(id);
  for (const PointRef anchor : anchors(definition)) dependents_.erase({anchor.id, id});
  budget_.remove(node.mapped());
  ++revision_;
}

std::vector<ObjectId> World::dependents_of(ObjectId id) const {
  std::vector<ObjectId> dependents;
  if (kind_of(object(id).definition).part != SolverPart::body) return dependents;
  for (auto each = dependents_.lower_bound({id, 0}); each != dependents_.end() && each->first == id; ++each) {
    dependents.push_back(each->second);
  }
  return dependents;
}

}  // namespace weft::world
