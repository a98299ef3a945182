#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "core/limits/world.hpp"
#include "rooms/limits/server.hpp"
#include "rooms/limits/storage.hpp"

namespace weft::cli {

// An empty string stands for a flag that was not given.
struct ServeOptions {
  std::string bind = "127.0.0.1";
  std::uint16_t port = 8080;
  std::string public_url;
  std::string web_root;
  std::vector<std::string> allowed_hosts;
  // From net::origin_pattern_of.
  std::vector<std::string> allowed_origins;

  std::string data_dir = "data";
  std::string store;
  std::string advertise;
  std::size_t history_mb = limits::kHistoryBytes >> 20U;

  std::string admin_key;
  bool restrict_rooms = false;

  std::string log_format = "text";
  std::string log_level = "info";

  // 0 is as many as there are cores.
  std::size_t threads = 0;
  limits::ServerLimits limits;
  limits::WorldLimits world_limits;
};

// Runs the server until SIGTERM or SIGINT, and gives the exit code.
int serve(const ServeOptions& options);

}  // namespace weft::cli
