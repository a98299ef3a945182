#include "commands/sliders.hpp"

#include <algorithm>
#include <cmath>

#include "commands/kind_json.hpp"
#include "commands/objects.hpp"
#include "commands/scene/presentation.hpp"
#include "commands/settings.hpp"
#include "physics/joints.hpp"

namespace weft::commands {
namespace {

// The page gives this, in kg/m², to air that a slider sets moving while there is none.
constexpr double kUsualAirDensity = 1.2;

std::vector<Control> sliders_of(const world::World& world) {
  return presentation_of(world).controls.value_or(std::vector<Control>{});
}

std::vector<Control> sliders_on(const world::World& world, ObjectId id) {
  std::vector<Control> sliders = sliders_of(world);
  std::erase_if(sliders, [id](const Control& each) { return std::ranges::count(each.objects(), id) == 0; });
  return sliders;
}

// The values at the slider's ends, in its order.
Json slider_ends(const Control& slider) {
  const double scale = slider.scale.value_or(1);
  return Json::array({slider.min.value_or(0) * scale, slider.max.value_or(0) * scale});
}

bool is_on_slider(const Control& slider, const Json& value, bool whole_numbers) {
  if (value.is_boolean()) return true;
  if (!value.is_number() || !slider.min || !slider.max) return false;
  const Json ends = slider_ends(slider);
  const auto [low, high] = std::minmax({ends[0].get<double>(), ends[1].get<double>()});
  // The page rounds the product with the scale to twelve digits, or to a whole number.
  const double slack = whole_numbers ? 0.5 : std::max(-low, high) * 1e-11;
  return Range{low - slack, high + slack}.contains(value.get<double>());
}

bool takes_whole_numbers(const AnyRecord& record, std::string_view name) {
  const auto found = std::ranges::find(record.fields(), name, &AnyField::name);
  if (found == record.fields().end()) return false;
  const Json type = found->schema.value("type", Json());
  return std::find(type.begin(), type.end(), "integer") != type.end();
}

// Each part of a vector has a slider that reaches it, or stays as it is.
bool sliders_can_set(std::vector<Control> sliders, const AnyRecord& record, const std::string& name,
                     const Json& value, const Json& all_now) {
  std::erase_if(sliders, [&](const Control& each) { return each.field != name && each.setting != name; });
  const auto can_set = [&](std::optional<std::size_t> component, const Json& part) {
    return std::ranges::any_of(sliders, [&](const Control& each) {
      return each.component == component && is_on_slider(each, part, takes_whole_numbers(record, name));
    });
  };
  if (!value.is_array()) return can_set(std::nullopt, value);
  return std::ranges::any_of(sliders, [&](const Control& slider) {
    // A pair that is not set, such as a joint's limits, begins as the slider's ends.
    Json now = all_now.value(name, Json());
    if (now.is_null()) now = slider_ends(slider);
    if (!now.is_array() || value.size() != now.size()) return false;
    for (std::size_t i = 0; i < value.size(); ++i) {
      if (value[i] != now[i] && !can_set(i, value[i])) return false;
    }
    return true;
  });
}

// A slider on a pendulum's length also places its bob at that length from the pivot, at the angle that it
// was placed at, or was pulled aside to before the first tick.
bool rehangs(const world::World& world, ObjectId id, const Json& at, const Json& placed_at) {
  constexpr double kSlackMetres = 1e-3;
  const Type<Vec2> type = types::vector(limits::kCoordinate);
  const physics::Engine& engine = world.engine();
  return std::ranges::any_of(world.dependents_of(id), [&](ObjectId each) {
    const physics::JointDef* link = physics::find_joint(engine, each);
    if (link == nullptr || !placed_at.is_array() || !has_slider(world, each, "length")) return false;
    const auto [bob, pivot] = link->a.id == id ? std::pair(link->a, link->b) : std::pair(link->b, link->a);
    if (engine.pinned(bob) || !engine.pinned(pivot)) return false;
    const Vec2 from = engine.position(pivot);
    const Vec2 to = world.tick() == 0 ? engine.position(bob) : type.read(placed_at, {});
    const double reach = distance(from, to);
    return reach > 0 && distance(from + (to - from) * (link->length / reach),
                                 type.read(at, JsonPath() / "at")) < kSlackMetres;
  });
}

// One that stands for the page's own Gravity or Wind has that one's switch, unless it names another.
std::string switch_of(const Control& slider) {
  if (slider.switch_setting) return *slider.switch_setting;
  if (!slider.setting) return {};
  if (slider.setting == "gravity" || slider.label == "Gravity") return "gravity_enabled";
  return slider.setting == "wind" || slider.label == "Wind" ? "wind_enabled" : "";
}

// True if there is a change, and each one passes.
bool all_changes(const Json& params, const std::function<bool(const std::string&, const Json&)>& passes) {
  bool any = false;
  for (const auto& [name, value] : params.items()) {
    if (name == "id" || name == "gesture") continue;
    if (!passes(name, value)) return false;
    any = true;
  }
  return any;
}

}  // namespace

bool has_slider(const world::World& world, ObjectId id, std::string_view field) {
  return std::ranges::any_of(sliders_on(world, id), [&](const Control& each) { return each.field == field; });
}

bool sliders_set_all(const world::World& world, ObjectId id, const Json& params) {
  const std::vector<Control> sliders = sliders_on(world, id);
  const world::Object& object = world.object(id);
  const Json now = fields_json(object);
  return all_changes(params, [&](const std::string& name, const Json& value) {
    return sliders_can_set(sliders, kind_json(object.definition).fields, name, value, now) ||
           (name == "at" && rehangs(world, id, value, now.value("at", Json())));
  });
}

bool sliders_set_settings(const world::World& world, const Json& params) {
  std::vector<Control> sliders = sliders_of(world);
  std::vector<std::string> switches(sliders.size());
  std::ranges::transform(sliders, switches.begin(), switch_of);
  std::erase_if(sliders, [](const Control& each) { return !each.setting; });
  const Json now = settings_record().write(world.settings());
  const bool needs_air = params.contains("air_velocity") && now.at("air_density") == 0;
  return all_changes(params, [&](const std::string& name, const Json& value) {
    return sliders_can_set(sliders, settings_record().any(), name, value, now) ||
           (value.is_boolean() && std::ranges::count(switches, name) > 0) ||
           (needs_air && name == "air_density" && value == kUsualAirDensity);
  });
}

}  // namespace weft::commands
