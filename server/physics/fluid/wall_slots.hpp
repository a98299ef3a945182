#pragma once

#include <vector>

#include "physics/fluid/wall_finder.hpp"

namespace weft::physics {

// The slots that walls move with. What all the walls of one do in each substep is summed for the step, so
// that the substeps, which one thread runs, go by slots and not by walls.
class WallSlots {
 public:
  void clear(const Points& points) {
    for (const Sums& sums : sums_) numbers_[sums.slot] = 0;
    numbers_.resize(points.count);
    sums_.clear();
  }

  // With the impulse and the torque on its surface in each substep.
  void add(const Wall& wall, Vec2f impulse, float torque) {
    Sums& first = sums_of(wall.a);
    first.impulse += impulse * (1 - wall.along);
    first.torque += torque;
    if (wall.b != wall.a) sums_of(wall.b).impulse += impulse * wall.along;
  }

  void push(Points& points) const {
    for (const Sums& sums : sums_) {
      points.step.add(sums.slot, sums.impulse * points.inverse_mass[sums.slot]);
      points.spin[sums.slot] += sums.torque * points.inverse_inertia[sums.slot];
    }
  }

  void follow(const Points& points) {
    for (Sums& sums : sums_) {
      sums.moved += points.step[sums.slot];
      sums.turned += points.spin[sums.slot];
    }
  }

  // How far a wall that was added has come along its normal, in the substeps that were followed.
  float travel(const Wall& wall) const {
    const Sums& a = sums_[numbers_[wall.a] - 1];
    const Sums& b = sums_[numbers_[wall.b] - 1];
    return dot(wall.normal, a.moved * (1 - wall.along) + b.moved * wall.along) + wall.lever * a.turned;
  }

 private:
  struct Sums {
    Slot slot = 0;
    Vec2f impulse;
    float torque = 0;
    Vec2f moved;
    float turned = 0;
  };

  Sums& sums_of(Slot slot) {
    if (numbers_[slot] == 0) {
      sums_.push_back({slot});
      numbers_[slot] = static_cast<std::uint32_t>(sums_.size());
    }
    return sums_[numbers_[slot] - 1];
  }

  std::vector<Sums> sums_;
  // By slot, one more than the place of its sums.
  std::vector<std::uint32_t> numbers_;
};

}  // namespace weft::physics
