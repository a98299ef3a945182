#pragma once

#include "physics/definitions.hpp"

// What acts on an engine's bodies from outside.
namespace weft::physics {

class Engine;

// It acts throughout the next tick, and wakes its body.
void apply_force(Engine& engine, AppliedForce force);

// What an impulse would leave a point with: a rigid body's centre of mass, for a place on one.
struct Speeds {
  Vec2 velocity;
  double spin = 0;
};
Speeds speeds_after(const Engine& engine, const PointRef& point, Vec2 impulse);
// It does nothing to what is pinned, fixed or erased.
void apply_impulse(Engine& engine, const PointRef& point, Vec2 impulse);

}  // namespace weft::physics
