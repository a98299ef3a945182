#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace weft::net {

// The origin of an http or https URL as a browser writes it: in lower case, without a default port or a path.
std::optional<std::string> origin_of(std::string_view url);

// The same for a URL whose name may start with "*.". The result is safe to put in a header.
std::optional<std::string> origin_pattern_of(std::string_view url);

// `origin` is from origin_of, and `patterns` are from origin_pattern_of.
bool is_allowed_origin(std::string_view origin, const std::vector<std::string>& patterns);

}  // namespace weft::net
