#pragma once

#include "physics/state/model.hpp"

namespace weft::physics {

// The tension that would double the length of any of a rope's links, in newtons.
inline double rigidity_of(const Body& rope) {
  if (!rope.material.newtons_per_metre) return rope.as<RopeDef>()->rigidity * rope.material.mass;
  // So that a rope of no length has some.
  double metres = 1e-9;
  for (const LinkDef& link : rope.form->links) metres += link.rest;
  return *rope.material.newtons_per_metre * metres;
}

}  // namespace weft::physics
