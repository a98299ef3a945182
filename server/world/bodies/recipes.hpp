#pragma once

#include <cstddef>
#include <variant>

#include "physics/engine.hpp"
#include "world/bodies/definitions.hpp"

// Turns the definitions into the solver's points, links and shapes.
namespace weft::world {

using BodyDefinition = std::variant<Rope, Cloth, SoftBody, Ball, Circle, Box, Ramp, Link>;

struct BodyCost {
  std::size_t points = 0;
  std::size_t links = 0;
};

// Checks every field's range and a link's ends, and fills in the optional fields that follow from the rest.
// It is quick and allocates nothing, however large the object.
BodyDefinition complete_body(const BodyDefinition& definition, const physics::Engine& engine);
// Refuses a moving body that would start outside the bounds, or could not fit in them.
void check_placement(const BodyDefinition& definition, const Rect& bounds);

// These take completed definitions.
BodyCost body_cost(const BodyDefinition& definition);
void add_body(physics::Engine& engine, ObjectId id, const BodyDefinition& definition);
// Applies the fields that differ to the live object, or refuses one that cannot change.
void change_body(physics::Engine& engine, ObjectId id, const BodyDefinition& before,
                 const BodyDefinition& after);

}  // namespace weft::world
