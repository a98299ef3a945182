#include "commands/scene/presentation.hpp"

#include <algorithm>

#include "commands/kind_json.hpp"
#include "commands/point.hpp"
#include "commands/scenes.hpp"
#include "commands/settings.hpp"

namespace weft::commands {
namespace {

constexpr Range kSliderValue{-1e9, 1e9};
constexpr Range kSliderStep{1e-9, 1e9};

// The names of the live fields that are numbers, or else of those that are switches.
std::vector<std::string_view> live_names(const AnyRecord& record, bool numbers) {
  std::vector<std::string_view> names;
  for (const AnyField& each : record.fields()) {
    const Json type = each.schema.value("type", Json());
    if (each.live && (numbers ? type == "number" || type == "integer" : type == "boolean"))
      names.push_back(each.name);
  }
  return names;
}

Type<std::string> setting_name_type(bool numbers) {
  const std::vector<std::string_view> names = live_names(settings_record().any(), numbers);
  return convert<std::string>(
      types::one_of(names), [names](std::size_t index) { return std::string(names[index]); },
      [names](const std::string& name) {
        return static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
      });
}

Record<Control> control_record() {
  return {
      field("label", &Control::label, types::text(limits::kLabelLength), "What the slider is called.")
          .required(),
      field("setting", &Control::setting, setting_name_type(true),
            "The setting that it moves. Give this or `id`."),
      field("id", &Control::id, types::object_id(), "The object whose `field` it moves."),
      field("field", &Control::field, types::text(limits::kLabelLength), "A live field that is a number."),
      field("min", &Control::min, types::number(kSliderValue), "The slider's lowest value.").required(),
      field("max", &Control::max, types::number(kSliderValue), "The slider's highest value.").required(),
      field("step", &Control::step, types::number(kSliderStep), "The slider's step."),
      field("scale", &Control::scale,
            types::reworded(types::number(kSliderValue), "a number other than 0",
                            [](double scale) { return scale != 0; }),
            "The setting or field is the slider's value times this."),
      field("switch", &Control::switch_setting, setting_name_type(false),
            "A setting to show as the slider's switch."),
  };
}

Record<View> view_record() {
  const Record<PointRef> tracer{
      field("id", &PointRef::id, types::object_id(), "A rope, cloth, soft body, ball or body.").required(),
      field("point", &PointRef::index, point_index_type(), "The point's index."),
  };
  return {
      field("cloth", &View::cloth, types::one_of({"lines", "mesh"}), "How cloth is drawn."),
      field("stress", &View::stress, types::boolean(),
            "Whether things are coloured by their stretch or their load."),
      field("grid", &View::grid, types::boolean(), "Whether the metre grid shows."),
      field("arrows", &View::arrows, types::boolean(), "Whether velocity arrows show."),
      field("tracers", &View::tracers, types::list(tracer.type(), limits::kSceneTracers),
            "Points whose paths are drawn."),
      field("camera", &View::camera, types::one_of({"front", "top", "side", "orbit"}),
            "How formula particles are seen."),
  };
}

void check_control(const Control& control, const world::World& world, const JsonPath& path) {
  if (control.setting ? control.id || control.field : !control.id || !control.field) {
    refuse(ErrorCode::invalid_params, "{} must have either setting, or id and field", path.name());
  }
  if (control.max <= control.min) (path / "max").reject(number_json(control.max), "above min");
  if (control.setting) return;
  std::vector<std::string_view> names;
  within(path, [&] { names = live_names(kind_json(world.object(*control.id).definition).fields, true); });
  if (std::ranges::find(names, *control.field) == names.end())
    (path / "field").reject(*control.field, list_names(names));
}

template <class Item, class Check>
void drop_refused(std::optional<std::vector<Item>>& items, const JsonPath& path,
                  std::vector<std::string>& warnings, Check check) {
  if (!items) return;
  std::vector<Item> kept;
  for (std::size_t i = 0; i < items->size(); ++i) {
    try {
      check((*items)[i], path[i]);
      kept.push_back(std::move((*items)[i]));
    } catch (const Refusal& refusal) {
      warnings.push_back(fmt::format("{}; {} is left out", refusal.what(), path[i].name()));
    }
  }
  items = std::move(kept);
}

}  // namespace

const Record<Presentation>& presentation_record() {
  static const Record<Presentation> record{
      field("description", &Presentation::description, types::text(limits::kSceneDescriptionLength),
            "A sentence or two about the scene."),
      field("controls", &Presentation::controls, types::list(control_record().type(), limits::kSceneControls),
            "The sliders that the page shows."),
      field("view", &Presentation::view, view_record().type(), "How the page draws the scene at first."),
      field("plots", &Presentation::plots, types::list(quantities_type(), limits::kScenePlots),
            "The plots that the page opens, each a list of quantities."),
  };
  return record;
}

std::vector<std::string> prune(Presentation& presentation, const world::World& world) {
  const JsonPath top = JsonPath::file();
  std::vector<std::string> warnings;
  drop_refused(presentation.controls, top / "controls", warnings,
               [&](const Control& control, const JsonPath& path) { check_control(control, world, path); });
  drop_refused(
      presentation.plots, top / "plots", warnings,
      [&](const std::vector<Quantity>& plot, const JsonPath& path) { check_quantities(world, plot, path); });
  if (presentation.view) {
    drop_refused(
        presentation.view->tracers, top / "view" / "tracers", warnings,
        [&](PointRef point, const JsonPath& path) { within(path, [&] { world.check_point(point); }); });
  }
  return warnings;
}

Presentation presentation_of(const world::World& world) {
  try {
    return presentation_record().read(parse_json(world.scene().presentation));
  } catch (const Refusal&) {
    // A world that no scene file made has none, and a stored one may hold anything.
    return {};
  }
}

Json presentation_json(const world::World& world) {
  return presentation_record().write(presentation_of(world));
}

}  // namespace weft::commands
