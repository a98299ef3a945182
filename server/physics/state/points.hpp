#pragma once

#include <cstdint>
#include <vector>

#include "core/rotation.hpp"
#include "physics/geometry.hpp"
#include "physics/state/line_allocator.hpp"

namespace weft::physics {

// An index into the solver's arrays.
using Slot = std::uint32_t;

// The most floats in any target's vector. Kernels work on multiples of it, so they have no tails.
inline constexpr std::uint32_t kBlock = 16;
constexpr std::uint32_t whole_blocks(std::uint32_t count) { return (count + kBlock - 1) / kBlock * kBlock; }

// Added to a divisor that may be zero. Beside any real one it is lost in the rounding.
inline constexpr float kTiny = 1e-20F;

using FloatArray = std::vector<float, LineAllocator<float>>;

struct Vec2Array {
  FloatArray x;
  FloatArray y;

  Vec2f operator[](Slot i) const { return {x[i], y[i]}; }
  void set(Slot i, Vec2f v) {
    x[i] = v.x;
    y[i] = v.y;
  }
  void add(Slot i, Vec2f v) { set(i, (*this)[i] + v); }
};

// A place that moves with a slot. `arm` is in the slot's own axes, and is zero unless the slot turns.
struct Anchor {
  Slot slot = 0;
  Vec2f arm;
};

// In whole blocks.
struct SlotRange {
  Slot begin = 0;
  Slot end = 0;
  // Whether any of them may turn.
  bool turns = false;
};

// The points of one tick. A position is `base + moved`, and a velocity is `step` over a substep's time.
// Kept apart, the small terms stay exact in floats however far a point is from the origin.
struct Points {
  // In whole blocks.
  std::uint32_t count = 0;
  // All slots that can move, as threads share them in a pass.
  std::vector<SlotRange> ranges;

  Vec2Array base;
  Vec2Array moved;
  // The move of this substep, which every pass corrects.
  Vec2Array step;
  // What gravity, wind and fields add to `step` in each substep.
  Vec2Array external;
  FloatArray inverse_mass;
  // The same for the slots that turn, in radians: `spin` is to `turned` as `step` is to `moved`. `axis` is
  // the whole rotation at the start of the substep.
  FloatArray turned;
  FloatArray spin;
  Vec2Array axis;
  FloatArray inverse_inertia;
  // Whether any slot turns.
  bool any_turns = false;
  // See Point::load_overlap.
  FloatArray load_overlap;

  // Each point's envelope: a disc, relative to `base`, that it is expected to stay in. Collisions are
  // looked for only between envelopes, and looked for afresh when a point leaves its own.
  Vec2Array centre;
  FloatArray reach;
  FloatArray margin;
  // How far a slot's turning moves its outline, for each radian; and what it had turned when its envelope was
  // made.
  FloatArray lever;
  FloatArray turned_then;

  // New slots are immovable, at the origin.
  void resize(std::size_t slots) {
    for (auto* array :
         {&base.x,     &base.y,       &moved.x, &moved.y, &step.x, &step.y,          &external.x,
          &external.y, &inverse_mass, &turned,  &spin,    &axis.y, &inverse_inertia, &load_overlap,
          &centre.x,   &centre.y,     &reach,   &margin,  &lever,  &turned_then}) {
      array->resize(slots);
    }
    axis.x.resize(slots, 1);
  }
  void put(Slot i, Vec2 position) {
    base.set(i, narrow(position));
    moved.set(i, narrow(position - wide(base[i])));
  }
  Vec2 position(Slot i) const { return wide(base[i]) + wide(moved[i]); }
  // Of an anchor at the start of the substep, in the world's axes.
  Vec2f arm(const Anchor& anchor) const { return rotated(anchor.arm, axis[anchor.slot]); }
  Vec2 position(const Anchor& anchor) const { return position(anchor.slot) + wide(arm(anchor)); }
  Vec2f step_of(const Anchor& anchor) const {
    return step[anchor.slot] + perpendicular(arm(anchor)) * spin[anchor.slot];
  }
  // The impulse is in kilogram metres a substep.
  void push(const Anchor& anchor, Vec2f impulse) {
    step.add(anchor.slot, impulse * inverse_mass[anchor.slot]);
    spin[anchor.slot] += cross(arm(anchor), impulse) * inverse_inertia[anchor.slot];
  }
  bool yields(Slot i) const { return inverse_mass[i] + inverse_inertia[i] > 0; }
  // The most that its turning moves its outline in this substep.
  float turning(Slot i) const { return lever[i] * std::abs(spin[i]); }
  // More than any part of its outline moves in this substep.
  float speed_bound(Slot i) const { return std::abs(step.x[i]) + std::abs(step.y[i]) + turning(i); }
  Vec2 envelope_centre(Slot i) const { return wide(base[i]) + wide(centre[i]); }
  // From `a` to `b`, at the start of the substep.
  Vec2f span(Slot a, Slot b) const { return (base[b] - base[a]) + (moved[b] - moved[a]); }
};

}  // namespace weft::physics
