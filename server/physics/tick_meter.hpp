#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/ids.hpp"
#include "core/limits/tick.hpp"

namespace weft::physics {

// What can make a tick cost more than the size of its world accounts for.
enum class Load : std::uint8_t { contacts, solids, lava, water };

// Counts the work and the memory of one tick, and refuses the tick when either passes its bound. It also
// makes the tick's interruption points. Work is in units of about a nanosecond.
//
// What is spent or held must follow from the model alone, and not from what the solver has kept since the
// last tick: a world that was loaded has to get through every tick that the original did.
class TickMeter {
 public:
  // `reserved_bytes` is what the world's holder has already been charged for contacts.
  explicit TickMeter(std::size_t reserved_bytes = 0) : reserved_bytes_(reserved_bytes) {}

  // Raises the bounds.
  void allow(std::uint64_t work, std::size_t bytes) {
    work_left_ += static_cast<std::int64_t>(work);
    most_bytes_ += bytes;
  }

  // For work that the world's limits bound already. It only brings the next interruption point nearer.
  void pace(std::uint64_t work) {
    until_interruption_ -= static_cast<std::int64_t>(work);
    if (until_interruption_ < 0) [[unlikely]]
      interrupt();
  }

  void spend(Load load, std::uint64_t work) {
    account(load).work += work;
    work_left_ -= static_cast<std::int64_t>(work);
    if (work_left_ < 0) [[unlikely]]
      refuse_largest(&Account::work, "too long");
    pace(work);
  }

  // Tells how much this load has allocated by now.
  void hold(Load load, std::size_t bytes) {
    if (bytes > account(load).bytes) grow(load, bytes);
  }

  // A refusal names the objects of the greatest weight. `second` is 0 if there is only one.
  void suspect(Load load, std::uint64_t weight, ObjectId first, ObjectId second = 0) {
    if (weight > account(load).suspects.weight) account(load).suspects = {weight, first, second};
  }

  std::int64_t work_left() const { return work_left_; }

 private:
  // A quarter of a millisecond, beside which an interruption point costs nothing.
  static constexpr std::int64_t kWorkBetweenInterruptions = 250'000;

  struct Suspects {
    std::uint64_t weight = 0;
    ObjectId first = 0;
    ObjectId second = 0;
  };
  struct Account {
    std::uint64_t work = 0;
    std::uint64_t bytes = 0;
    Suspects suspects;
  };

  Account& account(Load load) { return accounts_[static_cast<std::size_t>(load)]; }
  void interrupt();
  void grow(Load load, std::size_t bytes);
  [[noreturn]] void refuse_largest(std::uint64_t Account::*amount, const char* excess) const;

  std::array<Account, 4> accounts_;
  std::int64_t work_left_ = limits::kTickWork;
  std::int64_t until_interruption_ = kWorkBetweenInterruptions;
  std::size_t bytes_ = 0;
  std::size_t most_bytes_ = limits::kTickBytes;
  std::size_t reserved_bytes_;
};

}  // namespace weft::physics
