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
// These add up. A point touches two solids and is near a few more, one of an outline touches three things,
// and in a crowd a body meets up to twenty others.
inline constexpr std::size_t kTickBytesPerPoint = 1024;
inline constexpr std::size_t kTickBytesPerOutlinePoint = 256;
inline constexpr std::size_t kTickBytesPerBody = 3400;

}  // namespace weft::limits
