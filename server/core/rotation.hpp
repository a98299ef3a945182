#pragma once

#include <cmath>

#include "core/exact_math.hpp"
#include "core/vec2.hpp"

// A rotation is kept as its axis: the unit vector of its cosine and sine.
namespace weft {

template <class T>
constexpr Vector2<T> rotated(Vector2<T> v, Vector2<T> axis) {
  return {v.x * axis.x - v.y * axis.y, v.x * axis.y + v.y * axis.x};
}

template <class T>
constexpr Vector2<T> unrotated(Vector2<T> v, Vector2<T> axis) {
  return {dot(axis, v), cross(axis, v)};
}

// Most turns of one tick are small, and for those a Taylor series is as exact as a sine and much quicker.
inline Vec2 turned(Vec2 axis, double radians) {
  constexpr double kSmallRadians = 0.1;
  const double square = radians * radians;
  const Vec2 turn =
      std::abs(radians) > kSmallRadians
          ? exact::direction(radians)
          : Vec2{1 - square * (1.0 / 2 - square * (1.0 / 24 - square * (1.0 / 720))),
                 radians * (1 - square * (1.0 / 6 - square * (1.0 / 120 - square * (1.0 / 5040))))};
  const Vec2 result = rotated(axis, turn);
  // One step of Newton's method keeps it a unit vector.
  return result * ((3 - length_squared(result)) / 2);
}

}  // namespace weft
