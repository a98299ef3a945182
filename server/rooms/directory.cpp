#include "rooms/directory.hpp"

#include <spdlog/spdlog.h>

#include <cctype>

#include "rooms/metrics.hpp"

namespace weft::rooms {
namespace {

constexpr std::chrono::milliseconds kSweepTime{500};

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

class Directory::Sweeper : public Actor {
 public:
  explicit Sweeper(Directory& directory) : directory_(directory) {}

  Next turn() override {
    directory_.unload_idle();
    return {Clock::now() + kSweepTime};
  }

 private:
  Directory& directory_;
};

Directory::Directory(Policy policy, Storage& storage, Scheduler& scheduler, Metrics& metrics,
                     std::shared_ptr<HistoryBudget> history)
    : services_{std::move(policy), scheduler, metrics, std::move(history), *this}, storage_(storage) {
  auto closed = std::make_shared<std::promise<void>>();
  all_closed_ = closed->get_future();
  close_token_ = std::shared_ptr<void>(this, [closed](void* /*directory*/) { closed->set_value(); });
  scheduler.wake(std::make_shared<Sweeper>(*this), Clock::now() + kSweepTime);
}

void Directory::enter(const std::string& name, Entered entered) {
  bool must_open = false;
  if (const auto entrance = try_enter(name, entered, must_open)) entered(*entrance);
  if (!must_open) return;
  storage_.open(name, [this, name](Opening opening) {
    // Building a world takes time that the storage's threads owe to other rooms.
    services_.scheduler.run_once([this, name, held = std::make_shared<Opening>(std::move(opening))] {
      opened(name, std::move(*held));
    });
  });
}

// Takes `entered` if the answer is not known yet.
std::optional<Entrance> Directory::try_enter(const std::string& name, Entered& entered, bool& must_open) {
  const std::lock_guard lock(mutex_);
  if (!close_token_) return shutting_down();
  if (!entries_.contains(name)) {
    const std::size_t most = services_.policy.limits.rooms;
    if (entries_.size() >= most) {
      return Refusal(ErrorCode::over_limit,
                     fmt::format("this server has its limit of {} rooms loaded; try again later", most));
    }
    entries_.emplace(name, std::make_shared<Entry>());
    must_open = true;
  }
  const std::shared_ptr<Entry>& entry = entries_.at(name);
  if (entry->room) return visit(entry);
  entry->waiting.push_back(std::move(entered));
  return std::nullopt;
}

void Directory::opened(const std::string& name, Opening opening) {
  Entrance entrance = make_room(name, std::move(opening));
  std::vector<Entered> waiting;
  {
    const std::lock_guard lock(mutex_);
    // `close` has answered whoever waited.
    if (!close_token_) return;
    const std::shared_ptr<Entry> entry = entries_.at(name);
    waiting = std::exchange(entry->waiting, {});
    if (const auto* room = std::get_if<Visit>(&entrance)) {
      entry->room = *room;
      entrance = visit(entry);
    } else {
      entries_.erase(name);
    }
    count_rooms();
  }
  for (const Entered& entered : waiting) entered(entrance);
}

Entrance Directory::make_room(const std::string& name, Opening opening) {
  if (const auto* owner = std::get_if<store::Owner>(&opening)) return *owner;
  if (const auto* refusal = std::get_if<Refusal>(&opening)) return *refusal;
  try {
    spdlog::debug("room {} is loaded", name);
    return std::make_shared<Room>(name, std::get<OpenedRoom>(std::move(opening)), services_);
  } catch (const std::exception&) {
    const std::string message =
        fmt::format("the room {} cannot be opened: {}", name, current_refusal().what());
    spdlog::error("{}", message);
    return Refusal(ErrorCode::unavailable, message);
  }
}

Visit Directory::visit(const std::shared_ptr<Entry>& entry) {
  ++entry->visitors;
  return {entry->room.get(), [this, entry](Room* /*room*/) {
            const std::lock_guard lock(mutex_);
            --entry->visitors;
            entry->last_visit = Clock::now();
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
  const Time cutoff = Clock::now() - std::chrono::seconds(services_.policy.limits.room_idle_seconds);
  std::erase_if(entries_, [&](const auto& named) {
    const Entry& entry = *named.second;
    if (!entry.room || entry.visitors > 0) return false;
    if (entry.last_visit > cutoff && !entry.room->is_vacant()) return false;
    spdlog::debug("room {} is unloaded", named.first);
    entry.room->close(close_token_);
    return true;
  });
  count_rooms();
}

void Directory::close() {
  std::unique_lock lock(mutex_);
  const auto entries = std::exchange(entries_, {});
  std::shared_ptr<void> token = std::exchange(close_token_, nullptr);
  lock.unlock();

  for (const auto& [name, entry] : entries) {
    if (entry->room) entry->room->close(token);
    for (const Entered& entered : entry->waiting) entered(shutting_down());
  }
  token.reset();
  all_closed_.wait();
}

void Directory::count_rooms() { services_.metrics.rooms.Set(static_cast<double>(entries_.size())); }

}  // namespace weft::rooms
