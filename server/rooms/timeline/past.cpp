#include "rooms/timeline/past.hpp"

#include "core/limits/storage.hpp"

namespace weft::rooms {

void Past::clear() {
  const std::scoped_lock lock(mutex_);
  snapshots_.clear();
  shortcuts_.clear();
  edits_ = {};
  recount_snapshots();
}

std::size_t Past::add_edit(Tick tick, const world::Edit& edit) {
  const std::scoped_lock lock(mutex_);
  edits_.add(tick, edit);
  publish_size();
  return edits_.bytes_at(tick);
}

void Past::add_snapshot(Tick tick, Snapshot snapshot) {
  const std::scoped_lock lock(mutex_);
  drop_shortcuts();
  if (snapshot.jump) edits_.erase(tick, tick);
  snapshots_.insert_or_assign(tick, std::move(snapshot));
  while (oldest_is_beyond(limits::kHistoryTicks)) drop_oldest();
  recount_snapshots();
}

void Past::add_shortcut(Tick tick, Snapshot snapshot) {
  const std::scoped_lock lock(mutex_);
  // The edits that follow it may have gone while it was being made.
  if (tick < snapshots_.begin()->first || snapshots_.contains(tick)) return;
  snapshots_[tick] = std::move(snapshot);
  shortcuts_.insert(tick);
  recount_snapshots();
}

bool Past::erase_after(Tick tick) {
  const std::scoped_lock lock(mutex_);
  drop_shortcuts();
  snapshots_.erase(snapshots_.upper_bound(tick), snapshots_.end());
  edits_.erase(tick + 1, EditLog::kEnd);
  recount_snapshots();
  return !snapshots_.empty();
}

Tick Past::first() const {
  const std::scoped_lock lock(mutex_);
  return snapshots_.begin()->first;
}

Recording Past::way_to(Tick tick) const {
  const std::scoped_lock lock(mutex_);
  Recording way{.last_tick = tick};
  const auto after = snapshots_.upper_bound(tick);
  if (after != snapshots_.begin()) way.snapshots.insert(*std::prev(after));
  way.edits = edits_.slice(way.first_tick(), tick);
  return way;
}

Recording Past::all_up_to(Tick tick) const {
  const std::scoped_lock lock(mutex_);
  return {.snapshots = {snapshots_.begin(), snapshots_.upper_bound(tick)},
          .edits = edits_.slice(0, tick),
          .last_tick = tick};
}

void Past::shrink() {
  const std::scoped_lock lock(mutex_);
  if (snapshots_.size() < 2) return;
  const auto densest = densest_snapshot();
  if (!shortcuts_.empty()) {
    drop_shortcuts();
  } else if (oldest_is_beyond(limits::kLeastHistoryTicks) || densest == snapshots_.end()) {
    drop_oldest();
  } else {
    snapshots_.erase(densest);
  }
  recount_snapshots();
}

// The one whose loss leaves the smallest gap, if any can go.
Snapshots::iterator Past::densest_snapshot() {
  auto densest = snapshots_.end();
  Tick smallest_gap = limits::kMaxSnapshotGapTicks + 1;
  for (auto each = std::next(snapshots_.begin()); std::next(each) != snapshots_.end(); ++each) {
    const Tick gap = std::next(each)->first - std::prev(each)->first;
    if (gap >= smallest_gap || each->second.jump) continue;
    smallest_gap = gap;
    densest = each;
  }
  return densest;
}

// Whether the other snapshots cover this many ticks without it.
bool Past::oldest_is_beyond(Tick ticks) const {
  return snapshots_.size() > 1 && snapshots_.rbegin()->first - std::next(snapshots_.begin())->first >= ticks;
}

void Past::drop_oldest() {
  snapshots_.erase(snapshots_.begin());
  edits_.erase(0, snapshots_.begin()->first - 1);
}

void Past::drop_shortcuts() {
  for (const Tick tick : shortcuts_) snapshots_.erase(tick);
  shortcuts_.clear();
}

void Past::recount_snapshots() {
  snapshot_bytes_ = 0;
  for (const auto& [tick, snapshot] : snapshots_) snapshot_bytes_ += sizeof snapshot + snapshot.world->size();
  publish_size();
}

void Past::publish_size() {
  const std::size_t bytes = snapshot_bytes_ + edits_.bytes();
  // The difference wraps round when it shrinks, and so does the sum.
  total_bytes_ += bytes - bytes_;
  bytes_ = bytes;
  shrinkable_bytes_ = snapshots_.size() > 1 ? bytes : 0;
}

}  // namespace weft::rooms
