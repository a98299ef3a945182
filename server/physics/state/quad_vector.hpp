#pragma once

#include <bit>

#include "physics/state/lanes.hpp"

namespace weft::physics {

// A quad in one register.
using QuadVector = float __attribute__((vector_size(sizeof(Quad))));

inline QuadVector vector_of(const Quad& quad) { return std::bit_cast<QuadVector>(quad); }

}  // namespace weft::physics
