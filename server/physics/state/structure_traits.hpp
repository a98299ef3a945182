#pragma once

#include <variant>

#include "physics/definitions.hpp"

namespace weft::physics {

// What the code that all bodies share needs to know of a structure. Only a structure's own solver, layout and
// contours ask for its type.
struct StructureTraits {
  // How far a point may stray from its course in a tick before contacts are looked for afresh, in metres.
  // More means more pairs to test in every substep.
  double envelope_margin = 0;
  // Its one point is all of it.
  bool is_disc = false;
  // It covers the area within its outline, but collides only along the outline.
  bool is_surface = false;
  // Its links hold their length, and it collides as open lines.
  bool inextensible = false;
  // Its links never push.
  bool goes_slack = false;
  // It springs back to a closed shape, so an edit moves each piece whole.
  bool keeps_shape = false;
  // It collides as convex parts that are fixed to its one point.
  bool is_rigid = false;
};

constexpr StructureTraits traits_of(const BallDef& /*ball*/) {
  return {.envelope_margin = 0.03, .is_disc = true};
}

constexpr StructureTraits traits_of(const RopeDef& /*rope*/) {
  return {.envelope_margin = 0.03, .inextensible = true};
}

constexpr StructureTraits traits_of(const ClothDef& /*cloth*/) {
  return {.envelope_margin = 0.03, .is_surface = true, .inextensible = true, .goes_slack = true};
}

constexpr StructureTraits traits_of(const SoftBodyDef& /*soft_body*/) {
  return {.envelope_margin = 0.01, .keeps_shape = true};
}

constexpr StructureTraits traits_of(const RigidDef& /*rigid*/) {
  return {.envelope_margin = 0.02, .is_rigid = true};
}

}  // namespace weft::physics
