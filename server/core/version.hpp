#pragma once

#include <string_view>

namespace weft {

std::string_view version();

}  // namespace weft
