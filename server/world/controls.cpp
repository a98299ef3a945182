#include "world/controls.hpp"

#include <algorithm>

#include "core/limits/forces.hpp"
#include "physics/forces.hpp"
#include "world/check_fields.hpp"
#include "world/kinds/keys.hpp"

namespace weft::world {

void Controls::set_keys(const std::vector<std::string>& keys) {
  if (keys.size() > limits::kMaxHeldKeys) {
    refuse(ErrorCode::over_limit, "{} different keys would be held; the limit is {}", keys.size(),
           limits::kMaxHeldKeys);
  }
  std::vector<std::string> names;
  for (const std::string& key : keys) {
    check_value("a key", key, accepts::Text{kKeyNameLength});
    if (!key.empty()) names.push_back(key_name(key));
  }
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  keys_ = std::move(names);
}

void Controls::add(const Push& push) {
  limits::kForce.check("force", push.force);
  limits::kPushTicks.check("ticks", push.ticks);
  if (pushes_.size() >= limits::kMaxPushes) {
    refuse(ErrorCode::over_limit, "the world has {} pushes under way, which is the limit",
           limits::kMaxPushes);
  }
  pushes_.push_back(push);
}

void Controls::before_tick(physics::Engine& engine) {
  for (Push& push : pushes_) {
    const auto steady = [force = push.force](const physics::PointSample&) { return physics::Wrench{force}; };
    physics::apply_force(engine, {.on = push.point, .at = steady});
    --push.ticks;
  }
  std::erase_if(pushes_, [](const Push& push) { return push.ticks == 0; });
}

void Controls::forget(ObjectId id) {
  std::erase_if(pushes_, [id](const Push& push) { return push.point.id == id; });
}

}  // namespace weft::world
