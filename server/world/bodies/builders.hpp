#pragma once

#include <cstddef>

#include "physics/definitions.hpp"
#include "world/bodies/recipes.hpp"

// What each kind is to the solver. All take completed definitions.
namespace weft::world {

physics::BodyDef build(const Rope& rope);
physics::BodyDef build(const Cloth& cloth);
physics::BodyDef build(const SoftBody& soft);
physics::BodyDef build(const Ball& ball);
physics::ShapeDef build(const Circle& circle);
physics::ShapeDef build(const Box& box);
physics::ShapeDef build(const Ramp& ramp);
physics::JointDef build(const Link& link);

physics::Material material_of(const Rope& rope);
physics::Material material_of(const Cloth& cloth);
physics::Material material_of(const SoftBody& soft);
physics::Material material_of(const Ball& ball);

BodyCost cost_of(const Rope& rope);
BodyCost cost_of(const Cloth& cloth);
BodyCost cost_of(const SoftBody& soft);
inline BodyCost cost_of(const Ball& /*ball*/) { return {1, 0}; }
inline BodyCost cost_of(const Link& /*link*/) { return {0, 1}; }

}  // namespace weft::world
