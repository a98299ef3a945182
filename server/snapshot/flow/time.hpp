#pragma once

#include <chrono>

namespace weft::snapshot {

using Time = std::chrono::steady_clock::time_point;
using Duration = std::chrono::steady_clock::duration;

}  // namespace weft::snapshot
