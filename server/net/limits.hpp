#pragma once

#include <chrono>
#include <cstddef>

namespace weft::limits {

// Each field costs far more than its text. Browsers send about twenty, and proxies add ten.
inline constexpr std::size_t kHeaderFields = 256;

// What a connection is charged for its state and buffers.
inline constexpr std::size_t kConnectionBytes = 16U << 10U;
// That also pays for a message and a reply of this size, which are therefore never refused for memory.
inline constexpr std::size_t kPrepaidBytes = 4U << 10U;
// So much of short messages is copied, to go in one write with the message after them.
inline constexpr std::size_t kGatheredBytes = kPrepaidBytes;
// Whoever holds no more than this in requests or in output draws on a part that larger holders cannot fill.
inline constexpr std::size_t kSmallHolderBytes = 256U << 10U;

// The parts of the memory budget that the network may fill, as divisors. All unread output has a quarter.
inline constexpr std::size_t kHttpConnectionsPart = 8;
inline constexpr std::size_t kSocketsPart = 4;
inline constexpr std::size_t kUploadsPart = 4;
inline constexpr std::size_t kRequestsPart = 4;
inline constexpr std::size_t kOutputPart = 4;
inline constexpr std::size_t kSmallHoldersPart = 16;

// Descriptors that sockets leave to HTTP and the store.
inline constexpr std::size_t kSpareDescriptors = 256;

// A peer that moves this many bytes a second, as a poor mobile link does, is never closed to make room.
inline constexpr std::size_t kDecentPace = 32U << 10U;
// How far it can get ahead of that pace, since TCP moves in bursts, and how far behind before it has stalled.
inline constexpr std::chrono::seconds kPaceCredit{2};
inline constexpr std::chrono::seconds kStallTime{1};
// What the kernel may hold unsent for a connection. Its default of megabytes would hide a reader's pace.
inline constexpr int kKernelUnsentBytes = 128U << 10U;

// A socket with this many unanswered messages is not read while they hold much, or memory is short.
inline constexpr std::size_t kRequestsInFlightWhenShort = 8;
inline constexpr std::size_t kInFlightBytes = 1U << 20U;

// The most that a network thread parses itself: a millisecond's work or so. Each entry of a batch may cost a
// refusal, and commas bound their number.
inline constexpr std::size_t kQuickMessageBytes = 16U << 10U;
inline constexpr std::size_t kQuickBatchCommas = 256;
// How many unknown methods of a batch are told the nearest name, which takes a search.
inline constexpr std::size_t kSuggestionsInBatch = 8;

}  // namespace weft::limits
