#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace weft {

// The known name that `given` is likely a slip for: the same but for letter case, separators, a plural or a
// typing error. Nothing if none is that near.
std::optional<std::string_view> near_name(std::string_view given, std::span<const std::string_view> known);

}  // namespace weft
