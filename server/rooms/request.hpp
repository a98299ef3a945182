#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/memory_budget.hpp"
#include "core/refusal.hpp"

namespace weft::commands {
struct Method;
}

namespace weft::rooms {

struct Call {
  const commands::Method* method = nullptr;
  // Never null.
  std::shared_ptr<const nlohmann::ordered_json> params;
  bool wants_result = true;
};

// The text of a result, or why there is none.
using Outcome = std::variant<std::string, Refusal>;

// Gets an outcome for each call, exactly once, on any thread.
using Answer = std::function<void(std::vector<Outcome>)>;

// The outcomes of one request while they come in: from the room, the store and the background queue, each on
// its own thread and each for its own calls. It answers when its last owner lets go, so no path can forget
// to.
class PendingAnswer {
 public:
  PendingAnswer(std::size_t calls, Answer answer, const std::shared_ptr<MemoryBudget>& budget)
      : slots_(calls), budget_(budget), memory_(budget), answer_(std::move(answer)) {}
  PendingAnswer(const PendingAnswer&) = delete;
  PendingAnswer& operator=(const PendingAnswer&) = delete;
  ~PendingAnswer();

  // A read's result that the memory has no room for becomes a refusal.
  void set(std::size_t call, Outcome outcome);
  // If it is `stored`, its result holds only if the store takes what it did. New keys arrive all the same,
  // with a warning.
  void mark_edit(std::size_t call, bool stored, bool gives_keys);
  bool is_edit(std::size_t call) const { return slots_.at(call).edit; }
  void store_failed(const Refusal& why) { store_failure_ = why; }
  // Keeps it until the answer is given.
  void hold(MemoryCharge memory);

  // Refuses if the results so far are as much as one reply may hold, or as the memory has room for.
  void check_size() const;
  void check_memory() const;

 private:
  struct Slot {
    std::optional<Outcome> outcome;
    bool edit = false;
    bool stored = false;
    bool gives_keys = false;
  };

  Outcome final_outcome(Slot& slot) const;

  std::vector<Slot> slots_;
  std::optional<Refusal> store_failure_;
  std::shared_ptr<MemoryBudget> budget_;
  std::atomic<std::size_t> bytes_ = 0;
  std::atomic<bool> out_of_memory_ = false;
  // Guards the charges.
  std::mutex mutex_;
  MemoryCharge memory_;
  std::vector<MemoryCharge> held_;
  Answer answer_;
};

// A result with new keys, for when the store has not taken them. The room has them and may yet store them, so
// to answer with an error would lock their owner out.
std::string with_unsaved_warning(const std::string& result, const Refusal& why);

Refusal room_has_closed();
// The exception in flight as a Refusal. Any other kind is a fault of ours, and is logged.
Refusal current_refusal();

}  // namespace weft::rooms
