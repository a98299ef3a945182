#pragma once

#include <string>

namespace weft::cli {

// Sends spdlog's default logger to standard error, one line a record whatever its message holds.
void start_logging(bool as_json, const std::string& level);

}  // namespace weft::cli
