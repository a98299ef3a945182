#pragma once

#include "physics/engine.hpp"
#include "physics/model.hpp"
#include "physics/solver/solver.hpp"

namespace weft::physics {

struct Engine::State {
  Model model;
  // Working memory that points into `model`. A copy starts with its own.
  Solver solver;
};

}  // namespace weft::physics
