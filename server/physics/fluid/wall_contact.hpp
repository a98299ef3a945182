#pragma once

#include "physics/fluid/wall_finder.hpp"

namespace weft::physics {

// A wall, with what passes between it and its particle in one step.
struct WallContact : Wall {
  float inverse_particle_mass = 0;
  // The gap that the particle keeps.
  float skin = 0;
  // Where the particle began the step.
  Vec2f start;
  // The share of their speed against each other that viscosity would take from the particle in a step.
  float friction = 0;
  // Likewise the damper, along the normal.
  float damping = 0;
  // What is added to the particle's step along the normal, and along the tangent.
  float push = 0;
  float tangent_push = 0;
  // On the particle, as in Points::push.
  float impulse = 0;
  float tangent_impulse = 0;
  // How far the surface has come along the normal in this step.
  float travel = 0;
  // What a solid that is still took from the particle's step.
  Vec2f stopped;
};

}  // namespace weft::physics
