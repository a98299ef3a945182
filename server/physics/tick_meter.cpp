#include "physics/tick_meter.hpp"

#include <algorithm>
#include <string>

#include "core/interruption.hpp"
#include "core/reserve_memory.hpp"

#include "core/format.hpp"
#include "core/refusal.hpp"

namespace weft::physics {
namespace {

std::string describe_load(Load load, ObjectId first, ObjectId second) {
  std::string example;
  if (second != 0 && second != first) {
    example = fmt::format(" (such as objects {} and {})", first, second);
  } else if (first != 0) {
    example = fmt::format(" (such as object {})", first);
  }
  if (load == Load::contacts) {
    return fmt::format("too many points overlap{}. Move things apart, remove some, or give them fewer points",
                       example);
  }
  if (load == Load::solids) {
    return fmt::format(
        "things{} are in or against too many shapes at once. Remove shapes that overlap, or move things "
        "clear of them",
        example);
  }
  if (load == Load::water) {
    return fmt::format(
        "water is packed too tightly, or is against too many things at once{}. Remove some of either, or "
        "give "
        "the water a wider spacing",
        example);
  }
  return fmt::format(
      "too much lava is near too many links{}. Lower max_particles, or move rope and cloth away from the "
      "volcano",
      example);
}

}  // namespace

void TickMeter::interrupt() {
  until_interruption_ = kWorkBetweenInterruptions;
  interruption_point();
}

void TickMeter::grow(Load load, std::size_t bytes) {
  // Less growth than this is left for the world's holder to find after the tick.
  constexpr std::size_t kLeastReservation = 1U << 20U;
  bytes_ += bytes - account(load).bytes;
  account(load).bytes = bytes;
  if (bytes_ > most_bytes_) refuse_largest(&Account::bytes, "too much memory");
  if (bytes_ < reserved_bytes_ + kLeastReservation) return;
  reserve_memory(bytes_ - reserved_bytes_);
  reserved_bytes_ = bytes_;
}

void TickMeter::refuse_largest(std::uint64_t Account::*amount, const char* excess) const {
  const Account& largest = *std::ranges::max_element(accounts_, {}, amount);
  const auto load = static_cast<Load>(&largest - accounts_.data());
  refuse(ErrorCode::over_limit, "a tick would take {}: {}", excess,
         describe_load(load, largest.suspects.first, largest.suspects.second));
}

}  // namespace weft::physics
