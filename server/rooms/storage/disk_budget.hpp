#pragma once

#include <atomic>
#include <cstdint>
#include <limits>
#include <mutex>

#include "store/store.hpp"

namespace weft::rooms {

// What the store may hold, against what it holds and what is on its way there. Safe from any thread.
class DiskBudget {
 public:
  static constexpr std::uint64_t kUnlimited = std::numeric_limits<std::uint64_t>::max();

  // New rooms and saves stop first, so that whoever makes many cannot end the editing of other rooms.
  enum class Use : std::uint8_t { edit, new_data };

  explicit DiskBudget(std::uint64_t limit_bytes) : limit_(limit_bytes) {}

  bool has_room(Use use, std::uint64_t bytes = 0) const;
  // Refuses if there is no room for that much more.
  void check(Use use, std::uint64_t bytes = 0) const;
  std::uint64_t used() const { return stored_ + expected_; }

  // Growth counts from when it is asked for until a `measure` has found it.
  void expect(std::uint64_t bytes) { expected_ += bytes; }
  void stop_expecting(std::uint64_t bytes) { expected_ -= bytes; }
  // It blocks. If the store does not answer, the last size stands.
  void measure(store::Store& store);

 private:
  const std::uint64_t limit_;
  std::atomic<std::uint64_t> stored_ = 0;
  std::atomic<std::uint64_t> expected_ = 0;
  // So that an older size never replaces a newer one.
  std::mutex measuring_;
};

}  // namespace weft::rooms
