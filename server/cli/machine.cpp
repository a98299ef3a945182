#include "cli/machine.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <limits>
#include <string>

namespace weft::cli {
namespace {

constexpr std::size_t kUnlimited = std::numeric_limits<std::size_t>::max();

// The least that `limit_in` reads from the folders of the process's control groups for that controller, and
// of the groups above them, which bind it too.
template <class Read>
std::size_t least_in_groups(const std::string& controller, const Read& limit_in) {
  std::size_t least = kUnlimited;
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    // Version 2 has one tree, and version 1 a tree for each controller.
    const bool is_unified = line.starts_with("0::");
    if (!is_unified && line.find(":" + controller) == std::string::npos) continue;
    const std::filesystem::path mount = "/sys/fs/cgroup/" + (is_unified ? "" : controller);
    for (std::filesystem::path group = line.substr(line.find('/') + 1);; group = group.parent_path()) {
      least = std::min(least, limit_in(mount / group));
      if (group.empty()) break;
    }
  }
  return least;
}

// A file that is missing, or says "max", sets no limit.
std::size_t bytes_in(const std::filesystem::path& group) {
  for (const char* file : {"memory.max", "memory.limit_in_bytes"}) {
    if (std::size_t bytes = 0; std::ifstream(group / file) >> bytes) return bytes;
  }
  return kUnlimited;
}

// Whole ones, since a group that uses up its quota is stopped with all of its rooms.
std::size_t cores_in(const std::filesystem::path& group) {
  long quota = 0;
  long period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  return quota > 0 && period > 0 ? static_cast<std::size_t>(quota / period) : kUnlimited;
}

}  // namespace

std::size_t memory_budget_bytes(std::size_t megabytes) {
  if (megabytes > 0) return megabytes << 20U;
  const auto physical = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  std::size_t least = std::min(physical, least_in_groups("memory", bytes_in));
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit limit{}; getrlimit(resource, &limit) == 0)
      least = std::min<std::size_t>(least, limit.rlim_cur);
  }
  return least / 2;
}

std::size_t usable_cores() {
  cpu_set_t allowed{};
  sched_getaffinity(0, sizeof allowed, &allowed);
  const auto cores = static_cast<std::size_t>(CPU_COUNT(&allowed));
  return std::max<std::size_t>(std::min(cores, least_in_groups("cpu", cores_in)), 1);
}

}  // namespace weft::cli
