#include "rooms/directory.hpp"

#include <spdlog/spdlog.h>

#include <cctype>

#include "rooms/limits/memory.hpp"
#include "rooms/memory_monitor.hpp"
#include "rooms/metrics.hpp"

namespace weft::rooms {
namespace {

// Rooms go idle in whole seconds, so twice a second is exact enough.
constexpr std::chrono::milliseconds kIdleCheckTime{500};

Refusal shutting_down() { return {ErrorCode::unavailable, "this server is shutting down; try again"}; }

}  // namespace

std::optional<std::string> fold_room_name(std::string_view name) {
  if (name.empty() || name.size() > limits::kRoomNameBytes) return std::nullopt;
  std::string folded;
  for (const unsigned char c : name) {
    if (std::isalnum(c) == 0 && c != '-' && c != '_') return std::nullopt;
    folded += static_cast<char>(std::tolower(c));
  }
  return folded;
}

class Directory::IdleUnloader : public Actor {
 public:
  explicit IdleUnloader(Directory& directory) : directory_(directory) {}

  Next turn() override {
    directory_.unload_idle();
    return {Clock::now() + kIdleCheckTime};
  }

 private:
  Directory& directory_;
};

Directory::Directory(Policy policy, Storage& storage, Scheduler& scheduler, Metrics& metrics,
                     std::shared_ptr<MemoryBudget> memory, std::shared_ptr<HistoryBudget> history)
    : services_{std::move(policy),  scheduler, metrics, std::move(memory),
                std::move(history), storage,   *this} {
  auto closed = std::make_shared<std::promise<void>>();
  all_closed_ = closed->get_future();
  close_token_ = std::shared_ptr<void>(this, [closed](void* /*directory*/) { closed->set_value(); });
  scheduler.wake(std::make_shared<IdleUnloader>(*this), Clock::now() + kIdleCheckTime);
  services_.memory->set_reclaim([this](std::size_t bytes) { return reclaim_memory(bytes); });
  scheduler.wake(std::make_shared<MemoryMonitor>(services_), Clock::now());
}

void Directory::acquire(const std::string& name, Callback done, Purpose purpose) {
  bool must_open = false;
  if (const auto result = try_acquire(name, done, purpose, must_open)) done(*result);
  if (!must_open) return;
  services_.storage.open(name, [this, name](OpenResult open_result) {
    // Building a world takes time that the storage's threads owe to other rooms.
    services_.scheduler.run_once([this, name, held = std::make_shared<OpenResult>(std::move(open_result))] {
      opened(name, std::move(*held));
    });
  });
}

// Takes `done` if the answer is not known yet.
std::optional<AcquireResult> Directory::try_acquire(const std::string& name, Callback& done, Purpose purpose,
                                                    bool& must_open) {
  const std::lock_guard lock(mutex_);
  if (!close_token_) return shutting_down();
  if (!entries_.contains(name)) {
    const std::size_t most = services_.policy.limits.rooms;
    if (entries_.size() >= most) {
      if (const auto idle = evictable(); !idle.empty()) evict(idle.front());
    }
    if (entries_.size() >= most) {
      return Refusal(ErrorCode::over_limit,
                     fmt::format("this server has its limit of {} rooms loaded; try again later", most));
    }
    entries_.emplace(name, std::make_shared<Entry>());
    must_open = true;
  }
  const std::shared_ptr<Entry>& entry = entries_.at(name);
  entry->visited = entry->visited || purpose == Purpose::visit;
  if (entry->visited) entry->last_used = Clock::now();
  if (entry->room) return make_handle(entry);
  entry->waiting.push_back(std::move(done));
  return std::nullopt;
}

void Directory::opened(const std::string& name, OpenResult open_result) {
  AcquireResult result = make_room(name, std::move(open_result));
  const auto* made = std::get_if<RoomHandle>(&result);
  if (made == nullptr || (*made)->lesson_name().empty()) return finish_opening(name, std::move(result));
  // A copy runs beside its lesson. If another server has that, the copy is let go and its callers sent there.
  const auto with_lesson = [this, name, copy = *made](const AcquireResult& found) {
    const auto* lesson = std::get_if<RoomHandle>(&found);
    if (lesson == nullptr) return finish_opening(name, found);
    copy->set_lesson(*lesson);
    finish_opening(name, copy);
  };
  acquire((*made)->lesson_name(), with_lesson, Purpose::for_other_room);
}

void Directory::finish_opening(const std::string& name, AcquireResult result) {
  std::vector<Callback> waiting;
  {
    const std::lock_guard lock(mutex_);
    // `close` has answered whoever waited.
    if (!close_token_) return;
    const std::shared_ptr<Entry> entry = entries_.at(name);
    waiting = std::exchange(entry->waiting, {});
    if (const auto* room = std::get_if<RoomHandle>(&result)) {
      entry->room = *room;
      result = make_handle(entry);
    } else {
      entries_.erase(name);
    }
    count_rooms();
  }
  for (const Callback& done : waiting) done(result);
}

AcquireResult Directory::make_room(const std::string& name, OpenResult open_result) {
  if (const auto* owner = std::get_if<store::Owner>(&open_result)) return *owner;
  if (const auto* refusal = std::get_if<Refusal>(&open_result)) return *refusal;
  MemoryCharge memory(services_.memory);
  try {
    memory.set_or_refuse(limits::kRoomBytes);
  } catch (const Refusal& refusal) {
    return refusal;
  }
  try {
    spdlog::debug("room {} is loaded", name);
    return std::make_shared<Room>(name, std::get<OpenedRoom>(std::move(open_result)), services_);
  } catch (const std::exception&) {
    const std::string message =
        fmt::format("the room {} cannot be opened: {}", name, current_refusal().what());
    spdlog::error("{}", message);
    return Refusal(ErrorCode::unavailable, message);
  }
}

RoomHandle Directory::make_handle(const std::shared_ptr<Entry>& entry) {
  ++entry->handles;
  return {entry->room.get(), [this, entry](Room* /*room*/) {
            const std::lock_guard lock(mutex_);
            --entry->handles;
            if (entry->visited) entry->last_used = Clock::now();
          }};
}

void Directory::forget(const std::string& name, const Room& room) {
  const std::lock_guard lock(mutex_);
  const auto found = entries_.find(name);
  if (found != entries_.end() && found->second->room.get() == &room) entries_.erase(found);
  count_rooms();
}

void Directory::unload_idle() {
  const std::lock_guard lock(mutex_);
  const Time now = Clock::now();
  const std::chrono::seconds idle_time(services_.policy.limits.room_idle_seconds);
  for (auto each = entries_.begin(); each != entries_.end();) {
    const Entry& entry = *each->second;
    const RoomLoad load = entry.room ? entry.room->load() : RoomLoad{};
    const bool is_due = !entry.visited ||
                        (now - entry.last_used) / (load.saving ? 1 : limits::kUnsavedIdleFactor) >= idle_time;
    const bool is_idle = entry.room && entry.handles == 0 && (is_due || load.vacant);
    each = is_idle && !load.unsaved ? unload(each) : std::next(each);
  }
  std::erase_if(unloading_, [](const std::weak_ptr<Room>& room) { return room.expired(); });
}

// Evicts nothing unless that frees enough.
std::size_t Directory::reclaim_memory(std::size_t bytes) {
  // These go after the lock does, since one may be a room's last owner.
  std::vector<std::shared_ptr<Room>> unloading;
  const std::lock_guard lock(mutex_);
  std::size_t freed = 0;
  for (const std::weak_ptr<Room>& weak : unloading_) {
    if (const auto& room = unloading.emplace_back(weak.lock())) freed += room->load().memory_bytes;
  }
  std::vector<Entries::iterator> chosen;
  for (const Entries::iterator entry : evictable()) {
    if (freed >= bytes) break;
    freed += entry->second->room->load().memory_bytes;
    chosen.push_back(entry);
  }
  if (freed < bytes) return 0;
  for (const Entries::iterator entry : chosen) evict(entry);
  return freed;
}

// Those that hold nothing come first and those with saving off last. Within each, the longest unused.
std::vector<Directory::Entries::iterator> Directory::evictable() {
  std::multimap<std::tuple<bool, bool, Time>, Entries::iterator> by_loss;
  for (auto each = entries_.begin(); each != entries_.end(); ++each) {
    const Entry& entry = *each->second;
    if (!entry.room) continue;
    const RoomLoad load = entry.room->load();
    const bool is_idle = entry.handles <= (load.vacant ? load.sockets : 0);
    if (!is_idle || load.unsaved) continue;
    by_loss.emplace(std::tuple(!load.vacant, !load.saving, entry.last_used), each);
  }
  std::vector<Entries::iterator> found;
  found.reserve(by_loss.size());
  for (const auto& [loss, entry] : by_loss) found.push_back(entry);
  return found;
}

void Directory::evict(Entries::iterator entry) {
  services_.metrics.evicted_rooms.Increment();
  unload(entry);
}

Directory::Entries::iterator Directory::unload(Entries::iterator entry) {
  spdlog::debug("room {} is unloaded", entry->first);
  entry->second->room->close(close_token_, CloseCode::overloaded);
  unloading_.push_back(entry->second->room);
  const auto next = entries_.erase(entry);
  count_rooms();
  return next;
}

std::map<std::string, RoomLoad> Directory::loaded() const {
  const std::lock_guard lock(mutex_);
  std::map<std::string, RoomLoad> loads;
  for (const auto& [name, entry] : entries_) {
    if (entry->room) loads[name] = entry->room->load();
  }
  return loads;
}

void Directory::close() {
  closed_ = true;
  std::unique_lock lock(mutex_);
  const auto entries = std::exchange(entries_, {});
  std::shared_ptr<void> token = std::exchange(close_token_, nullptr);
  lock.unlock();

  for (const auto& [name, entry] : entries) {
    if (entry->room) entry->room->close(token);
    for (const Callback& done : entry->waiting) done(shutting_down());
  }
  token.reset();
  all_closed_.wait();
}

void Directory::count_rooms() { services_.metrics.rooms.Set(static_cast<double>(entries_.size())); }

}  // namespace weft::rooms
