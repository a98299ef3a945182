#pragma once

#include <vector>

#include "physics/state/solver_data.hpp"

// What the drag of every structure shares. As in Points, time is counted in substeps: a velocity is a step,
// and an acceleration is a gain of step.
namespace weft::physics {

// The air of one tick.
struct Flow {
  float half_density = 0;
  Vec2f step;
  // The share of its step that damping leaves a point.
  float keep = 1;
  // The force on each square metre of air that is displaced.
  Vec2f buoyancy;

  // Through the air.
  Vec2f step_of(const Points& points, Slot slot) const { return points.step[slot] * keep - step; }
};

// What takes the place of `Points::external` in a substep.
struct AirGains {
  void set(const Points& points, std::uint32_t owner, Slot slot, Vec2f gain) {
    of_slot.set(slot, gain);
    added[owner] += wide(gain - points.external[slot]);
  }

  Vec2Array of_slot;
  // By owner: what the air has added to the steps of all its points in this tick.
  std::vector<Vec2> added;
};

// The most lift for its drag that a flat surface has. It gets there at 19° to the flow.
inline constexpr float kMostGlide = 3;

// The share of a plate's lift that a rope or a cloth has. With all of it, nothing would damp a canopy's
// swing.
inline constexpr float kFlexibleLift = 0.7F;

// The lift of a flat surface, as a width that multiplies the velocity's perpendicular. With the drag it makes
// a pressure at right angles to the surface, until `kMostGlide` takes over. `along` is the dot product of its
// span and its velocity. The other two give the sine of the angle of attack, as their ratio.
inline float plate_lift(float along, float across, float whole) {
  return -along * across / (greater(std::abs(across), whole / kMostGlide) + kTiny);
}

// The direction in which a rope or a cloth's rows run from end to end. The angle of attack is taken from
// that for all its points, so the pressure in a canopy also reaches the skirt, which slopes inward and would
// else be pressed shut. Where the ends all but meet, it shrinks to nothing.
inline Vec2f chord_direction(Vec2f chord, float arc_length) {
  constexpr float kLeastChordShare = 0.1F;
  return chord / (greater(length(chord), kLeastChordShare * arc_length) + kTiny);
}

// What lift adds to a step that it turns by so many radians, up to a half. The second term keeps the step
// from getting longer.
inline Vec2f turning(Vec2f step, float radians) { return (perpendicular(step) - step * radians) * radians; }

// Drag is applied as a plain force while that is stable, so that what holds a body bears all of it. Beyond
// that it is linearly implicit: every force is divided by this, which keeps the terminal speed.
// `braking` is the drag's derivative by the step, `drag_rate` the most drag over the step squared, and
// `gain` what else acts, all for a unit of mass.
inline float implicit_divisor(float braking, float drag_rate, Vec2f gain) {
  const float squared = greater(braking * braking, 4 * drag_rate * (std::abs(gain.x) + std::abs(gain.y)));
  return squared > 1 ? std::sqrt(squared) : 1;
}

}  // namespace weft::physics
