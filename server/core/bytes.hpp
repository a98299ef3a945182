#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace weft {

// Strings, because every library at the edge (sockets, databases, JSON) takes them without a copy.
using Bytes = std::string;
using BytesView = std::string_view;
using SharedBytes = std::shared_ptr<const Bytes>;

inline SharedBytes share(Bytes bytes) { return std::make_shared<const Bytes>(std::move(bytes)); }

// XXH3: finds accidents, not forgeries.
std::uint64_t checksum(BytesView bytes);

// Zstandard, with a checksum.
Bytes compress(BytesView bytes);
// Refuses damaged data, and data that would grow past `max_bytes`.
Bytes decompress(BytesView packed, std::size_t max_bytes);

}  // namespace weft
