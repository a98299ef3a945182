#include "commands/locks.hpp"

#include <algorithm>

namespace weft::commands {

bool is_locked_for(const Context& context, ObjectId id) {
  const auto found = context.world().objects().find(id);
  return found != context.world().objects().end() && found->second.locked && !context.caller_is_host();
}

void check_unlocked(const Context& context, ObjectId id) {
  if (!is_locked_for(context, id)) return;
  refuse(ErrorCode::forbidden, "object {} is locked, and only a host may change it{}", id,
         context.has_host() ? "" : "; this room has none, so fork it to a room of your own");
}

void check_removable(const Context& context, ObjectId id) {
  for (const ObjectId each : context.world().dependents_of(id)) check_unlocked(context, each);
  check_unlocked(context, id);
}

void check_settable(const Context& context, ObjectId id, const Json& params) {
  if (is_locked_for(context, id) && !sliders_set_all(context.world(), id, params))
    check_unlocked(context, id);
}

bool is_locked_for_undo(const Context& context, ObjectId id) {
  return is_locked_for(context, id) && context.has_host();
}

void drop_from(world::Cut& cut, const std::function<bool(ObjectId)>& test) {
  std::erase_if(cut.links, [&](LinkRef link) { return test(link.id); });
  std::erase_if(cut.places, [&](const physics::CutPlace& place) { return test(place.link.id); });
  std::erase_if(cut.joints, test);
}

std::vector<ObjectId> locked_ids(const world::World& world) {
  std::vector<ObjectId> ids;
  for (const auto& [id, object] : world.objects()) {
    if (object.locked) ids.push_back(id);
  }
  return ids;
}

}  // namespace weft::commands
