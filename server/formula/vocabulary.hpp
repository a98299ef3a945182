#pragma once

#include <array>
#include <span>
#include <string_view>
#include <variant>

// The names that a formula may use, in lower case. Each means what it does in JavaScript's Math.
namespace weft::formula {

// In the order of Variables.
inline constexpr std::array<std::string_view, 7> kVariableNames{"t", "x", "y", "z", "vx", "vy", "vz"};

struct Constant {
  std::string_view name;
  double value;
};

// Only `random` takes no argument, and the evaluator draws that number itself.
using Nullary = double (*)();
using Unary = double (*)(double);
using Binary = double (*)(double, double);
using Variadic = double (*)(const double* arguments, int count);

struct Function {
  std::string_view name;
  // Each of the first three takes as many arguments as its index.
  std::variant<Nullary, Unary, Binary, Variadic> call;
};

std::span<const Constant> constants();
std::span<const Function> functions();

double power(double base, double exponent);

}  // namespace weft::formula
