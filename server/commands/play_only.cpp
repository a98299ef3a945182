#include "commands/play_only.hpp"

#include <algorithm>
#include <array>

#include "commands/methods/rows.hpp"
#include "commands/sliders.hpp"

namespace weft::commands {
namespace {

// Whatever their params, these only run the world or move what is in it, and a reset takes all that back.
constexpr auto kPlayMethods = std::to_array<std::string_view>(
    {"world.pause", "world.resume", "world.step", "world.set_speed", "world.reset", "history.seek", "grab",
     "drag", "release", "object.push", "keyboard.set"});

constexpr std::string_view kPlayRule = "the host lets editors only play, grab and use the lesson's sliders";

}  // namespace

void check_play_only(const world::World& world, const Method& method, const Json& params) {
  if (std::ranges::count(kPlayMethods, method.name) > 0) return;
  const bool sets_object = method.name == "object.set" || method.name == "object.rebuild";
  if (!sets_object && method.name != "world.set")
    refuse(ErrorCode::forbidden, "{}, so {} is for a host", kPlayRule, method.name);
  const Json& named = named_params(params);
  if (sets_object ? !sliders_set_all(world, id_in(named), named) : !sliders_set_settings(world, named))
    refuse(ErrorCode::forbidden, "{}, and no slider makes this change", kPlayRule);
}

}  // namespace weft::commands
