#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "rooms/storage/journal.hpp"
#include "store/store.hpp"

namespace weft::rooms {

// Why writes fail, while they do. Safe from any thread.
class Trouble {
 public:
  // True if it has begun or ended with this call.
  bool set(std::optional<std::string> cause) {
    const std::scoped_lock lock(mutex_);
    cause_.swap(cause);
    return cause_.has_value() != cause.has_value();
  }
  std::optional<std::string> cause() const {
    const std::scoped_lock lock(mutex_);
    return cause_;
  }

 private:
  mutable std::mutex mutex_;
  std::optional<std::string> cause_;
};

// This server's hold on one room, shared by the room's thread and the storage's.
class Tenancy {
 public:
  using Time = std::chrono::steady_clock::time_point;

  Tenancy(store::Lease lease, Time valid_until, std::shared_ptr<const Trouble> store_trouble)
      : lease_(std::move(lease)), valid_until_(valid_until), store_trouble_(std::move(store_trouble)) {}

  const store::Lease& lease() const { return lease_; }
  Standing standing() const;
  // The store's as a whole, or else this room's own.
  std::optional<std::string> trouble() const;

  void extend(Time until) { valid_until_ = until; }
  void set_trouble(const std::optional<std::string>& cause);
  // We are giving the room up.
  void end() { ended_ = true; }
  // The store says that the room is no longer ours.
  void lose();

 private:
  store::Lease lease_;
  std::atomic<Time> valid_until_;
  std::atomic<bool> ended_ = false;
  std::shared_ptr<const Trouble> store_trouble_;
  Trouble own_trouble_;
};

}  // namespace weft::rooms
