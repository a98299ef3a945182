#pragma once

#include <chrono>

namespace weft::rooms {

using Clock = std::chrono::steady_clock;
using Time = Clock::time_point;
using Seconds = std::chrono::duration<double>;

inline constexpr Time kNever = Time::max();

}  // namespace weft::rooms
