#pragma once

#include <limits>

#include "physics/state/model.hpp"

namespace weft::physics {

inline double rest_length_of(const Body& rope) {
  double metres = 0;
  for (const LinkDef& link : rope.form->links) metres += link.rest;
  return metres;
}

// The tension that would double the length of any of a rope's links, in newtons.
inline double rigidity_of(const Body& rope) {
  // So that a rope of no length has some.
  constexpr double kLeastMetres = 1e-9;
  const std::optional<double>& rate = rope.material.newtons_per_metre;
  return rate ? *rate * (rest_length_of(rope) + kLeastMetres)
              : rope.as<RopeDef>()->rigidity * rope.material.mass;
}

// The length beyond which a rope's link tears.
inline double tearing_length(double rest, const Parameters& parameters) {
  // Links shorter than a rope is thick are judged as if they were this long.
  constexpr double kShortestJudged = 0.02;
  return parameters.tear_ratio == 0 ? std::numeric_limits<double>::infinity()
                                    : parameters.tear_ratio * std::max(rest, kShortestJudged);
}

}  // namespace weft::physics
