#pragma once

// The names and operators that a formula may use, each with the instruction that it compiles to. They mean
// what they do in JavaScript and its Math.

#include <cstdint>
#include <span>
#include <string_view>

#include "formula/formula.hpp"
#include "formula/program.hpp"

namespace weft::formula {

struct Name {
  // In lower case.
  std::string_view text;
  Instruction instruction;
};

std::span<const Name> variables(Scope scope);
std::span<const Name> constants();
std::span<const Name> functions();

// From the loosest to the tightest. What is no operator has none.
enum class Precedence : std::uint8_t { none, equality, order, sum, product, power };

struct Operator {
  std::string_view text;
  Precedence precedence = Precedence::none;
  Instruction instruction;
};

// It is also what two factors side by side mean.
inline constexpr Operator kMultiplication{"*", Precedence::product, {.code = Instruction::Code::multiply}};

// A longer one comes before its prefixes.
std::span<const Operator> operators();

}  // namespace weft::formula
