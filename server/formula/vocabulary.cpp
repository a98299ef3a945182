#include "formula/vocabulary.hpp"

#include <sleef.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>
#include <limits>
#include <numbers>

#include "core/exact_math.hpp"

namespace weft::formula {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

// The same bits as std::fmod, which in glibc before 2.38 takes a step for each bit between the two exponents:
// for 1e300 % 1e-300 a hundred times what a formula is charged.
double modulo(double a, double b) {
  constexpr int kDigits = std::numeric_limits<double>::digits;
  constexpr int kBitsAStep = 64;
  if (!std::isfinite(a) || b == 0 || !(std::abs(a) > std::abs(b) * 0x1p32)) return std::fmod(a, b);
  int exponent_a = 0;
  int exponent_b = 0;
  auto rest = static_cast<std::uint64_t>(std::ldexp(std::frexp(std::abs(a), &exponent_a), kDigits));
  const auto divisor = static_cast<std::uint64_t>(std::ldexp(std::frexp(std::abs(b), &exponent_b), kDigits));
  for (int left = exponent_a - exponent_b; left > 0; left -= kBitsAStep) {
    rest = static_cast<std::uint64_t>((__uint128_t{rest} << std::min(left, kBitsAStep)) % divisor);
  }
  return std::copysign(std::ldexp(static_cast<double>(rest), exponent_b - kDigits), a);
}

std::uint32_t to_uint32(double x) {
  if (!std::isfinite(x)) return 0;
  return static_cast<std::uint32_t>(static_cast<std::int64_t>(modulo(x, 0x1p32)));
}

double round_half_up(double x) {
  const double below = std::floor(x);
  return x - below >= 0.5 ? below + 1 : below;
}

// To the nearest binary floating-point number of this many digits and this range of exponents.
template <int kDigits, int kMaxExponent>
double narrow(double x) {
  if (!std::isfinite(x) || x == 0) return x;
  const int unit = std::max(std::ilogb(x), 1 - kMaxExponent) - (kDigits - 1);
  const double rounded = std::ldexp(std::nearbyint(std::ldexp(x, -unit)), unit);
  return std::abs(rounded) < std::ldexp(2.0, kMaxExponent) ? rounded : std::copysign(kInfinity, x);
}

// Unlike std::min and std::max, these let no NaN slip by.
double lesser(double a, double b) { return std::isnan(a) || a < b ? a : b; }
double greater(double a, double b) { return std::isnan(a) || a > b ? a : b; }
double hypotenuse(double a, double b) { return Sleef_cinz_hypotd1_u05purec(a, b); }

double fold(Binary combine, double result, const double* arguments, int count) {
  for (int index = 0; index < count; ++index) result = combine(result, arguments[index]);
  return result;
}

// SLEEF's inverse hyperbolic functions square their argument, and so overflow long before the true ones.
double large_argument_asinh(double x) {
  return std::copysign(exact::log(std::abs(x)) + std::numbers::ln2, x);
}
constexpr double kLargeArgument = 1e100;

double raise_to(double base, double exponent) {
  // By far the commonest power, and a product rounds the same.
  if (exponent == 2) return base * base;
  return std::isnan(exponent) ? exponent : exact::pow(base, exponent);
}

template <class Comparison>
double compare(double a, double b) {
  return Comparison{}(a, b) ? 1 : 0;
}

constexpr Instruction pushing(double number) { return {.code = Instruction::Code::number, .number = number}; }
constexpr Instruction reading(int index) { return {.code = Instruction::Code::variable, .count = index}; }
constexpr Instruction calling(Unary function) {
  return {.code = Instruction::Code::call_unary, .count = 1, .unary = function};
}
constexpr Instruction calling(Binary function) {
  return {.code = Instruction::Code::call_binary, .count = 2, .binary = function};
}
// The compiler fills in the count.
constexpr Instruction calling(Variadic function) {
  return {.code = Instruction::Code::call_variadic, .variadic = function};
}

// The indices are those of Variables.
constexpr std::array kVariables{
    Name{"t", reading(0)},  Name{"x", reading(1)},  Name{"y", reading(2)},  Name{"z", reading(3)},
    Name{"vx", reading(4)}, Name{"vy", reading(5)}, Name{"vz", reading(6)}, Name{"m", reading(7)},
};

constexpr std::array kConstants{
    Name{"pi", pushing(std::numbers::pi)},       Name{"e", pushing(std::numbers::e)},
    Name{"ln2", pushing(std::numbers::ln2)},     Name{"ln10", pushing(std::numbers::ln10)},
    Name{"log2e", pushing(std::numbers::log2e)}, Name{"log10e", pushing(std::numbers::log10e)},
    Name{"sqrt2", pushing(std::numbers::sqrt2)}, Name{"sqrt1_2", pushing(std::numbers::sqrt2 / 2)},
};

// Each is right to the last bit or so. The much used sin, cos and tanh give up two more for twice the speed.
constexpr std::array kFunctions{
    Name{"abs", calling([](double x) { return std::abs(x); })},
    Name{"acos", calling([](double x) { return Sleef_cinz_acosd1_u10purec(x); })},
    Name{"acosh", calling([](double x) {
           return x > kLargeArgument ? large_argument_asinh(x) : Sleef_cinz_acoshd1_u10purec(x);
         })},
    Name{"asin", calling([](double x) { return Sleef_cinz_asind1_u10purec(x); })},
    Name{"asinh", calling([](double x) {
           return std::abs(x) > kLargeArgument ? large_argument_asinh(x) : Sleef_cinz_asinhd1_u10purec(x);
         })},
    Name{"atan", calling([](double x) { return Sleef_cinz_atand1_u10purec(x); })},
    Name{"atan2", calling(exact::atan2)},
    Name{"atanh", calling([](double x) { return Sleef_cinz_atanhd1_u10purec(x); })},
    Name{"cbrt", calling([](double x) { return Sleef_cinz_cbrtd1_u10purec(x); })},
    Name{"ceil", calling([](double x) { return std::ceil(x); })},
    Name{"clz32", calling([](double x) -> double { return std::countl_zero(to_uint32(x)); })},
    Name{"cos", calling([](double x) { return Sleef_cinz_cosd1_u35purec(x); })},
    Name{"cosh", calling([](double x) { return Sleef_cinz_coshd1_u10purec(x); })},
    Name{"exp", calling(exact::exp)},
    Name{"expm1", calling([](double x) { return Sleef_cinz_expm1d1_u10purec(x); })},
    Name{"f16round", calling(narrow<11, 15>)},
    Name{"floor", calling([](double x) { return std::floor(x); })},
    Name{"fround", calling(narrow<24, 127>)},
    Name{"hypot", calling([](const double* x, int count) { return fold(hypotenuse, 0, x, count); })},
    Name{"imul", calling([](double a, double b) -> double {
           return static_cast<std::int32_t>(to_uint32(a) * to_uint32(b));
         })},
    Name{"ln", calling(exact::log)},
    Name{"log", calling(exact::log)},
    Name{"log10", calling([](double x) { return Sleef_cinz_log10d1_u10purec(x); })},
    Name{"log1p", calling([](double x) { return Sleef_cinz_log1pd1_u10purec(x); })},
    Name{"log2", calling([](double x) { return Sleef_cinz_log2d1_u10purec(x); })},
    Name{"max", calling([](const double* x, int count) { return fold(greater, -kInfinity, x, count); })},
    Name{"min", calling([](const double* x, int count) { return fold(lesser, kInfinity, x, count); })},
    Name{"pow", calling(raise_to)},
    Name{"random", {.code = Instruction::Code::random}},
    Name{"round", calling(round_half_up)},
    Name{"sign", calling([](double x) { return x == 0 || std::isnan(x) ? x : std::copysign(1.0, x); })},
    Name{"sin", calling([](double x) { return Sleef_cinz_sind1_u35purec(x); })},
    Name{"sinh", calling([](double x) { return Sleef_cinz_sinhd1_u10purec(x); })},
    Name{"sqrt", calling([](double x) { return std::sqrt(x); })},
    Name{"tan", calling([](double x) { return Sleef_cinz_tand1_u10purec(x); })},
    Name{"tanh", calling([](double x) { return Sleef_cinz_tanhd1_u35purec(x); })},
    Name{"trunc", calling([](double x) { return std::trunc(x); })},
};

constexpr std::array kOperators{
    Operator{"===", Precedence::equality, calling(compare<std::equal_to<>>)},
    Operator{"==", Precedence::equality, calling(compare<std::equal_to<>>)},
    Operator{"!==", Precedence::equality, calling(compare<std::not_equal_to<>>)},
    Operator{"!=", Precedence::equality, calling(compare<std::not_equal_to<>>)},
    Operator{"<=", Precedence::order, calling(compare<std::less_equal<>>)},
    Operator{"<", Precedence::order, calling(compare<std::less<>>)},
    Operator{">=", Precedence::order, calling(compare<std::greater_equal<>>)},
    Operator{">", Precedence::order, calling(compare<std::greater<>>)},
    Operator{"+", Precedence::sum, {.code = Instruction::Code::add}},
    Operator{"-", Precedence::sum, {.code = Instruction::Code::subtract}},
    Operator{"**", Precedence::power, calling(raise_to)},
    Operator{"^", Precedence::power, calling(raise_to)},
    kMultiplication,
    Operator{"/", Precedence::product, {.code = Instruction::Code::divide}},
    Operator{"%", Precedence::product, calling(modulo)},
};

}  // namespace

std::span<const Name> variables(Scope scope) {
  return std::span(kVariables).first(kVariables.size() - (scope == Scope::with_mass ? 0 : 1));
}
std::span<const Name> constants() { return kConstants; }
std::span<const Name> functions() { return kFunctions; }
std::span<const Operator> operators() { return kOperators; }

}  // namespace weft::formula
