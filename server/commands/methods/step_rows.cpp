// `world.step`: run ticks, record quantities, stop at an event or a condition.

#include <utility>

#include "commands/measure.hpp"
#include "commands/methods/rows.hpp"
#include "commands/object_text.hpp"
#include "commands/series.hpp"
#include "commands/until.hpp"
#include "core/reserve_memory.hpp"

namespace weft::commands {
namespace {

enum class SeriesFormat : std::uint8_t { json, csv };

struct StepParams {
  int ticks = 1;
  std::optional<std::vector<Quantity>> record;
  int every = 1;
  SeriesFormat format = SeriesFormat::json;
  std::optional<std::vector<StopCause>> until;
  bool from_start = false;
};

class Stepping final : public StepJob {
 public:
  Stepping(const world::World& world, StepParams params)
      : params_(std::move(params)),
        until_(world, params_.until.value_or(std::vector<StopCause>()), JsonPath() / "until") {
    watch(world);
    if (!params_.record) return;
    // A number, and its longest text.
    constexpr std::size_t kCellBytes = sizeof(double) + 25;
    series_.columns = column_names(world, *params_.record);
    const std::size_t cells =
        series_.columns.size() * static_cast<std::size_t>(params_.ticks / params_.every + 1);
    reserve_memory(cells * kCellBytes);
    series_.cells.reserve(cells);
    if (params_.from_start) series_.add_row(sample(world, *params_.record));
  }

  void after_tick(const world::World& world, std::span<const world::Event> events) override {
    ++ticks_made_;
    if (params_.record && ticks_made_ % params_.every == 0) series_.add_row(sample(world, *params_.record));
    until_.after_tick(world, events);
    if (!done()) watch(world);
  }

  bool done() const override {
    return ticks_made_ >= params_.ticks || !until_.event().is_null() || !until_.condition().is_null();
  }

  Reply finish(const world::World& world) override {
    // About 50 µs of writing.
    constexpr std::size_t kFewCells = 256;
    const bool is_small = series_.cells.size() <= kFewCells;
    ObjectText result(Json{{"tick", world.tick()}});
    if (!until_.event().is_null()) result.set("event", until_.event());
    if (!until_.condition().is_null()) result.set("condition", until_.condition());
    return defer_unless(is_small, [result = std::move(result), series = std::move(series_),
                                   format = params_.format]() mutable {
      if (!series.columns.empty() && format == SeriesFormat::csv) result.set("csv", series.csv());
      if (!series.columns.empty() && format == SeriesFormat::json)
        result.add_text("series", series.json_text());
      return result.finish();
    });
  }

 private:
  void watch(const world::World& world) const {
    until_.watch(world);
    if (params_.record && (ticks_made_ + 1) % params_.every == 0) watch_quantities(world, *params_.record);
  }

  StepParams params_;
  Until until_;
  int ticks_made_ = 0;
  Series series_;
};

std::unique_ptr<StepJob> step_world(Context& context, const StepParams& params) {
  if (params.record) check_quantities(context.world(), *params.record, JsonPath() / "record");
  auto job = std::make_unique<Stepping>(context.world(), params);
  if (!context.world_session().paused()) context.apply(world::edit::SetPaused{true});
  return job;
}

Record<StepParams> step_record() {
  return {
      field("ticks", &StepParams::ticks, types::integer(limits::kStepTicks), "How many ticks of 1/60 s."),
      field("record", &StepParams::record, quantities_type(), "Quantities to record."),
      field("every", &StepParams::every, types::integer(limits::kStepTicks),
            "Records after every n-th tick."),
      field("format", &StepParams::format, types::choice<SeriesFormat>({"json", "csv"}),
            "Whether the record comes as `series` or as `csv`."),
      field("until", &StepParams::until, until_type(),
            "Stops after the first tick that has an event of such a type, or in which a condition holds."),
      field("from_start", &StepParams::from_start, types::boolean(),
            "Also records a row before the first tick."),
  };
}

Json step_schema() {
  const Json cell{{"type", Json::array({"number", "null"})}};
  return output_schema({
      {"tick", "integer", "The world's tick afterwards."},
      {"series",
       output_schema({{"columns", array_schema("string"), "`tick`, `time`, then each quantity's name."},
                      {"rows", array_schema(array_schema(cell)), "Null where the object has gone."}}),
       "The record.", false},
      {"csv", "string", "The record as CSV, with a header.", false},
      {"event", event_schema(), "The event that stopped it.", false},
      {"condition", met_condition_schema(), "The condition that stopped it.", false},
  });
}

}  // namespace

std::vector<Method> step_rows() {
  return {method(
      {"world.step",
       "Pauses, then steps as fast as it can. A pause (also by a formula event), reset, load or shutdown "
       "ends it early.",
       Role::edit, Effect::edit, step_schema()},
      step_record(), step_world)};
}

}  // namespace weft::commands
