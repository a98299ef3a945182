#pragma once

#include "physics/state/solver_data.hpp"

// A tick of nothing but cloth that meets nothing needs no envelopes and no contacts, and its substeps need
// not wait for each other. It comes to the same bits as a full tick, so whether that is tried changes no
// result.
namespace weft::physics {

// Whether nothing but gravity, wind, their own links and contacts could act on the bodies, which are all
// cloth.
bool is_only_cloth(const SolverData& data);

// Whether a full tick would find no contact and cap no speed, if no point has a longer step than this along
// either axis.
bool cloth_stays_clear(const SolverData& data, double longest_step);

}  // namespace weft::physics
