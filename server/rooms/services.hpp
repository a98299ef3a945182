#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/bytes.hpp"
#include "core/limits/world.hpp"
#include "core/memory_budget.hpp"
#include "rooms/limits/server.hpp"

namespace weft::rooms {

class Directory;
class HistoryBudget;
class Metrics;
class Scheduler;
class Storage;

struct Policy {
  limits::ServerLimits limits;
  limits::WorldLimits world_limits;
  // Empty if the server has no admin.
  Bytes admin_key_hash;
  bool only_admin_makes_rooms = false;
  // False if rooms end with the process.
  bool durable = true;
  // Where other people can reach this server, each ending in a slash.
  std::vector<std::string> urls;
  // The other sites that may frame and call it, such as https://*.example.org.
  std::vector<std::string> allowed_origins;
};

// What all the rooms of one server share.
struct Services {
  Policy policy;
  Scheduler& scheduler;
  Metrics& metrics;
  std::shared_ptr<MemoryBudget> memory;
  std::shared_ptr<HistoryBudget> history;
  Storage& storage;
  Directory& directory;
};

}  // namespace weft::rooms
