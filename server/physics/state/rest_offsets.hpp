#pragma once

#include <span>

#include "physics/state/solver_data.hpp"

// The life of a RestLengthOffset: an edit starts it, the solvers shrink it, and it is dropped at zero.
namespace weft::physics {

// A link that has this share of its rest length is taut. Rounding would keep it from ever having all of it.
inline constexpr double kTautShare = 0.999;

// Lets these links, given in order, start from the length that they have now.
void start_rest_offsets(Body& body, std::span<const std::uint32_t> links);
// Likewise the links of a new body that are made shorter than they are at rest.
void start_slack_links(Body& body);
// Gives these links of a rope, in order, at least these offsets.
void lengthen_links(Body& rope, std::span<const RestLengthOffset> offsets);
// Lets a joint start from the length that it has now.
void start_rest_offset(const Model& model, Joint& joint);
// See Engine::drive_link. A jump in the lengths becomes an offset.
void start_drive(Model& model, Joint& joint, std::array<double, 3> lengths);
// How much of the offset of a link between these slots can go in one pass.
double rest_offset_change(const SolverData& data, double offset, Slot a, Slot b);
// After a tick: measures the slack links again, and drops the offsets that are done.
void prune_rest_offsets(Body& body);

}  // namespace weft::physics
