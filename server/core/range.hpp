#pragma once

#include <string_view>

#include "core/refusal.hpp"
#include "core/vec2.hpp"

namespace weft {

// The values that a field may take, both ends included.
struct Range {
  double min = 0;
  double max = 0;

  constexpr bool contains(double value) const { return value >= min && value <= max; }

  void check(std::string_view field, double value) const {
    if (contains(value)) return;
    refuse(ErrorCode::invalid_params, "{} is {}; it must be from {} to {}", field, value, min, max);
  }
  void check(std::string_view field, Vec2 value) const {
    if (contains(value.x) && contains(value.y)) return;
    refuse(ErrorCode::invalid_params, "{} is [{}, {}]; each part must be from {} to {}", field, value.x,
           value.y, min, max);
  }
};

}  // namespace weft
