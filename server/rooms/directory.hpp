#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "rooms/room.hpp"

namespace weft::rooms {

inline constexpr std::string_view kRoomNameRule = "1 to 64 of a-z, 0-9, - and _";

// In lower case; nothing if it breaks the rule.
std::optional<std::string> fold_room_name(std::string_view name);

// Keeps a room loaded for as long as it is held: its deleter counts down, and frees nothing.
using RoomHandle = std::shared_ptr<Room>;
// The room, or the server that has it, or why it cannot be had.
using AcquireResult = std::variant<RoomHandle, store::Owner, Refusal>;

// The rooms of one server by name. It loads them on first use and unloads them when they are idle, or sooner
// when their place or their memory is needed. Safe from any thread.
class Directory {
 public:
  using Callback = std::function<void(const AcquireResult&)>;
  // A room that is loaded only for another's sake, as to take a fork, is unloaded as soon as that is over.
  enum class Purpose : std::uint8_t { visit, for_other_room };

  Directory(Policy policy, Storage& storage, Scheduler& scheduler, Metrics& metrics,
            std::shared_ptr<MemoryBudget> memory, std::shared_ptr<HistoryBudget> history);

  Directory(const Directory&) = delete;
  Directory& operator=(const Directory&) = delete;
  // Stops the scheduler, whose actors refer to this.
  ~Directory() { services_.scheduler.stop(); }

  // Calls back at once, or later from another thread.
  void acquire(const std::string& name, Callback done, Purpose purpose = Purpose::visit);
  // For a room that closes by itself.
  void forget(const std::string& name, const Room& room);
  // Refuses every `acquire` from now on, and waits until every room has handed its last state to the storage.
  void close();

  bool is_closed() const { return closed_; }
  std::map<std::string, RoomLoad> loaded() const;
  const Services& services() const { return services_; }

 private:
  class IdleUnloader;
  struct Entry {
    // Null while it opens.
    std::shared_ptr<Room> room;
    std::vector<Callback> waiting;
    std::size_t handles = 0;
    bool visited = false;
    Time last_used = Time::min();
  };
  using Entries = std::map<std::string, std::shared_ptr<Entry>>;

  std::optional<AcquireResult> try_acquire(const std::string& name, Callback& done, Purpose purpose,
                                           bool& must_open);
  void opened(const std::string& name, OpenResult open_result);
  void finish_opening(const std::string& name, AcquireResult result);
  AcquireResult make_room(const std::string& name, OpenResult open_result);
  RoomHandle make_handle(const std::shared_ptr<Entry>& entry);
  void unload_idle();
  std::size_t reclaim_memory(std::size_t bytes);
  // These take the lock as held.
  std::vector<Entries::iterator> evictable();
  void evict(Entries::iterator entry);
  Entries::iterator unload(Entries::iterator entry);
  void count_rooms();

  Services services_;
  mutable std::mutex mutex_;
  Entries entries_;
  // Rooms that were unloaded and may not have let go of their memory yet.
  std::vector<std::weak_ptr<Room>> unloading_;
  std::atomic<bool> closed_ = false;
  // Every room that is closing holds a copy. Null once the directory has closed.
  std::shared_ptr<void> close_token_;
  std::future<void> all_closed_;
};

}  // namespace weft::rooms
