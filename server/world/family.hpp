#pragma once

#include <type_traits>

#include "world/bodies/recipes.hpp"
#include "world/object.hpp"
#include "world/particles/systems.hpp"

namespace weft::world {

// Every kind belongs either to the solver or to the particle systems. Calls the function for its family.
template <class OnBody, class OnSystem>
auto by_family(const Definition& definition, OnBody on_body, OnSystem on_system) {
  return std::visit(
      [&]<class Kind>(const Kind& kind) {
        if constexpr (std::is_constructible_v<BodyDefinition, Kind>) {
          return on_body(BodyDefinition(kind));
        } else {
          return on_system(SystemDefinition(kind));
        }
      },
      definition);
}

inline bool is_system(const Definition& definition) {
  return std::visit([]<class Kind>(const Kind&) { return std::is_constructible_v<SystemDefinition, Kind>; },
                    definition);
}

// The definition must belong to the solver.
inline BodyDefinition as_body(const Definition& definition) {
  return by_family(
      definition, [](const BodyDefinition& body) { return body; },
      [](const SystemDefinition&) -> BodyDefinition { throw std::bad_variant_access(); });
}

}  // namespace weft::world
