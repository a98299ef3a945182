#include "physics/air/rope_drag.hpp"

#include "physics/state/topology.hpp"

namespace weft::physics {
namespace {

// Along the flow, a link is as wide as this share of its length. That is its skin friction.
constexpr float kLeastWidthShare = 0.02F;

}  // namespace

void RopeDrag::lay_out(const SolverData& data, std::span<double> areas) {
  constexpr std::uint64_t kPointWork = 30;
  for (std::uint32_t owner = 0; owner < data.bodies.size(); ++owner) {
    const Body& body = *data.bodies[owner].body;
    if (body.as<RopeDef>() == nullptr) continue;
    data.meter->pace(kPointWork * body.points.size());
    double rope_length = 0;
    for (const LinkDef& link : body.form->links) rope_length += link.rest;
    // Shared as its mass is, or its ends would sag where the rest floats.
    const double point_length = rope_length / static_cast<double>(body.points.size());
    const double diameter = 2 * body.material.radius;
    for (std::vector<std::uint32_t>& points : pieces_of(body)) {
      const double piece_length = point_length * static_cast<double>(points.size());
      areas[owner] += diameter * piece_length;
      for (std::uint32_t& point : points) point = data.slots_of(data.bodies[owner])[point];
      pieces_.push_back({owner, std::move(points), static_cast<float>(piece_length),
                         static_cast<float>(diameter), static_cast<float>(diameter * point_length)});
    }
  }
}

void RopeDrag::apply(const Points& points, const Flow& flow, AirGains& gains) const {
  for (const Piece& piece : pieces_) blow(piece, points, flow, gains);
}

void RopeDrag::blow(const Piece& piece, const Points& points, const Flow& flow, AirGains& gains) {
  const std::vector<Slot>& slots = piece.slots;
  const Vec2f chord = chord_direction(points.span(slots.front(), slots.back()), piece.rest_length);
  const float breadth = greater(piece.rest_length / static_cast<float>(slots.size()), piece.diameter);
  // Half of the link on either side of a point.
  Vec2f after;
  for (std::size_t i = 0; i < slots.size(); ++i) {
    const Slot slot = slots[i];
    const Vec2f before = after;
    after = points.span(slot, slots[std::min(i + 1, slots.size() - 1)]) / 2.0F;
    const float inverse_mass = points.inverse_mass[slot];
    if (inverse_mass == 0) continue;
    const Vec2f step = flow.step_of(points, slot);
    const float speed = length(step);
    const float least_width = slots.size() == 1 ? piece.diameter : kLeastWidthShare * breadth;
    const float rate = flow.half_density * inverse_mass;
    const float drag =
        rate * greater(std::abs(cross(before, step)) + std::abs(cross(after, step)), least_width * speed);
    const float lift =
        rate * kFlexibleLift * plate_lift(dot(before + after, step), cross(chord, step), speed);
    const Vec2f steady = points.external[slot] + flow.buoyancy * (piece.point_area * inverse_mass);
    const float share =
        1 / implicit_divisor(2 * drag + kMostGlide * rate * breadth * speed, rate * breadth, steady);
    gains.set(points, piece.owner, slot, (steady - step * drag) * share + turning(step, lift * share));
  }
}

}  // namespace weft::physics
