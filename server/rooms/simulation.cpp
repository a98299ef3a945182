#include "rooms/simulation.hpp"

#include "commands/scenes.hpp"
#include "rooms/metrics.hpp"
#include "rooms/schedule/clock.hpp"

namespace weft::rooms {
namespace {

// The newest tick's weight in the average.
constexpr double kStepTimeWeight = 0.1;

world::Stage first_stage(const limits::WorldLimits& limits) {
  try {
    return world::Stage(commands::builtin_scene("playground", limits));
  } catch (const Refusal&) {
    // The server's limits are set too low for it.
    return world::Stage(commands::builtin_scene("empty", limits));
  }
}

}  // namespace

Simulation::Simulation(OpenedRoom opened, const Services& services)
    : metrics_(services.metrics),
      journal_(std::move(opened.journal)),
      stage_(opened.stage ? std::move(*opened.stage) : first_stage(services.policy.world_limits)),
      timeline_(services.history, stage_) {}

void Simulation::apply(const world::Edit& edit, const std::function<void()>& before_recording) {
  stage_.apply(edit);
  if (before_recording) before_recording();
  timeline_.record(edit, stage_);
  journal_->record(edit, stage_);
  if (world::is_building(edit)) built_tick_ = stage_.world().tick();
  if (!std::holds_alternative<world::edit::Replace>(edit)) return;
  step_ms_ = 0;
  if (!timeline_.rewound()) built_tick_ = 0;
}

std::vector<world::Event> Simulation::step() {
  const Time began = Clock::now();
  std::vector<world::Event> events = stage_.step();
  const double seconds = Seconds(Clock::now() - began).count();
  metrics_.tick_seconds.Observe(seconds);
  step_ms_ += (seconds * 1000 - step_ms_) * (step_ms_ == 0 ? 1 : kStepTimeWeight);

  timeline_.stepped(stage_);
  journal_->stepped(stage_);
  return events;
}

bool Simulation::may_move() const {
  const Standing standing = journal_->standing();
  return standing == Standing::ok || standing == Standing::down;
}

}  // namespace weft::rooms
