#include "formula/vocabulary.hpp"

#include <sleef.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>

#include "core/exact_math.hpp"

namespace weft::formula {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

std::uint32_t to_uint32(double x) {
  if (!std::isfinite(x)) return 0;
  return static_cast<std::uint32_t>(static_cast<std::int64_t>(std::fmod(x, 0x1p32)));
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

constexpr std::array kConstants{
    Constant{"pi", std::numbers::pi},       Constant{"e", std::numbers::e},
    Constant{"ln2", std::numbers::ln2},     Constant{"ln10", std::numbers::ln10},
    Constant{"log2e", std::numbers::log2e}, Constant{"log10e", std::numbers::log10e},
    Constant{"sqrt2", std::numbers::sqrt2}, Constant{"sqrt1_2", std::numbers::sqrt2 / 2},
};

// Each is right to the last bit or so. The much used sin, cos and tanh give up two more for twice the speed.
constexpr std::array kFunctions{
    Function{"abs", +[](double x) { return std::abs(x); }},
    Function{"acos", +[](double x) { return Sleef_cinz_acosd1_u10purec(x); }},
    Function{"acosh",
             +[](double x) {
               return x > kLargeArgument ? large_argument_asinh(x) : Sleef_cinz_acoshd1_u10purec(x);
             }},
    Function{"asin", +[](double x) { return Sleef_cinz_asind1_u10purec(x); }},
    Function{"asinh",
             +[](double x) {
               return std::abs(x) > kLargeArgument ? large_argument_asinh(x) : Sleef_cinz_asinhd1_u10purec(x);
             }},
    Function{"atan", +[](double x) { return Sleef_cinz_atand1_u10purec(x); }},
    Function{"atan2", exact::atan2},
    Function{"atanh", +[](double x) { return Sleef_cinz_atanhd1_u10purec(x); }},
    Function{"cbrt", +[](double x) { return Sleef_cinz_cbrtd1_u10purec(x); }},
    Function{"ceil", +[](double x) { return std::ceil(x); }},
    Function{"clz32", +[](double x) -> double { return std::countl_zero(to_uint32(x)); }},
    Function{"cos", +[](double x) { return Sleef_cinz_cosd1_u35purec(x); }},
    Function{"cosh", +[](double x) { return Sleef_cinz_coshd1_u10purec(x); }},
    Function{"exp", exact::exp},
    Function{"expm1", +[](double x) { return Sleef_cinz_expm1d1_u10purec(x); }},
    Function{"f16round", narrow<11, 15>},
    Function{"floor", +[](double x) { return std::floor(x); }},
    Function{"fround", narrow<24, 127>},
    Function{"hypot", +[](const double* x, int count) { return fold(hypotenuse, 0, x, count); }},
    Function{
        "imul",
        +[](double a, double b) -> double { return static_cast<std::int32_t>(to_uint32(a) * to_uint32(b)); }},
    Function{"ln", exact::log},
    Function{"log", exact::log},
    Function{"log10", +[](double x) { return Sleef_cinz_log10d1_u10purec(x); }},
    Function{"log1p", +[](double x) { return Sleef_cinz_log1pd1_u10purec(x); }},
    Function{"log2", +[](double x) { return Sleef_cinz_log2d1_u10purec(x); }},
    Function{"max", +[](const double* x, int count) { return fold(greater, -kInfinity, x, count); }},
    Function{"min", +[](const double* x, int count) { return fold(lesser, kInfinity, x, count); }},
    Function{"pow", power},
    Function{"random", +[] { return 0.0; }},
    Function{"round", round_half_up},
    Function{"sign", +[](double x) { return x == 0 || std::isnan(x) ? x : std::copysign(1.0, x); }},
    Function{"sin", +[](double x) { return Sleef_cinz_sind1_u35purec(x); }},
    Function{"sinh", +[](double x) { return Sleef_cinz_sinhd1_u10purec(x); }},
    Function{"sqrt", +[](double x) { return std::sqrt(x); }},
    Function{"tan", +[](double x) { return Sleef_cinz_tand1_u10purec(x); }},
    Function{"tanh", +[](double x) { return Sleef_cinz_tanhd1_u35purec(x); }},
    Function{"trunc", +[](double x) { return std::trunc(x); }},
};

}  // namespace

std::span<const Constant> constants() { return kConstants; }
std::span<const Function> functions() { return kFunctions; }

double power(double base, double exponent) {
  // By far the commonest power, and a product rounds the same.
  if (exponent == 2) return base * base;
  return std::isnan(exponent) ? exponent : exact::pow(base, exponent);
}

}  // namespace weft::formula
