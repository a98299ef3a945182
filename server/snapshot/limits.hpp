#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace weft::limits {

inline constexpr int kStreamVersion = 1;
// Snapshots a second, fastest first.
inline constexpr std::array<int, 5> kStreamRates{60, 30, 15, 5, 1};

// A client owes an acknowledgement only for every sixth message, so six may always be on their way.
inline constexpr std::size_t kMessagesPerAck = 6;
// Past those six, what one socket may have unacknowledged however long its round trip.
inline constexpr std::size_t kMaxUnackedMessages = 180;
inline constexpr std::size_t kMaxUnackedBytes = 8U << 20U;

// More than this would hide the world, and cost a crowd's viewers more than the world does.
inline constexpr std::size_t kMaxCursors = 64;

}  // namespace weft::limits
