#pragma once

#include <chrono>
#include <cstddef>

#include "commands/limits.hpp"
#include "core/range.hpp"

namespace weft::limits {

// What one server takes on. Each is a flag.
struct ServerLimits {
  // The largest scene file, with room for the command around it.
  std::size_t message_bytes = kSceneFileBytes + (1U << 20U);
  std::size_t nesting = kJsonDepth;
  std::size_t batch = 10'000;
  // For each caller.
  std::size_t commands_per_second = 20'000;
  // Loaded at one time.
  std::size_t rooms = 1000;
  std::size_t sockets = 10'000;
  // From a room's last visitor until it is unloaded.
  std::size_t room_idle_seconds = 60;
  // From a connection's last sign of life until it is closed.
  std::size_t connection_idle_seconds = 60;
  // Budgets for the whole server. A memory of 0 stands for half of the machine's or the container's.
  std::size_t memory_mb = 0;
  std::size_t disk_mb = 10'240;
  // A stored room that nobody has opened for this long is deleted. 0 is never.
  double room_expiry_days = 0;
};

// A room with saving off loses its world when it is unloaded, so it may idle this many times as long: by
// default two hours, which outlasts a lunch.
inline constexpr int kUnsavedIdleFactor = 120;
// What a command counts for in such a room, where it costs the store nothing. A script that waits for each
// reply then stays within the default limit.
inline constexpr double kUnsavedCommandCost = 0.2;

inline constexpr std::size_t kRoomNameBytes = 64;
inline constexpr std::size_t kTokenBytes = 256;
inline constexpr std::size_t kKeyBytes = 256;
inline constexpr std::size_t kPersonNameLength = 120;
// How many people a room knows by their token while they are away.
inline constexpr std::size_t kRememberedPeople = 2000;
inline constexpr std::size_t kSubscriptions = 16;
// A room's named saves, and what they may take together, compressed.
inline constexpr std::size_t kSaves = 64;
inline constexpr std::size_t kSaveBytes = 64U << 20U;
// In one `room.list`.
inline constexpr int kListedRooms = 1000;
inline constexpr std::size_t kQrTextBytes = 1000;
inline constexpr Range kPlaySpeed{0.01, 1};

// A caller may spend this many seconds' worth of commands at once.
inline constexpr double kCommandBurstSeconds = 5;
// In one room, of its editors and again of its watchers.
inline constexpr std::size_t kQueuedRequests = 8192;
// A socket with this many unanswered messages is not read until one is answered.
inline constexpr std::size_t kRequestsInFlight = 256;
// All the results of one batch.
inline constexpr std::size_t kReplyBytes = 128U << 20U;
// A socket that leaves more than this unread is closed.
inline constexpr std::size_t kUnreadReplyBytes = 2 * kReplyBytes;
inline constexpr std::size_t kUnreadNotificationBytes = 16U << 20U;

inline constexpr std::size_t kHeaderBytes = 16U << 10U;
// Connections that the server takes besides its sockets.
inline constexpr std::size_t kHttpConnections = 4096;
// A larger message is parsed off the network's threads, and counts toward what all uploads may hold.
inline constexpr std::size_t kSmallMessageBytes = 64U << 10U;
inline constexpr std::size_t kLargestMessagesAtOnce = 8;

inline constexpr std::chrono::milliseconds kCatchUpTime{250};
inline constexpr std::chrono::seconds kHttpGrabTime{10};
// A quiet socket is pinged this often. One that does not answer for the longer time loses its grabs.
inline constexpr std::size_t kPingSeconds = 2;
inline constexpr std::size_t kSilentGrabSeconds = 4;

}  // namespace weft::limits
