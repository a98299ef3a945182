#include "rooms/classes/plot_log.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "commands/scene/presentation.hpp"
#include "core/archive.hpp"
#include "rooms/limits/classes.hpp"
#include "rooms/limits/storage.hpp"

namespace weft::rooms {
namespace {

struct StoredPlots {
  static constexpr std::uint8_t kTag = 0x85;

  std::vector<PlotLog::Run> runs;

  WEFT_FIELDS(runs)
};

std::vector<PlotLog::Run> read_runs(const Bytes& compressed) {
  std::vector<PlotLog::Run> runs = unpack<StoredPlots>(decompress(compressed, limits::kMaxRecordBytes)).runs;
  for (const PlotLog::Run& run : runs) {
    for (const PlotLog::Series& series : run.series) {
      Reader::require(series.stride > 0 && series.ticks.size() == series.values.size() &&
                          commands::Json::accept(series.quantity),
                      "a plot is impossible");
    }
  }
  return runs;
}

std::size_t count_samples(const std::vector<PlotLog::Run>& runs) {
  std::size_t samples = 0;
  for (const PlotLog::Run& run : runs) {
    for (const PlotLog::Series& series : run.series) samples += series.ticks.size();
  }
  return samples;
}

bool is_brief(const PlotLog::Run& run) {
  return std::ranges::all_of(run.series, [](const PlotLog::Series& series) {
    return series.ticks.size() * series.stride < limits::kBriefRunTicks;
  });
}

std::vector<commands::Quantity> scene_quantities(const world::World& world) {
  std::vector<commands::Quantity> quantities;
  const auto plots = commands::presentation_of(world).plots;
  if (!plots) return quantities;
  for (const auto& plot : *plots) {
    for (const commands::Curve& curve : plot) quantities.push_back(curve.quantity);
  }
  return quantities;
}

// The same for two that measure the same.
std::string quantity_text(commands::Quantity quantity) {
  quantity.name.reset();
  if (quantity.point == 0U) quantity.point.reset();
  return commands::dump_json(commands::quantity_record().write(quantity));
}

}  // namespace

PlotLog::PlotLog(const Journal& journal) {
  const SharedBytes stored = journal.plots();
  if (!stored) return;
  try {
    runs_ = read_runs(*stored);
    samples_ = count_samples(runs_);
  } catch (const Refusal& refusal) {
    spdlog::warn("a room's stored plots are left out: {}", refusal.what());
  }
}

void PlotLog::before_tick(const world::WorldSession& world_session, const Subscriptions& subscriptions,
                          const Subscriptions::MayEdit& is_pupil) {
  const world::World& world = world_session.world();
  end_replaced_run(world_session);
  // After a crash the world is ahead of its stored plots.
  if (runs_.empty() || !runs_.back().is_current || runs_.back().last_tick != world.tick()) begin_run(world);

  if (subscriptions_revision_ != subscriptions.revision() || presentation_ != world.scene().presentation) {
    presentation_ = world.scene().presentation;
    subscriptions_revision_ = subscriptions.revision();
    std::vector<commands::Quantity> quantities = scene_quantities(world);
    std::ranges::move(subscriptions.quantities_of(is_pupil), std::back_inserter(quantities));
    follow(world, std::move(quantities));
    // A new series begins with the world as it is before this tick.
    after_tick(world);
  }
  commands::watch_quantities(world, followed_);
}

void PlotLog::end_replaced_run(const world::WorldSession& world_session) {
  if (std::exchange(epoch_, world_session.epoch()) == world_session.epoch() || runs_.empty()) return;
  runs_.back().is_current = false;
  has_unstored_ = true;
}

void PlotLog::begin_run(const world::World& world) {
  if (!runs_.empty() && runs_.back().series.empty()) runs_.pop_back();
  const std::uint32_t number = runs_.empty() ? 1 : runs_.back().number + 1;
  if (runs_.size() >= limits::kLoggedRuns) {
    const auto brief = std::ranges::find_if(runs_, is_brief);
    runs_.erase(brief == runs_.end() ? runs_.begin() : brief);
  }
  runs_.push_back({.number = number, .scene = world.scene().name});
  samples_ = count_samples(runs_);
  subscriptions_revision_.reset();
}

void PlotLog::follow(const world::World& world, std::vector<commands::Quantity> quantities) {
  followed_.clear();
  places_.clear();
  std::vector<Series>& all = runs_.back().series;
  for (commands::Quantity& quantity : quantities) {
    std::string text = quantity_text(quantity);
    const auto place =
        static_cast<std::size_t>(std::ranges::find(all, text, &Series::quantity) - all.begin());
    if (place >= limits::kLoggedSeries || std::ranges::count(places_, place) > 0) continue;
    if (place == all.size()) {
      const auto object = world.objects().find(quantity.id.value_or(0));
      all.push_back({.quantity = std::move(text),
                     .column = commands::column_names(world, {quantity}).back(),
                     .object_name = object == world.objects().end() ? "" : object->second.name});
    }
    followed_.push_back(std::move(quantity));
    places_.push_back(place);
  }
}

void PlotLog::after_tick(const world::World& world) {
  Run& run = runs_.back();
  const Tick tick = run.last_tick = world.tick();
  if (followed_.empty()) return;
  const std::vector<double> row = commands::sample(world, followed_);
  // The row begins with the tick and the time.
  const auto values = std::span(row).last(followed_.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    Series& series = run.series[places_[i]];
    const bool is_due = tick % series.stride == 0 && (series.ticks.empty() || series.ticks.back() < tick);
    const bool has_value = std::abs(values[i]) <= std::numeric_limits<float>::max();
    if (!is_due || !has_value) continue;
    series.ticks.push_back(tick);
    series.values.push_back(static_cast<float>(values[i]));
    ++samples_;
  }
  while (samples_ > limits::kLoggedSamples) thin_longest();
  has_unstored_ = true;
}

// So that a run which was left going pushes out none of the short ones.
void PlotLog::thin_longest() {
  Series none;
  Series* longest = &none;
  for (Run& run : runs_) {
    for (Series& series : run.series) {
      if (series.ticks.size() > longest->ticks.size()) longest = &series;
    }
  }
  longest->stride *= 2;
  std::vector<Tick> ticks;
  std::vector<float> values;
  for (std::size_t i = 0; i < longest->ticks.size(); ++i) {
    if (longest->ticks[i] % longest->stride != 0) continue;
    ticks.push_back(longest->ticks[i]);
    values.push_back(longest->values[i]);
  }
  samples_ -= longest->ticks.size() - ticks.size();
  longest->ticks = std::move(ticks);
  longest->values = std::move(values);
}

void PlotLog::store(const world::WorldSession& world_session, Journal& journal, Clock::duration interval) {
  end_replaced_run(world_session);
  if (!has_unstored_ || Clock::now() - stored_at_ < interval) return;
  if (journal.lease_status() != LeaseStatus::ok || !journal.disk().has_room(DiskBudget::Use::edit)) return;
  journal.write_plots(share(compress(pack(StoredPlots{runs_}))));
  has_unstored_ = false;
  stored_at_ = Clock::now();
}

std::size_t PlotLog::memory_bytes() const {
  // With the vectors' spare space, and what is stored.
  return 3 * samples_ * (sizeof(Tick) + sizeof(float));
}

}  // namespace weft::rooms
