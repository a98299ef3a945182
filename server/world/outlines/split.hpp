#pragma once

// Cutting an outline along a straight line.

#include "core/range.hpp"
#include "world/outlines/outline.hpp"

namespace weft::world {

// Places along it are in metres from `from`.
struct Line {
  Line(Vec2 start, Vec2 end) : from(start), length(distance(start, end)), direction((end - start) / length) {}

  Vec2 at(double metres) const { return from + direction * metres; }

  Vec2 from;
  double length;
  Vec2 direction;
};

// The stretches of the endless line that lie inside any of the outlines, in order.
std::vector<Range> spans_inside(std::span<const Outline> outlines, const Line& line);

// The checked pieces that cutting along `stretch` leaves, or none if it leaves the outline whole. It does not
// cut where it only reaches into the outline, nor where it would leave a piece thinner than
// `least_thickness`.
std::vector<Outline> split(const Outline& outline, const Line& line, Range stretch, double least_thickness);

}  // namespace weft::world
