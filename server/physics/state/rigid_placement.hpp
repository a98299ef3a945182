#pragma once

#include "physics/state/model.hpp"

// Where a rigid body can go without turning.
namespace weft::physics {

// A move to the nearest place that is free of solids; zero if there is none.
Vec2 rigid_way_out(const Solids& solids, const Body& body, TickMeter& meter);

// As much of a move as the solids allow.
Vec2 rigid_slide(const Model& model, const Body& body, Vec2 wanted);

}  // namespace weft::physics
