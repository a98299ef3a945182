#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "formula/formula.hpp"
#include "formula/vocabulary.hpp"

namespace weft::formula {

struct Token {
  enum class Kind : std::uint8_t {
    number,
    // A variable or a constant.
    value,
    function,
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
  std::string written;
  // Of a number, a value, a function or an operator.
  Instruction instruction;
  Precedence precedence = Precedence::none;
};

// Ends with an `end` token. Throws a Mistake for a character, a name or a number that formulas lack.
std::vector<Token> tokenize(std::string_view text, std::string_view field, Scope scope);

}  // namespace weft::formula
