#pragma once

#include <numbers>

#include "core/vec2.hpp"

// Functions that give the same bits on every processor. glibc's differ with and without FMA, so the
// simulation takes nothing from <cmath> but what IEEE 754 rounds exactly, such as sqrt and floor.
namespace weft::exact {

double sin(double radians);
double cos(double radians);
double atan2(double y, double x);
double exp(double x);
double log(double x);
double pow(double base, double exponent);

constexpr double radians(double degrees) { return degrees * (std::numbers::pi / 180); }
inline Vec2 direction(double radians) { return {cos(radians), sin(radians)}; }

}  // namespace weft::exact
