#include "rooms/simulation.hpp"

#include "commands/scenes.hpp"
#include "core/limits/particles.hpp"
#include "core/limits/water.hpp"
#include "physics/water.hpp"
#include "rooms/limits/storage.hpp"
#include "rooms/metrics.hpp"
#include "rooms/schedule/clock.hpp"

namespace weft::rooms {
namespace {

// The newest tick's weight in the exponential moving average.
constexpr double kStepTimeWeight = 0.1;

world::WorldSession initial_world_session(const limits::WorldLimits& limits) {
  try {
    return world::WorldSession(commands::builtin_scene("playground", limits));
  } catch (const Refusal&) {
    // The server's limits are set too low for it.
    return world::WorldSession(commands::builtin_scene("empty", limits));
  }
}

}  // namespace

Simulation::Simulation(OpenedRoom opened, const Services& services)
    : metrics_(services.metrics),
      journal_(std::move(opened.journal)),
      world_session_(opened.world_session ? std::move(*opened.world_session)
                                          : initial_world_session(services.policy.world_limits)),
      timeline_(services.history, world_session_) {}

void Simulation::apply(const world::Edit& edit, const std::function<void()>& before_recording) {
  const Time began = Clock::now();
  // The world reserves for itself, and this is for its copy. What is past its limits it refuses by their
  // name.
  if (const auto* spawn = std::get_if<world::edit::Spawn>(&edit)) {
    const world::Cost cost = world::cost(spawn->object.definition);
    if (cost.points <= world().limits().points && cost.particles <= world().limits().particles) {
      reserve_memory(cost.bytes);
    }
  }
  world_session_.apply(edit);
  rollback_.record(edit, world_session_, Clock::now() - began);
  // The edit is made, so nothing may refuse from here on.
  const MemoryScope unlimited(nullptr);
  if (before_recording) before_recording();
  timeline_.record(edit, world_session_);
  journal_->record(edit, world_session_);
  if (world::is_building(edit)) built_tick_ = world_session_.world().tick();
  if (!std::holds_alternative<world::edit::Replace>(edit)) return;
  step_ms_ = 0;
  if (!timeline_.rewound()) built_tick_ = 0;
}

std::vector<world::Event> Simulation::step() {
  // Particles make a small stored world large with no edit.
  if (world().particle_capacity() > world().systems().live_particles() + limits::kUncountedParticles) {
    journal_->disk().check(DiskBudget::Use::edit);
  }
  rollback_.before_tick(world_session_);
  const Time began = Clock::now();
  std::vector<world::Event> events;
  try {
    events = world_session_.step();
  } catch (const std::exception&) {
    metrics_.abandoned_ticks.Increment();
    roll_back();
    throw;
  }
  const Time ended = Clock::now();
  rollback_.stepped(ended - began);
  count_step_time(ended - began);
  timeline_.stepped(world_session_, ended);
  return events;
}

void Simulation::roll_back() {
  try {
    // The broken world goes first, since memory may be what was short.
    world_session_ = scratch_world_session(world::World());
    world_session_ = rollback_.last_good();
  } catch (const std::exception& fault) {
    throw WorldLost(fault.what());
  }
}

void Simulation::count_step_time(Clock::duration took) {
  const double seconds = Seconds(took).count();
  metrics_.tick_seconds.Observe(seconds);
  step_ms_ += (seconds * 1000 - step_ms_) * (step_ms_ == 0 ? 1 : kStepTimeWeight);
}

std::size_t Simulation::memory_bytes() const {
  // A restore point, a checkpoint that waits, and one that is being made.
  const std::size_t saved_particles =
      3 * (world().particle_capacity() * limits::kSavedParticleBytes +
           physics::water_particles(world().engine()) * limits::kSavedWaterParticleBytes);
  // With the rollback's copy even while there is none, so that a world which was let in can always run.
  return 2 * world().memory_bytes() + saved_particles + world_session_.start()->size() +
         journal_->memory_bytes();
}

bool Simulation::may_move() const {
  const LeaseStatus lease_status = journal_->lease_status();
  return lease_status == LeaseStatus::ok || lease_status == LeaseStatus::store_down;
}

}  // namespace weft::rooms
