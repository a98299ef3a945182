#pragma once

#include <span>

#include "physics/deformable/soft_piece.hpp"
#include "physics/step/islands.hpp"

namespace weft::physics {

// The restitution of soft bodies. The light points of a skin lose their speed as they land, and half of the
// rest goes into wobbling, so elasticity alone gives back at most about half of the speed. So a free piece
// that hits a still solid is followed until it has sprung back, and leaves with Newton's speed of parting.
// What it lacks of that comes out of what the landing took, and then out of the wobble: the body never has
// more energy than before.
//
// It comes at the end of a tick, while the model is still as the tick found it. Pieces are in their owners'
// order.
void follow_landings(SolverData& data, std::span<const SoftPiece> pieces,
                     std::span<const BodyOutcome> outcomes);

}  // namespace weft::physics
