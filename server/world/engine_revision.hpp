#pragma once

#include <cstdint>

namespace weft::world {

// Two builds with one revision give the same hashes for the same edits, whatever their versions. It is a
// checksum of the hashes in tests/unit/commands/pinned_hashes_test.cpp, and that test fails until it follows
// them.
inline constexpr std::uint64_t kEngineRevision = 0x12f390cf6f0f7f8c;

}  // namespace weft::world
