#include "rooms/storage/journal.hpp"

#include <algorithm>

#include "rooms/limits/storage.hpp"
#include "rooms/storage/committer.hpp"

namespace weft::rooms {

Journal::Journal(std::shared_ptr<Committer> committer, std::shared_ptr<RoomLease> lease,
                 const Recovered* recovered)
    : committer_(std::move(committer)), lease_(std::move(lease)), edited_(recovered != nullptr) {
  if (recovered == nullptr) return;
  access_ = recovered->access;
  checkpoint_bytes_ = recovered->checkpoint_bytes;
  saves_ = recovered->saves;
  automatic_saves_ = recovered->automatic_saves;
  plots_ = recovered->plots;
}

Journal::~Journal() { committer_->close(*lease_); }

LeaseStatus Journal::lease_status() const { return lease_->status(); }

void Journal::check_writable() const {
  if (lease_status() == LeaseStatus::ok) return;
  refuse(ErrorCode::unavailable, "the room cannot be saved just now, so nothing was changed: {}",
         lease_->write_failure().value_or("it is passing to another server"));
}

bool Journal::unsaved() const { return lease_->last_write_failed(); }

const DiskBudget& Journal::disk() const {
  static const DiskBudget unlimited(DiskBudget::kUnlimited);
  return saving_ ? committer_->disk() : unlimited;
}

void Journal::stop_saving(const world::WorldSession& world_session) {
  if (!saving_) return;
  if (edited_) {
    checkpoint_if_changed(world_session);
    Stored stored{.checkpoint = {share(world_session.world().save()), world_session.paused()},
                  .save_bytes = all_save_bytes()};
    stored.saves.insert(saves_.begin(), saves_.end());
    for (const AutomaticSave& save : automatic_saves_.newest_first())
      stored.automatic_saves.insert(save.about.name);
    stored_ = std::move(stored);
  }
  saving_ = false;
}

void Journal::resume_saving(const world::WorldSession& world_session) {
  if (saving_) return;
  if (!edited_) {
    saving_ = true;
    return;
  }
  Changes changes = saves_changed_since(stored_.value_or(Stored{}));
  check_writable();
  committer_->disk().check(stored_ ? DiskBudget::Use::edit : DiskBudget::Use::new_data, changes.growth);
  write_checkpoint(world_session, std::move(changes));
  saving_ = true;
  stored_.reset();
}

Changes Journal::saves_changed_since(const Stored& stored) const {
  Changes changes{.growth = all_save_bytes() - std::min(all_save_bytes(), stored.save_bytes)};
  for (const auto& [name, content] : stored.saves) {
    if (!saves_.contains(name)) changes.saves[name] = nullptr;
  }
  for (const auto& [name, content] : saves_) {
    const auto found = stored.saves.find(name);
    if (found == stored.saves.end() || found->second.lock() != content) changes.saves[name] = content;
  }
  for (const std::string& name : stored.automatic_saves) {
    if (automatic_saves_.find(name) == nullptr) changes.automatic_saves[name] = std::nullopt;
  }
  for (const AutomaticSave& save : automatic_saves_.newest_first()) {
    if (!stored.automatic_saves.contains(save.about.name)) changes.automatic_saves[save.about.name] = save;
  }
  return changes;
}

std::size_t Journal::memory_bytes() const {
  return all_save_bytes() + (stored_ ? stored_->checkpoint.world->size() : 0);
}

void Journal::record(const world::Edit& edit, const world::WorldSession& world_session) {
  const bool motion = world::is_motion(edit);
  if (motion && !edited_) return;
  if (!saving_) {
    edited_ = true;
    return;
  }
  // After a reset, a load or a seek the old journal leads nowhere.
  if (checkpoint_due(world_session) || std::holds_alternative<world::edit::Replace>(edit)) {
    checkpoint(world_session);
    return;
  }
  JournalPage page{.tick = world_session.world().tick()};
  page.edits.add(page.tick, edit);
  committer_->add(*lease_, {.page = std::move(page)},
                  motion ? Committer::Pace::with_next_flush : Committer::Pace::at_once);
  changed_ = true;
}

void Journal::stepped(const world::WorldSession& world_session) {
  if (!edited_ || !saving_) return;
  if (checkpoint_due(world_session)) {
    checkpoint(world_session);
    return;
  }
  committer_->add(*lease_, {.page = JournalPage{.tick = world_session.world().tick()}},
                  Committer::Pace::with_next_flush);
  changed_ = true;
}

void Journal::set_access(Bytes access, const world::WorldSession& world_session) {
  access_ = std::move(access);
  if (saving_) return checkpoint(world_session);
  edited_ = changed_ = true;
}

void Journal::checkpoint_if_changed(const world::WorldSession& world_session) {
  if (changed_) checkpoint(world_session);
}

void Journal::erase_room() {
  if (stores_access()) committer_->add(*lease_, {.erases_room = true}, Committer::Pace::at_once);
  changed_ = false;
}

void Journal::when_stored(const world::WorldSession& world_session, Done done) {
  if (!saving_ || !has_checkpoint_within(limits::kMaxUnstoredTicks, world_session))
    checkpoint_if_changed(world_session);
  committer_->when_stored(*lease_, std::move(done));
}

std::vector<std::string> Journal::save_names() const {
  std::vector<std::string> names;
  names.reserve(saves_.size());
  for (const auto& [name, content] : saves_) names.push_back(name);
  return names;
}

std::size_t Journal::save_bytes() const {
  std::size_t bytes = 0;
  for (const auto& [name, content] : saves_) bytes += content->size();
  return bytes;
}

std::optional<Bytes> Journal::read_save(const std::string& name) const {
  const auto found = saves_.find(name);
  if (found == saves_.end()) return std::nullopt;
  return decompress(*found->second, limits::kMaxRecordBytes);
}

void Journal::write_save(const std::string& name, SharedBytes compressed,
                         const world::WorldSession& world_session) {
  if (!edited_) checkpoint(world_session);
  saves_[name] = std::move(compressed);
  write_saves({.saves = {{name, saves_[name]}}, .growth = saves_[name]->size()});
}

bool Journal::erase_save(const std::string& name) {
  Changes changes;
  if (saves_.erase(name) > 0) changes.saves[name] = nullptr;
  if (automatic_saves_.erase(name)) changes.automatic_saves[name] = std::nullopt;
  if (changes.empty()) return false;
  write_saves(std::move(changes));
  return true;
}

void Journal::write_automatic_save(AutomaticSave save, const world::WorldSession& world_session) {
  if (!edited_) checkpoint(world_session);
  for (save.number = automatic_saves_.next_number();; ++save.number) {
    save.about.name = fmt::format("automatic-{}", save.number);
    if (!saves_.contains(save.about.name)) break;
  }
  Changes changes{.automatic_saves = {{save.about.name, save}}, .growth = save.bytes()};
  automatic_saves_.add(std::move(save));
  for (const std::string& name : automatic_saves_.trim()) changes.automatic_saves[name] = std::nullopt;
  write_saves(std::move(changes));
}

void Journal::write_saves(Changes changes) {
  if (saving_) committer_->add(*lease_, std::move(changes), Committer::Pace::at_once);
}

void Journal::write_plots(SharedBytes compressed) {
  const std::size_t growth = compressed->size() - std::min(compressed->size(), plots_ ? plots_->size() : 0);
  plots_ = std::move(compressed);
  if (edited_ && saving_)
    committer_->add(*lease_, {.plots = plots_, .growth = growth}, Committer::Pace::with_next_flush);
}

bool Journal::has_checkpoint_within(Tick ticks, const world::WorldSession& world_session) const {
  return checkpoint_tick_ && world_session.world().tick() - *checkpoint_tick_ <= ticks;
}

bool Journal::checkpoint_due(const world::WorldSession& world_session) const {
  return !has_checkpoint_within(limits::kMaxJournalTicks, world_session) ||
         world_session.world().memory_bytes() > checkpoint_memory_bytes_ + limits::kMaxUnstoredGrowthBytes ||
         std::chrono::steady_clock::now() - checkpoint_time_ >= limits::kCheckpointTime;
}

void Journal::checkpoint(const world::WorldSession& world_session) {
  if (saving_) return write_checkpoint(world_session, {});
  edited_ = true;
  changed_ = false;
  if (!stored_) return;
  stored_->checkpoint.access = access_;
  committer_->add(*lease_, {.checkpoint = stored_->checkpoint}, Committer::Pace::at_once);
}

void Journal::write_checkpoint(const world::WorldSession& world_session, Changes changes) {
  const SharedBytes saved = share(world_session.world().save());
  changes.checkpoint = Checkpoint{saved, world_session.paused(), access_};
  if (world_session.start() != stored_start_) changes.start = stored_start_ = world_session.start();
  changes.growth += saved->size() - std::min(saved->size(), checkpoint_bytes_);
  if ((!edited_ || !saving_) && plots_) {
    changes.plots = plots_;
    changes.growth += plots_->size();
  }
  checkpoint_bytes_ = saved->size();
  checkpoint_memory_bytes_ = world_session.world().memory_bytes();
  committer_->add(*lease_, std::move(changes), Committer::Pace::at_once);

  edited_ = true;
  changed_ = false;
  checkpoint_tick_ = world_session.world().tick();
  checkpoint_time_ = std::chrono::steady_clock::now();
}

}  // namespace weft::rooms
