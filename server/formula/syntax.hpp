#pragma once

#include <span>
#include <string>
#include <string_view>

#include "formula/tokens.hpp"

namespace weft::formula {

// The formula as the compiler wants it, with implied products written out and runs of signs reduced. Throws a
// Mistake for tokens out of order: muParser would take `1,5` for 5, and places other mistakes only roughly.
std::string checked_spelling(std::span<const Token> tokens, std::string_view field);

}  // namespace weft::formula
