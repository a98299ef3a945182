#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace weft::formula {

struct Function;

struct Token {
  enum class Kind : std::uint8_t {
    number,
    value,
    function,
    sign,
    infix,
    open,
    close,
    comma,
    question,
    colon,
    end
  };

  Kind kind = Kind::end;
  // In characters, from 1.
  std::size_t position = 0;
  // As the user wrote it, and as the compiler spells it.
  std::string written;
  std::string spelling;
  const Function* function = nullptr;
};

// Ends with an `end` token. Throws a Mistake for a character, a name or a number that formulas lack.
std::vector<Token> tokenize(std::string_view text, std::string_view field);

}  // namespace weft::formula
