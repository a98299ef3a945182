#pragma once

#include <cstddef>
#include <cstdint>

// What one tick may spend on collisions and on burning, whose cost a world's size does not tell. Work is in
// units of about a nanosecond, counted and never timed. The shares for each part are a few times what a
// packed heap needs, so only things that lie through each other come near these.
namespace weft::limits {

inline constexpr std::uint64_t kTickWork = 600'000'000;
// In each pass of each substep: for a point, and for a point of an outline.
inline constexpr std::uint64_t kTickWorkPerPoint = 30;
inline constexpr std::uint64_t kTickWorkPerOutlinePoint = 100;

inline constexpr std::size_t kTickBytes = 40U << 20U;
// A point touches a few solids, and one of an outline a few edges. In a crowd a body meets up to twenty
// others.
inline constexpr std::size_t kTickBytesPerPoint = 256;
inline constexpr std::size_t kTickBytesPerOutlinePoint = 1024;
inline constexpr std::size_t kTickBytesPerBody = 4200;

}  // namespace weft::limits
