#pragma once

#include <cstddef>

namespace weft::cli {

// The value of --memory-mb in bytes. For 0 it is half of the least that the machine, the process's control
// groups and its resource limits allow.
std::size_t memory_budget_bytes(std::size_t megabytes);

// As many as the process may run on, or fewer if its control groups have a quota.
std::size_t usable_cores();

}  // namespace weft::cli
