#include "rooms/timeline/timeline.hpp"

#include <utility>

#include "core/version.hpp"
#include "rooms/timeline/history_budget.hpp"
#include "rooms/timeline/history_buffer.hpp"

namespace weft::rooms {
namespace {

// Whoever seeks once is scrubbing, and will seek nearby next.
constexpr Tick kShortcutGapTicks = 10;
// A room too heavy for real time gets its restore points by the clock, so that its seeks take no longer.
constexpr std::chrono::seconds kRestorePointGapTime(limits::kRestorePointGapTicks / kTicksPerSecond);
// A recording has every hash, but a whole world only this often.
constexpr Tick kRecordedWorldGapTicks = 10 * kTicksPerSecond;

template <class... Kinds>
bool is_one_of(const world::Edit& edit) {
  return (std::holds_alternative<Kinds>(edit) || ...);
}

}  // namespace

Timeline::Timeline(std::shared_ptr<HistoryBudget> budget, const world::WorldSession& world_session)
    : budget_(std::move(budget)), buffer_(std::make_unique<HistoryBuffer>(budget_->used_bytes_)) {
  restart(world_session.world());
  budget_->join(*buffer_);
}

Timeline::~Timeline() { budget_->leave(*buffer_); }

void Timeline::record(const world::Edit& edit, const world::WorldSession& world_session) {
  const world::World& world = world_session.world();
  if (const auto* replace = std::get_if<world::edit::Replace>(&edit)) {
    if (replace->world == sought_world_.lock()) {
      rewound_to_ = world.tick();
    } else {
      restart(world);
    }
    return;
  }
  if (is_one_of<world::edit::SetPaused, world::edit::SetStart>(edit)) return;
  // Nobody holds anything after a seek, so this changed nothing.
  if (rewound_to_ && is_one_of<world::edit::DropGrabs>(edit)) return;

  if (!discard_future()) {
    restart(world);
  } else if (buffer_->add_edit(world.tick(), edit) > limits::kMaxTickEditBytes) {
    take_restore_point(world, true);
  } else {
    budget_->enforce();
  }
}

void Timeline::stepped(const world::WorldSession& world_session, std::chrono::steady_clock::time_point now) {
  if (!discard_future()) {
    restart(world_session.world());
    return;
  }
  last_ = world_session.world().tick();
  const Tick gap = last_ - restore_point_tick_;
  if (gap >= limits::kRestorePointGapTicks ||
      (gap >= kShortcutGapTicks && now - restore_point_time_ > kRestorePointGapTime)) {
    take_restore_point(world_session.world(), false);
  }
}

Tick Timeline::first() const { return buffer_->first(); }

world::World Timeline::world_at(Tick tick, const world::WorldSession& world_session) {
  if (tick == world_session.world().tick()) {
    world::World world = world_session.world();
    world.drop_grabs();
    return world;
  }

  const Recording way = way_to(tick);
  const RestorePoint& nearest = way.restore_points.begin()->second;
  world::WorldSession replayed =
      scratch_world_session(decompress_world(*nearest.world, world_session.world().limits()));
  while (tick - replayed.world().tick() >= kShortcutGapTicks) {
    way.edits.play_to(replayed.world().tick() + kShortcutGapTicks, replayed);
    buffer_->add_shortcut(replayed.world().tick(), restore_point_of(replayed.world()));
    budget_->enforce();
  }
  way.edits.play_through(tick, replayed);
  replayed.apply(world::edit::DropGrabs{});
  return replayed.world();
}

Moment Timeline::moment(Tick tick, const world::WorldSession& world_session) const {
  const world::World& world = world_session.world();
  return tick == world.tick() ? Moment(share(world.save())) : Moment(way_to(tick));
}

Recording Timeline::way_to(Tick tick) const {
  Recording way = buffer_->way_to(tick);
  if (tick > last_ || way.restore_points.empty()) {
    refuse(ErrorCode::invalid_params, "tick is {}; the history reaches from tick {} to {}", tick, first(),
           last_);
  }
  return way;
}

world::edit::Replace Timeline::seek(Tick tick, const world::WorldSession& world_session) {
  SharedBytes world = share(world_at(tick, world_session).save());
  sought_world_ = world;
  return {.world = std::move(world), .start = nullptr, .paused = true};
}

Recording Timeline::recording(const world::WorldSession& world_session) const {
  Recording recording = buffer_->all_up_to(world_session.world().tick());
  recording.version = version();
  recording.engine_revision = world::kEngineRevision;
  recording.end = restore_point_of(world_session.world());
  recording.restore_points.try_emplace(recording.first_tick(), recording.end);

  std::optional<Tick> kept;
  for (auto& [tick, restore_point] : recording.restore_points) {
    if (kept && tick - *kept < kRecordedWorldGapTicks && !restore_point.jump) {
      restore_point.world = nullptr;
    } else {
      kept = tick;
    }
  }
  return recording;
}

// After a reset or a load the ticks count anew, so the old ones could not be told apart.
void Timeline::restart(const world::World& world) {
  buffer_->clear();
  rewound_to_.reset();
  last_ = world.tick();
  take_restore_point(world, false);
}

// False if the budget has taken the past up to the sought tick meanwhile.
bool Timeline::discard_future() {
  if (!rewound_to_) return true;
  last_ = *std::exchange(rewound_to_, std::nullopt);
  if (!buffer_->erase_after(last_)) return false;
  buffer_->add_edit(last_, world::edit::DropGrabs{});
  restore_point_tick_ = buffer_->way_to(last_).first_tick();
  return true;
}

void Timeline::take_restore_point(const world::World& world, bool jump) {
  RestorePoint restore_point = restore_point_of(world);
  restore_point.jump = jump;
  buffer_->add_restore_point(world.tick(), std::move(restore_point));
  restore_point_tick_ = world.tick();
  restore_point_time_ = std::chrono::steady_clock::now();
  budget_->enforce();
}

}  // namespace weft::rooms
