#pragma once

#include <string_view>

namespace weft::commands {

// Hexadecimal, a name, or a colour function of plain arguments. Nothing that passes can break out of a style.
bool is_css_color(std::string_view text);

}  // namespace weft::commands
