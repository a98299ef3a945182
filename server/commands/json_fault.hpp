#pragma once

// Names the habit behind a JSON syntax error, where the parser knows only "invalid literal".

#include <cstddef>
#include <string>
#include <string_view>

namespace weft::commands {

struct SyntaxFault {
  std::string_view text;
  // The last byte that the parser read; the text's size if it ran out.
  std::size_t at = 0;
  // Whether it is inside an object or a list.
  bool nested = false;
  // The parser's own words.
  std::string_view message;
};

// The cause and its remedy, or else the parser's words.
std::string explain_syntax(const SyntaxFault& fault);

}  // namespace weft::commands
